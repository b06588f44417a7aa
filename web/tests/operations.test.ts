// An edit is an operation: Undo reverses that one alone, and no tab, reload or link loses another.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import type { Work } from "../src/work/format";
import { toFragment } from "../src/work/link";
import {
  button,
  go,
  launch,
  link,
  make,
  names,
  PAGE,
  press,
  run,
  saved,
  scratch,
  seeded,
  sees,
  stored,
  typeAtEnd,
  upload,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());

const rulesText = async (page: Page) => (await stored(page)).files[0].text;

async function openFiles(page: Page): Promise<void> {
  await go(page, "Rules");
  await press(page, "Files");
}

test("Undo takes back this tab's typing and leaves what another tab has added", () =>
  visit(browser, {}, async (page, context) => {
    const other = await context.newPage();
    await other.goto(PAGE);
    await openFiles(page);
    await typeAtEnd(page, "# from A");
    await openFiles(other);
    await press(other, "＋Status");
    await sees(page.locator(".cm-content"), /^status/);
    await press(page, "Undo");
    assert.match(await rulesText(page), /\nstatus /);
    assert.doesNotMatch(await rulesText(page), /from A/);
    await page.keyboard.press("Control+Shift+Z");
    assert.match(await rulesText(page), /# from A\n+status /);
  }));

test("each turn of a dial is undone by itself, and a deleted text never comes back into a new file", () =>
  visit(browser, {}, async (page) => {
    await openFiles(page);
    await press(page, "Numbers", "Raise The game turns", "Raise slash cost", "Raise dagger cost", "Files");
    await sees(page.locator(".cm-content"), "短刀");
    await press(page, "Undo");
    assert.equal((await rulesText(page)).match(/amend/g)?.length, 2);

    await upload(page, "x.rules", "# the old text\n");
    await sees(page, "This file is not in force");
    await press(page, "Delete", "New file");
    await page.getByLabel("A file name").fill("x");
    await press(page, "Create");
    await press(page.locator(".notices"), "Undo");
    const texts = (await stored(page)).files.slice(2).map(({ name, text }) => [name, text.includes("old text")]);
    assert.deepEqual(texts, [
      ["x.rules", false],
      ["x-2.rules", true],
    ]);
  }));

test("adding a link keeps the event's settings, and a changed copy says so and can be reset", () =>
  visit(browser, {}, async (page) => {
    await make(page, "Guest");
    const url = await link(page);
    await press(page, "Delete Guest");
    await go(page, "Events");
    await page.getByLabel("Title").fill("Cup");
    await page.goto(`${url}。`);
    await press(page, "Delete Guest", "Back to my work");
    await page.goto(`${url}。`);
    await sees(page, "You have changed this copy");
    await press(page, "Reset to the link", "Add to my work");
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi", "Guest"]);
    await go(page, "Events");
    assert.equal(await page.getByLabel("Title").inputValue(), "Cup");
    await press(page, "Undo");
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi"]);
  }));

test("a corrected file replaces the earlier, and a choice of column goes with its file", () =>
  visit(browser, {}, async (page) => {
    const form = (name: string) => `お名前,通り名,心,技,体,術\n山田,${name},4,3,2,煙玉\n`;
    await go(page, "Events");
    await upload(page, "form.csv", form("霞"));
    await press(page, "Read the column “通り名”");
    await upload(page, "form.csv", form("朧"));
    await sees(page.locator(".entrants"), "朧");
    await sees(page, "How they were read (1)");
    await press(page, "Keep both");
    await sees(page, "How they were read (2)");
    await press(page, "Delete form.csv", "Delete form-2.csv");
    assert.equal((await stored(page)).view["events.columns"], "[]");
  }));

test("rules are saved with every file that they use, and all the work as one file that is read back", async () => {
  let backup = "";
  let before: Work;
  await visit(browser, {}, async (page) => {
    await make(page, "One");
    await go(page, "Rules");
    await press(page, "Packs", "Use Elements");
    await sees(page, "In use");
    await press(page, "Files");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save file")]);
    const archive = readFileSync(await download.path());
    const folder = scratch();
    for (const [name, bytes] of Object.entries(unzipSync(archive))) writeFileSync(join(folder, name), strFromU8(bytes));
    run(folder, "check", "my.rules");
    await upload(page, "my.zip", archive);
    backup = await saved(page, "Save all my work");
    await button(page, "Copy the text").waitFor();
    before = await stored(page);
    assert.equal(before.files.length, 3);
  });
  await visit(browser, {}, async (page) => {
    await page
      .locator(".keeping input")
      .setInputFiles({ name: "w.json", mimeType: "application/json", buffer: Buffer.from(backup) });
    await sees(page, "Added, with its rules in force");
    const { files, inForce, scenes } = await stored(page);
    assert.deepEqual([files, inForce, scenes], [before.files, before.inForce, before.scenes]);
    assert.deepEqual(await names(page), ["Izayoi", "Kasumi", "One"]);
  });
});

test("random operations, undos, reloads and links in two tabs lose nothing", () =>
  visit(browser, {}, async (first, context) => {
    const second = await context.newPage();
    await second.goto(PAGE);
    await make(first, "Start");
    const start = await stored(first);
    // The model: a set of marks, each a character or a line, and for each tab the marks that it could undo and redo.
    const marks = new Set<string>();
    const tabs = [first, second].map((page) => ({ page, done: [] as string[], undone: [] as string[] }));
    const toggle = (mark: string) => marks.delete(mark) || marks.add(mark);
    await first.reload();
    const random = seeded(7);
    for (let step = 0; step < 50; step++) {
      const owner = random(2);
      const tab = tabs[owner];
      const { page } = tab;
      const did = (mark: string) => {
        toggle(mark);
        Object.assign(tab, { done: [...tab.done, mark], undone: [] });
      };
      const reverse = async (name: string, from: string[], to: string[]) => {
        const mark = from.pop();
        if (!mark) return;
        await press(page.getByRole("banner"), name);
        toggle(mark);
        to.push(mark);
      };
      const moves = [
        async () => {
          await openFiles(page);
          await typeAtEnd(page, `# line${step}\n`);
          did(`line${step}`);
          // Typing that has not paused is one operation.
          await page.waitForTimeout(1600);
        },
        async () => {
          const guest = { ...start.characters[0], name: `guest${owner}x${step}` };
          await page.goto(
            `${PAGE}#${await toFragment({ work: { ...start, files: [], characters: [guest], view: {} } })}`,
          );
          await press(page, "Add to my work");
          did(guest.name);
        },
        async () => {
          const name = [...marks].find((mark) => mark.startsWith(`guest${owner}`));
          if (!name) return;
          await go(page, "Battles");
          await press(page, `Delete ${name}`);
          did(name);
        },
        () => reverse("Undo", tab.done, tab.undone),
        () => reverse("Undo", tab.done, tab.undone),
        () => reverse("Redo", tab.undone, tab.done),
        async () => {
          await page.reload();
          Object.assign(tab, { done: [], undone: [] });
        },
      ];
      await moves[random(moves.length)]();
      for (const { page } of tabs) {
        await page.waitForFunction(
          (wanted) =>
            String((localStorage.getItem("setsugekka.work")?.match(/line\d+|guest\dx\d+/g) ?? []).sort()) === wanted,
          String([...marks].sort()),
          { polling: 50 },
        );
      }
    }
    assert.ok(marks.size > 3);
  }));
