// The page under a finger, on a phone, in Japanese.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  button,
  doubleTap,
  go,
  host,
  launch,
  make,
  names,
  PHONE,
  press,
  SMALL_PHONE,
  sees,
  stored,
  touch,
  typeAtEnd,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());
const ON_A_PHONE = { locale: "ja", viewport: PHONE };

function reads(page: Page, name: string, value: string) {
  return page.waitForFunction(
    ([name, value]) => document.querySelector<HTMLInputElement>(`input[aria-label="${name}"]`)?.value === value,
    [name, value],
  );
}

test("a double tap acts once, except on a stepper", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await doubleTap(page, "進む ›");
    await sees(page.locator(".position"), "(2/");
    await press(page, "キャラクター");
    await doubleTap(page, "十六夜を削除");
    assert.deepEqual(await names(page), ["霞"]);
    await go(page, "Aの魔法陣");
    await press(page, "シーン");
    await page.getByLabel("記録の種類").selectOption("round");
    await doubleTap(page, "書き足す");
    await page.waitForFunction(() => localStorage.getItem("setsugekka.work")?.includes("ラウンド：\\n"));
    assert.equal((await stored(page)).scenes[0].text.match(/^ラウンド：\n/gm)?.length, 1);
  }));

test("quick taps on a stepper stay with it when the first one moves it", () =>
  visit(browser, { locale: "ja", viewport: SMALL_PHONE }, async (page) => {
    await go(page, "ルール");
    const raise = button(page, "短刀 倍率を上げる");
    await raise.tap({ trial: true });
    // As a sentence above it does when it grows by a line.
    await raise.evaluate((button) => {
      const card = button.closest("li");
      button.addEventListener("click", () => card?.style.setProperty("padding-top", "4rem"));
    });
    await doubleTap(page, "短刀 倍率を上げる");
    await reads(page, "短刀 倍率", "1");
    await reads(page, "短刀 消費行動力", "2");
  }));

test("− undoes ＋, and a factor of 1 moves by tenths", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await go(page, "ルール");
    await press(page, "短刀 倍率を上げる", "短刀 倍率を上げる");
    await reads(page, "短刀 倍率", "1");
    await press(page, "短刀 倍率を下げる", "短刀 倍率を下げる");
    await reads(page, "短刀 倍率", "1/3");
    await page.getByLabel("斬撃 倍率", { exact: true }).fill("1");
    await page.keyboard.press("Enter");
    await sees(page, "（公式：1.2）");
    await press(page, "斬撃 倍率を上げる");
    await reads(page, "斬撃 倍率", "1.1");
  }));

test("Back closes a dialog, then returns through the screens", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await go(page, "大会");
    await press(page, "共有", "閉じる");
    await go(page, "ルール");
    await press(page, "使い方");
    await page.goBack();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await sees(page, "数値を変える");
    await page.goBack();
    await sees(page, "読み取り結果");
    await page.goBack();
    await button(page, "再生").waitFor();
  }));

test("the replay fits a phone, keeps its buttons still, has speeds, and hears the arrow keys", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await press(page, "この案内を閉じる");
    await button(page, "再生").waitFor();
    const place = await page.locator(".play").boundingBox();
    await page.keyboard.press("ArrowRight");
    await sees(page.locator(".position"), "(1/");
    await press(page, "再生速度 ×1", "再生速度 ×2", "再生");
    await sees(page.locator(".position"), /\((8|9|1\d)\//);
    assert.deepEqual(await page.locator(".play").boundingBox(), place);
    const [told, bar] = [await page.locator(".told").boundingBox(), await page.getByRole("navigation").boundingBox()];
    assert.ok(told && bar && told.y + 100 < bar.y, `the text starts at ${told?.y}`);
    await go(page, "ルール");
    await press(page, "斬撃 倍率を上げる");
    await go(page, "対戦");
    await sees(page, "ハウスルールを適用しています");
  }));

