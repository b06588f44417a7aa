// Someone who knows nothing of the game, on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, doubleTap, inspect, launch, PHONE, press, sees, stored, touch, visit } from "./support";

const browser = await launch();
after(() => browser.close());
const phone = { locale: "ja", viewport: PHONE };

test("a newcomer learns the game, loses, is told why, and wins", () =>
  visit(browser, phone, async (page) => {
    await sees(page, "運の要素がない");
    await button(page, "再生").waitFor();
    await inspect(page, "newcomer-welcome");
    await press(page, "遊び方");
    await sees(page.getByRole("dialog"), "9ポイントを、能力値（心、技、体）に割り振ります");
    await inspect(page, "newcomer-rules");
    await page.goBack();
    await press(page, "自分で作ってみる", "短刀を加える");
    await touch(page.getByText("＜煙幕＞とは").last());
    await sees(page, "その攻撃は無効になる");
    await inspect(page, "newcomer-editor");
    await press(page, "対戦させてみる");
    await press(page.locator(".fighter.c1"), "煙玉");
    await sees(page.locator(".explained"), "消費行動力：1");
    await press(page, "最後へ");
    await sees(page.locator(".verdict"), "霞の勝利");
    await sees(page, /短刀が煙幕で\d回無効/);
    await doubleTap(page, "新しいキャラクターが勝つには？");
    await button(page, /^適用：/).waitFor();
    await inspect(page, "newcomer-advice");
    await page.reload();
    await press(page, "最後へ");
    await doubleTap(page, /^適用：/);
    await sees(page.locator(".position"), "(0/");
    await press(page, "最後へ");
    await sees(page.locator(".verdict"), "新しいキャラクターの勝利");
    await press(page, "取り消し");
    assert.deepEqual((await stored(page)).characters[2].techniques, ["短刀"]);
  }));

test("a review beside the editor keeps a favourite, and goes once the character changes", () =>
  visit(browser, phone, async (page) => {
    await press(page, "キャラクター", /^十六夜/);
    await page.getByLabel("診断の相手").selectOption("others");
    await page.getByLabel("外したくない術").selectOption("月");
    await press(page, "診断する");
    await sees(page, "霞 に負ける理由");
    await press(page, /^適用：/);
    await button(page, "診断する").waitFor();
    assert.ok((await stored(page)).characters[0].techniques.includes("月"));
  }));

for (const locale of ["ja", "en"]) {
  test(`the help in ${locale} has no terminal commands, storage formats or release steps`, () =>
    visit(browser, { locale }, async (page) => {
      await press(page, /^(Help|使い方)$/);
      await page.locator(".manual h3").first().waitFor();
      const picker = page.getByRole("dialog").getByRole("combobox");
      const chapters = await picker.locator("option").allTextContents();
      assert.equal(chapters.length, 6);
      for (const label of chapters) {
        await picker.selectOption({ label });
        assert.doesNotMatch(
          await page.getByRole("dialog").innerText(),
          /setsugekka [a-z]|--[a-z]|Linux|IndexedDB|GitHub/,
          label,
        );
      }
    }));
}
