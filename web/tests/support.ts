// Chromium on the built page, and the command line to compare it with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { type Browser, type BrowserContext, chromium, type Locator, type Page } from "playwright-core";

import type { Work } from "../src/work/format";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE = pathToFileURL(join(ROOT, "web/dist/index.html")).href;
export const HOSTILE = "</script><img src=x onerror=alert(1)>";
export const PHONE = { width: 390, height: 740 };
export const SMALL_PHONE = { width: 320, height: 640 };
export const DESKTOP = { width: 1280, height: 860 };

export function program(profile: string): string {
  return resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", profile, "setsugekka");
}

/** A folder with the files that `init` writes. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "setsugekka-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  run(folder, "init");
  return folder;
}

export function run(folder: string, ...words: string[]): string {
  return execFileSync(program("debug"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function launch(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export interface Setting {
  locale?: string;
  viewport?: { width: number; height: number };
  colorScheme?: "light" | "dark";
  url?: string;
  /** Runs in each tab before the page does. */
  before?: string;
}

/** Gives `use` a fresh profile, and then checks that nothing was thrown and no request left. */
export async function visit(
  browser: Browser,
  setting: Setting,
  use: (page: Page, context: BrowserContext) => Promise<void>,
): Promise<void> {
  const { locale = "en-GB", viewport = DESKTOP, colorScheme = "light", url = PAGE, before } = setting;
  const context = await browser.newContext({ locale, viewport, colorScheme, hasTouch: viewport !== DESKTOP });
  const faults: string[] = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on(
    "request",
    (request) =>
      request.isNavigationRequest() ||
      /^(blob|data):/.test(request.url()) ||
      (url.startsWith("http") && request.url().startsWith(url)) ||
      faults.push(request.url()),
  );
  if (before) await context.addInitScript(`if (location.href !== "about:blank") { ${before} }`);
  try {
    const page = await context.newPage();
    await page.goto(url);
    await use(page, context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** Tries again for up to three minutes, since a busy machine slows some browsers tenfold. */
export async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + 180_000;
  while (Date.now() < deadline) {
    try {
      return await attempt();
    } catch {
      await setTimeout(250);
    }
  }
  return attempt();
}

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true }).locator("visible=true").first();
}

const LONGER_THAN_A_DOUBLE_TAP = 500;
const lastTouched = new WeakMap<Page, number>();

/**
 * A finger on a phone, a mouse on a desktop. Scrolling can bring any two targets to one spot,
 * where the page would drop the second of two quick touches, so every touch waits its turn.
 */
export async function touch(target: Locator, options?: { force: boolean }): Promise<void> {
  const page = target.page();
  await setTimeout(Math.max((lastTouched.get(page) ?? 0) + LONGER_THAN_A_DOUBLE_TAP - Date.now(), 0));
  await (page.viewportSize()?.width === DESKTOP.width ? target.click(options) : target.tap(options));
  lastTouched.set(page, Date.now());
}

export async function press(within: Page | Locator, ...names: (string | RegExp)[]): Promise<void> {
  for (const name of names) await touch(button(within, name));
}

export async function doubleTap(page: Page, name: string | RegExp): Promise<void> {
  await setTimeout(LONGER_THAN_A_DOUBLE_TAP);
  // A trial scrolls it out from under a notice or a bar.
  await button(page, name).tap({ trial: true });
  const { x = 0, y = 0, width = 0, height = 0 } = (await button(page, name).boundingBox()) ?? {};
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await setTimeout(120);
  await page.touchscreen.tap(x + width / 2 + 3, y + height / 2);
  await setTimeout(LONGER_THAN_A_DOUBLE_TAP);
}

export async function make(page: Page, name: string): Promise<void> {
  await press(page, "Make a character");
  await page.getByLabel("Name").fill(name);
  await press(page, "Done");
}

export async function names(page: Page): Promise<string[]> {
  return (await stored(page)).characters.map((character) => character.name);
}

export async function link(page: Page): Promise<string> {
  await press(page, "Share");
  await page.waitForFunction(() => document.querySelector<HTMLInputElement>("dialog input")?.value);
  const url = await page.getByLabel("The link", { exact: true }).inputValue();
  await press(page, "Close");
  return url;
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await touch(page.locator(".cm-content"));
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(text);
}

/** Serves the built page on this machine. `edit` may change it on its way. */
export async function host(edit = (html: string) => html): Promise<{ url: string; stop(): void }> {
  const folder = join(ROOT, "web/dist");
  const types: Record<string, string> = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };
  const server = createServer(({ url }, response) => {
    const name = readdirSync(folder).find((name) => url === `/${name}`) ?? "index.html";
    const bytes = readFileSync(join(folder, name));
    response.setHeader("content-type", types[extname(name)] ?? "application/json");
    response.end(name === "index.html" ? edit(bytes.toString()) : bytes);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, stop: () => server.close().closeAllConnections() };
}

export async function sees(within: Page | Locator, text: string | RegExp): Promise<void> {
  await within.getByText(text).locator("visible=true").first().waitFor();
}

/** The text of the file that a button saves. */
export async function saved(page: Page, name: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path(), "utf8");
}

export async function upload(page: Page, name: string, content: string | Buffer): Promise<void> {
  await page
    .locator("input[type=file]")
    .first()
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

/** Nothing is off screen, and axe finds nothing serious. With SCREENSHOTS set, keeps a picture. */
export async function inspect(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) {
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({
      path: join(process.env.SCREENSHOTS, `${name}.png`),
      fullPage: !(await page.locator("dialog[open]").count()),
    });
  }
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  assert.equal(overflow, 0, name);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${name}: ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
  );
}

export function go(page: Page, area: string): Promise<void> {
  return press(page.getByRole("navigation"), area);
}

export async function stored(page: Page): Promise<Work> {
  return JSON.parse((await page.evaluate(() => localStorage.getItem("setsugekka.work"))) ?? "null");
}

/** Gives whole numbers below its argument, the same ones for the same seed. */
export function seeded(seed: number): (below: number) => number {
  let count = 0;
  return (below) => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() % below;
}
