// Every area, on a phone and a desktop, in both languages, light and dark.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { button, DESKTOP, go, inspect, launch, PAGE, PHONE, press, SMALL_PHONE, sees, touch, visit } from "./support";

const browser = await launch();
after(() => browser.close());

test("the page is at most 3.5 MB", () => assert.ok(statSync(new URL(PAGE)).size <= 3_500_000));

for (const [locale, viewport, colorScheme] of [
  ["ja", PHONE, "light"],
  ["ja", SMALL_PHONE, "dark"],
  ["en", PHONE, "dark"],
  ["en", DESKTOP, "light"],
] as const) {
  const t = (en: string, ja: string) => (locale === "ja" ? ja : en);
  test(`a tour in ${locale}, ${viewport.width} px wide, ${colorScheme}`, () =>
    visit(browser, { locale, viewport, colorScheme }, async (page) => {
      const look = async (name: string) => {
        await inspect(page, `${locale}-${viewport.width}-${name}`);
        const shown = (await page.locator(".report, .problem, label").allInnerTexts()).join("\n");
        assert.doesNotMatch(shown, /(^|\s)--[a-z]|\.cost|\d\/\d\/\d:|[a-z]_share|my\.rules（識/, name);
      };

      const pane = (name: string) => (viewport !== DESKTOP ? press(page.getByRole("main"), name) : undefined);

      await press(page, ...Array(5).fill(t("Next ›", "進む ›")));
      await look("battle");
      await pane(t("Characters", "キャラクター"));
      await look("collection");
      await press(page, new RegExp(`^${t("Izayoi", "十六夜")}`));
      await sees(page, t("slots left: 0 of 4", "残り0（全4）"));
      await look("character");

      await go(page, t("Rules", "ルール"));
      await press(page, t("Raise dagger rate", "短刀 倍率を上げる"));
      await sees(page, /^✓/);
      await look("numbers");
      await press(page, t("Packs", "追加パック"), t("Use Elements", "属性を使う"));
      await sees(page, t("In use", "使用中"));
      await look("packs");
      await press(page, t("Files", "ファイル"), t("＋Technique", "＋術"));
      await page.locator(".token-class").nth(1).waitFor();
      await look("editor");
      await pane(t("Results", "結果"));
      await press(page, t("Rulebook", "ルールブック"));
      await page.locator(".wordy").first().waitFor();
      await look("rulebook");

      await go(page, t("Events", "大会"));
      await page
        .getByLabel(t("Paste a thread", "スレッドやシート"))
        .fill("名前：雫\n心2 技4 体3\n術：短力\n\n朧=3/3/3:魔弾");
      await press(page, t("Add sample entries", "見本を追加"));
      await sees(page, "岩鉄");
      await press(page, t("Play without the 1 with errors", "エラーのある1件を除いて開催"));
      await page.locator("#cross").waitFor();
      await look("event");
      await touch(page.locator("#cross button").first());
      await button(page, t("Play", "再生")).waitFor();
      await look("match");
      await page.keyboard.press("Escape");

      await go(page, t("Balance", "バランス"));
      await page.getByLabel(t("Most mind", "心の上限")).selectOption("1");
      for (const [index, tab] of [
        t("Counters", "対策"),
        t("Metagame", "メタゲーム"),
        t("Sweep", "数値を振る"),
        t("My patch", "変更の影響"),
      ].entries()) {
        await press(page, tab, t("Search", "調べる"));
        await page.locator(".report .chart").first().waitFor();
        await look(`balance-${index}`);
      }

      await press(page, t("Tune", "自動調整"));
      await page.getByLabel(t("Numbers to vary", "動かす数値")).selectOption("魔弾.cost");
      await look("tune");

      await go(page, "Aの魔法陣");
      await page.getByLabel("絶技").selectOption("火の珠");
      await page.getByLabel(t("Level", "レベル")).fill("2");
      await page.locator(".report .chart").waitFor();
      await look("exchange");
      await press(page, t("Scene", "シーン"));
      await sees(page.locator(".board"), "アヤメ");
      await look("scene");
      await press(page, t("Help", "使い方"));
      await sees(page.locator(".manual"), t("Judge an exchange", "判定とその確率"));
      await look("help");
      await touch(page.getByRole("link", { name: t("sheets", "シート"), exact: true }));
      await sees(page.locator(".manual"), "ISO-2022-JP");
      await page.keyboard.press("Escape");
      await press(page, t("Share", "共有"));
      await look("share");
    }));
}