test("a control that does nothing says why, and a new template is in view", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await press(page, "キャラクター", /^十六夜/);
    await sees(page, "残り0（全4）");
    await touch(button(page, "雪を加える"), { force: true });
    await sees(page, /加えられません：.*枠/);
    await touch(button(page, "心を上げる"), { force: true });
    await sees(page, "ポイントが残っていません");
    await go(page, "ルール");
    await press(page, "追加パック", "属性を読む", "このルールを適用");
    await sees(page.locator(".headline"), /テスト/);
    await press(page, "＋状態");
    await page.waitForFunction(() => {
      const selection = getSelection();
      const top = selection?.rangeCount ? selection.getRangeAt(0).getBoundingClientRect().top : 0;
      return document.activeElement?.matches(".cm-content") && top > 50 && top < innerHeight - 100;
    });
    await typeAtEnd(page, "術 {");
    await page.locator(".problem").first().waitFor();
    await press(page, "整形");
    await sees(page, "エラーのある部分は整形できません");
    await press(page, "追加パック");
    await button(page, "道場を使う").waitFor();
    assert.equal(await button(page, "属性を使う").count(), 0);
  }));

test("each kind of exchange keeps its own values, and the elements extracted are final", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    await go(page, "Aの魔法陣");
    await press(page, "防御");
    const typed = { 抽出された成功要素: "6", 鎧: "1", 配分比: "5", 人数: "3", 相手の武器: "300", 難易度: "9" };
    for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
    await sees(page, "成功要素6 対 難易度9 → 中間判定");
    await press(page, "簡易戦闘");
    await sees(page, "難易度を入力してください");
    await press(page, "攻撃");
    await sees(page, "大成功　ダメージ 6");
  }));

test("an SD runs a scene from the form alone", () =>
  visit(browser, ON_A_PHONE, async (page) => {
    const text = async () => (await stored(page)).scenes[1].text;
    const fill = async (kind: string, fields: Record<string, string>) => {
      await page.getByLabel("記録の種類").selectOption(kind);
      for (const [label, typed] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(typed);
    };
    const add = async (shown: string | RegExp) => {
      await press(page, "書き足す");
      await sees(page.locator(".board, .log"), shown);
    };
    const against = (name: string) => press(page.getByRole("group", { name: "相手" }), name);
    await go(page, "Aの魔法陣");
    await press(page, "シーン", "新しいシーン");
    await page.getByLabel("ファイル名").fill("洞窟");
    await press(page, "作成");
    await fill("pc", { 名前: "アオ", 根源力: "2000", 武器: "大剣 500" });
    await touch(page.getByLabel("武器を両手で持つ"));
    await add("アオ");
    await fill("pc", { 名前: "No.7 #2", 根源力: "2000" });
    await add("No.7#2");
    await fill("npc", { 名前: "蝙蝠", 根源力: "4000", 人数: "3", 攻撃配分: "1", 防御配分: "1" });
    await add("蝙蝠");
    await fill("attack", { 名前のない成功要素: "4" });
    await against("蝙蝠");
    await page.getByLabel("絶技").selectOption("火の珠");
    await add("3人それぞれに");
    assert.match(await text(), /両手[\s\S]*出目：\d\n$/);
    await fill("attack", { 名前のない成功要素: "8" });
    await against("No.7#2");
    await add("対抗待ち");
    await page.getByLabel("対抗", { exact: true }).fill("1");
    await add("No.7#2は成功要素を");
    await fill("stop", {});
    assert.equal(await page.getByLabel("誰が").inputValue(), "No.7#2");
    await press(page.locator("form"), "取り消し");
    assert.doesNotMatch(await text(), /対抗/);
    await typeAtEnd(page, "退場：熊\n");
    await sees(page.locator(".cm-lintRange-error"), "熊");
  }));

test("the hosted page opens with the server stopped, and takes a new version without losing work", async () => {
  let title = "old";
  const { url, stop } = await host((html) => html.replace("<title>", `<title>${title} `));
  await visit(browser, { url }, async (page, context) => {
    await make(page, "Kept");
    await page.evaluate(async () => void (await navigator.serviceWorker.ready));
    const session = await context.newCDPSession(page);
    const { data, errors } = await session.send("Page.getAppManifest");
    assert.deepEqual([JSON.parse(data ?? "{}").display, errors], ["standalone", []]);
    title = "new";
    await page.reload();
    assert.match(await page.title(), /^new /);
    stop();
    await page.reload();
    assert.match(await page.title(), /^new /);
    await sees(page.locator(".fighters"), "Kept");
  });
});
