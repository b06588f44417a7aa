// A result is a record: what is shown, saved, shared and replayed is what was asked for then.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  button,
  doubleTap,
  go,
  launch,
  link,
  PHONE,
  press,
  saved,
  sees,
  stored,
  touch,
  typeAtEnd,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());

const CHANGED = "Something has changed";

async function playKnockout(page: Page): Promise<void> {
  await go(page, "Events");
  await page
    .getByLabel("Paste a thread")
    .fill("One=2/4/3:短刀,月,短刀\nTwin=2/4/3:短刀,月,短刀\nMist=4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾\nPost=8/0/1");
  await sees(page, "How they were read (4)");
  await page.getByLabel("Format").selectOption("knockout");
  await press(page, "Play the tournament");
  await sees(page, "Champion: Mist");
}

test("a search outlasts a reload and a change of language, and is marked when its inputs change", () =>
  visit(browser, {}, async (page) => {
    await go(page, "Balance");
    await page.getByLabel("Most mind").selectOption("1");
    await press(page, "Search");
    await touch(page.locator("[data-builds]").first());
    await sees(page.locator("dialog .fighter.c1"), "Izayoi");
    await page.reload();
    await press(page, "日本語");
    await sees(page, "Izayoiに勝つビルド");
    await press(page, "English");
    assert.equal(await page.getByText(CHANGED).count(), 0);
    await page.getByLabel("Most mind").selectOption("2");
    await sees(page, CHANGED);
    await page.getByLabel("Most mind").selectOption("1");
    await page.getByText(CHANGED).waitFor({ state: "detached" });
    await go(page, "Battles");
    await press(page, /^Izayoi/, "Remove moon");
    await go(page, "Balance");
    await sees(page, CHANGED);
    await sees(page, "dagger, moon, dagger");
  }));

test("an event is saved, replayed and shared as it was played", () =>
  visit(browser, {}, async (page) => {
    await playKnockout(page);
    const csv = await saved(page, "CSV");
    await press(page, "Add sample entries");
    await go(page, "Rules");
    await page.getByLabel("dagger rate", { exact: true }).fill("9");
    await page.keyboard.press("Enter");
    await sees(page, "Izayoi wins");
    await go(page, "Events");
    await page.reload();
    await sees(page, CHANGED);
    assert.equal(await saved(page, "CSV"), csv);
    await touch(page.locator(".round:last-child button"));
    await press(page.getByRole("dialog"), "Last step");
    await sees(page.locator("dialog .verdict"), "Mist wins");
    await press(page, "Close");
    await touch(page.locator("tr", { hasText: "Twin" }).getByRole("button"));
    await sees(page.locator("dialog .fighter.c0"), "Twin");
    await press(page, "Close");
    await page.getByLabel("Entrant").selectOption("3");
    assert.equal(await page.getByLabel("Against").locator("option").count(), 1);

    const url = await link(page);
    await press(page, "Play the tournament");
    await sees(page.locator(".report"), "岩鉄");
    await page.goto(url);
    await sees(page, "How they were read (4)");
    await sees(page, "Champion: Mist");
    assert.equal(await page.getByText("岩鉄").count(), 0);
  }));

test("a tuned patch outlasts a double tap, and undoing it leaves a later change", () =>
  visit(browser, { viewport: PHONE }, async (page) => {
    await go(page, "Balance");
    await press(page, "Tune");
    await page.getByLabel("Most mind").selectOption("1");
    await page.getByLabel("Time to search").selectOption("5");
    await doubleTap(page, "Search");
    await button(page, "Stop").waitFor();
    await press(page, "Apply to my rules");
    await button(page, "Applied").waitFor();
    await go(page, "Rules");
    await press(page, "Raise The game turns");
    await sees(page, "official: 9");
    await press(page.locator(".notices"), "Undo");
    assert.deepEqual((await stored(page)).files[0].text.match(/amend.*/g), ["amend game { turns = 10 }"]);
    await go(page, "Balance");
    await page.reload();
    assert.equal(await button(page, "Apply to my rules").getAttribute("aria-disabled"), "false");
  }));

test("old test results are not shown for new rules, and a new battle starts at its beginning", () =>
  visit(browser, {}, async (page) => {
    await press(page, "Last step", /^Izayoi/, "Remove moon");
    await sees(page.locator(".position"), "(0/");
    await go(page, "Rules");
    await press(page, "Files", /tests pass/);
    await page.locator(".report").waitFor();
    await typeAtEnd(page, "# later");
    assert.equal(await page.locator(".report").count(), 0);
  }));
