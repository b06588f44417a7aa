// Nothing is lost: storage, tabs, links, undo, a dead worker and an IME.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { button, go, launch, link, make, names, PAGE, press, ROOT, saved, sees, stored, touch, visit } from "./support";

const browser = await launch();
after(() => browser.close());

const storing = (text: string) =>
  `localStorage.getItem("setsugekka.work") ?? localStorage.setItem("setsugekka.work", ${JSON.stringify(text)})`;

test("work survives a reload and a second tab", () =>
  visit(browser, {}, async (page, context) => {
    const second = await context.newPage();
    await second.goto(PAGE);
    await make(page, "One");
    await make(second, "Two");
    await go(second, "Events");
    await make(page, "Three");
    await page.reload();
    await button(page, /^Two/).waitFor();
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi", "One", "Two", "Three"]);
    await sees(second, "Entries");
  }));

test("deleting can be undone", () =>
  visit(browser, {}, async (page) => {
    await press(page, "Delete Izayoi", "Delete Kasumi");
    await sees(page, "Make a character to begin");
    await press(page.locator(".notice").last(), "Undo");
    await press(page, "Undo");
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi"]);
    const { scenes } = await stored(page);
    await go(page, "Aの魔法陣");
    await press(page, "Scene", "Delete");
    assert.deepEqual((await stored(page)).scenes, []);
    await press(page, "Undo");
    assert.deepEqual((await stored(page)).scenes, scenes);
  }));

test("undoing goes to the work that was changed, whichever is on show", () =>
  visit(browser, {}, async (page) => {
    const url = await link(page);
    await press(page, "Delete Kasumi");
    await page.goto(url);
    await sees(page, "shared link");
    await press(page.locator(".notices"), "Undo");
    await press(page, "Delete Izayoi", "Back to my work");
    await press(page.locator(".notices"), "Undo");
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi"]);
  }));

test("full storage is said plainly, and the work is saved once there is room", () =>
  visit(browser, {}, async (page) => {
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size > 0; key++) {
        try {
          localStorage.setItem(`${key}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await make(page, "One");
    await sees(page, "storage is full");
    await page.evaluate(() => localStorage.removeItem("0"));
    await make(page, "Two");
    assert.deepEqual((await names(page)).slice(2), ["One", "Two"]);
    assert.equal(await page.getByRole("alert").count(), 0);
  }));

test("refused storage is said plainly, and the page works without it", () =>
  visit(
    browser,
    {
      before:
        'Object.defineProperty(window, "localStorage", { get() { throw new DOMException("", "SecurityError"); } })',
    },
    async (page) => {
      await sees(page, "refuses to store");
      await make(page, "One");
      await sees(page.locator(".fighters"), "One");
    },
  ));

for (const [text, message] of [
  ['{"version":2,"all":"new"}', "newer version"],
  ['{"version":1,"files":', "cannot be read"],
]) {
  test(`stored work that says "${message}" is never overwritten`, () =>
    visit(browser, { before: storing(text) }, async (page) => {
      await make(page, "One");
      await sees(page, message);
      assert.equal(await page.evaluate(() => localStorage.getItem("setsugekka.work")), text);
      assert.equal(await saved(page, "Download it"), text);
      await press(page, "Set it aside and start again");
      assert.ok((await names(page)).includes("One"));
      assert.ok((await page.evaluate(() => Object.values(localStorage))).includes(text));
    }));
}

test("a link carries rules, characters and the view, and overwrites nothing", async () => {
  let url = "";
  await visit(browser, {}, async (page) => {
    await make(page, "Guest");
    await go(page, "Rules");
    await press(page, "Raise The game turns");
    await sees(page, "official: 9");
    url = await link(page);
  });
  await visit(browser, {}, async (page) => {
    await make(page, "Mine");
    await go(page, "Rules");
    await press(page, "Raise slash cost");
    await sees(page, "official: ");
    const mine = await stored(page);
    await page.goto(url);
    await sees(page.locator(".fighters"), "Guest");
    await press(page, "Raise The game turns");
    await page.waitForFunction(() => document.querySelector<HTMLInputElement>(".changed input")?.value === "11");
    await page.reload();
    assert.equal(await page.locator(".changed input").inputValue(), "11");
    assert.deepEqual(await stored(page), mine);
    await press(page, "Add to my work");
    const merged = await stored(page);
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi", "Mine", "Guest"]);
    assert.deepEqual(merged.files.slice(0, 2), mine.files);
    assert.equal(merged.inForce.duel, "link-1/my.rules");
    await sees(page.locator(".fighters"), "Guest");
    await sees(page, "official: 9");
  });
});

test("a damaged, oversized or newer link gets its own message", () =>
  visit(browser, {}, async (page) => {
    const good = (await link(page)).split("#")[1];
    const packed = (text: string) => `v1.${deflateSync(text).toString("base64url")}`;
    for (const [fragment, message] of [
      [good.slice(0, -9), "damaged"],
      [packed(" ".repeat(50 << 20)), "too large"],
      [packed('{"version":1,"files":3}'), "damaged"],
      [`v1.${"A".repeat(300_000)}`, "too large"],
      [good.replace("v1", "v2"), "newer version"],
    ]) {
      await page.goto(`${PAGE}#${fragment}`);
      await sees(page.getByRole("alert"), message);
      await sees(page.locator(".fighters"), "Izayoi");
    }
  }));

const PROMISES = join(ROOT, "tests/promises/page");
for (const name of readdirSync(PROMISES)) {
  const promise = JSON.parse(readFileSync(join(PROMISES, name), "utf8"));
  const ways = {
    storage: { before: storing(JSON.stringify(promise.stored)) },
    link: { url: `${PAGE}#${promise.fragment}` },
  };
  for (const [way, setting] of Object.entries(ways)) {
    test(`${name} opens whole from ${way}`, () =>
      visit(browser, setting, async (page) => {
        for (const [area, texts] of Object.entries<string[]>(promise.shows)) {
          if (area !== "at first") await go(page, area);
          for (const text of texts) await sees(page, text);
        }
        assert.equal(await page.getByRole("alert").count(), 0);
      }));
  }
}

for (const [manner, death] of [
  ["with an error", "setTimeout(() => { throw new Error('dead'); })"],
  ["in silence", "close()"],
]) {
  test(`a worker that dies ${manner} is reported and replaced`, () =>
    visit(browser, {}, async (page) => {
      await button(page, "Play").waitFor();
      await page.workers()[0].evaluate(death).catch(String);
      await press(page, "Swap sides");
      await sees(page, "The engine stopped");
      await sees(page.locator(".fighter.c0"), "Kasumi");
    }));
}

test("typing through an IME is not interrupted", () =>
  visit(browser, {}, async (page, context) => {
    const session = await context.newCDPSession(page);
    await page.evaluate("window.starts = 0; addEventListener('compositionstart', () => starts++, true)");
    const compose = async () => {
      for (const text of ["お", "おぼ", "おぼろ"]) {
        await session.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
        // Long enough for the core to answer, and for the tests to start again.
        await page.waitForTimeout(600);
      }
      await session.send("Input.insertText", { text: "朧" });
    };
    await press(page, "Make a character");
    await page.getByLabel("Name").fill("");
    await compose();
    assert.equal((await names(page))[2], "朧");
    await go(page, "Rules");
    await press(page, "Files");
    await touch(page.locator(".cm-content"));
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("remove ");
    await compose();
    await sees(page.locator(".problem"), "朧");
    assert.match((await stored(page)).files[0].text, /\nremove 朧$/);
    assert.equal(await page.evaluate("starts"), 2);
  }));
