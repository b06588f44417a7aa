// The pages that `--html` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESKTOP, HOSTILE, inspect, launch, PHONE, press, run, scratch, sees, visit } from "./support";

const SMALL = ["--where", "心 <= 1"];
const PAGES = {
  fight: ["fight", "characters/izayoi.txt", "characters/kasumi.txt"],
  tournament: ["tournament", "characters", "hostile.csv"],
  knockout: ["tournament", "characters", "hostile.csv", "--knockout", "--title", HOSTILE],
  balance: ["balance", ...SMALL],
  diff: ["diff", "setsugekka", "variant.rules", ...SMALL],
  sweep: ["sweep", "斬撃.rate=0.8..1.6:0.2", ...SMALL],
  tune: ["tune", "--min-share", "0", "--max-share", "0.35", "--knockout-rise", "1", "--draw-rise", "1", ...SMALL],
  rulebook: ["rulebook"],
};

const browser = await launch();
after(() => browser.close());
const folder = scratch();
writeFileSync(join(folder, "hostile.csv"), `name,build\n${HOSTILE},0/9/0\n`);

function written(name: keyof typeof PAGES, lang = "ja"): string {
  run(folder, ...PAGES[name], "--lang", lang, "--html", `${name}.html`);
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

test("the replay steps by button and by key, and gives nothing away", () =>
  visit(browser, { url: written("fight") }, async (page) => {
    const drawnSteps = async () =>
      (await page.locator(".plot polyline.c0").first().getAttribute("points"))?.split(" ").length;
    await press(page, "進む ›");
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await page.locator(".life").allTextContents(), ["9/9", "3/4"]);
    assert.deepEqual(await page.locator(".legend .key").allTextContents(), ["十六夜", "霞"]);
    assert.equal(await drawnSteps(), 3);
    assert.doesNotMatch(await page.locator("main").innerText(), /勝利/);
    await press(page, "再生");
    await sees(page, "(4/");
    await page.keyboard.press("End");
    await sees(page.locator(".verdict"), "霞の勝利");
  }));

test("a cell opens its match, and names stay text", () =>
  visit(browser, { url: written("tournament") }, async (page) => {
    const cell = page.locator("#cross tbody tr:first-child td:last-child button");
    assert.equal(await cell.isVisible(), false);
    await page.getByText("すべての結果を見る").click();
    await cell.click();
    await sees(page.locator(".fighters"), HOSTILE);
    await press(page, "閉じる");
    assert.equal(await page.locator("img, dialog[open]").count(), 0);
  }));

test("a bracket gives away one round at a time", () =>
  visit(browser, { url: written("knockout") }, async (page) => {
    const shown = (part: string) => page.locator(`.pairing ${part}`).locator("visible=true").count();
    const seen = [];
    for (const round of await page.locator(".round input").all()) {
      seen.push([await shown(".side:not(.quiet)"), await shown(".result")]);
      await round.check();
    }
    assert.deepEqual(seen, [
      [7, 0],
      [11, 3],
      [13, 5],
    ]);
    assert.doesNotMatch(await page.locator("body").innerText(), /優勝/);
    await inspect(page, "html-bracket");
    await page.locator(".round:last-child button").click();
    await press(page, "最後へ");
    await sees(page.locator(".told"), "勝敗判定");
    await inspect(page, "html-match");
    assert.equal(await page.locator("img").count(), 0);
  }));

for (const name of Object.keys(PAGES) as (keyof typeof PAGES)[]) {
  test(`the ${name} page fits a phone, with labels that can be read`, async () => {
    await visit(browser, { url: written(name), viewport: DESKTOP }, (page) => inspect(page, `html-${name}-wide`));
    for (const lang of ["ja", "en"]) {
      await visit(browser, { url: written(name, lang), viewport: PHONE, colorScheme: "dark" }, async (page) => {
        await inspect(page, `html-${name}-${lang}`);
        const cutOff = await page
          .locator(".wordy, .with-builds")
          .evaluateAll((tables) => tables.filter((table) => table.scrollWidth > innerWidth).length);
        const heights = await page
          .locator(".chart text")
          .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().height));
        assert.equal(cutOff, 0);
        assert.ok(heights.every((height) => height >= 12));
        assert.equal(heights.length > 0, !["tournament", "knockout", "rulebook"].includes(name));
      });
    }
  });
}
