// An event from invitation to results, by links and pasted text alone.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { fromFragment } from "../src/work/link";
import {
  button,
  doubleTap,
  go,
  inspect,
  launch,
  PAGE,
  PHONE,
  press,
  ROOT,
  sees,
  stored,
  touch,
  typeAtEnd,
  upload,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());
const phone = { locale: "ja", viewport: PHONE };

const HOMEBREW = `
術 止め {
  系統 = 武術; 対象 = 相手; 消費行動力 = 3
  数値 倍率 = 2
  攻撃効果 { もし 相手の生命力 * 2 <= 相手の最大生命力 { 攻撃 体 * 倍率 } でなければ { 攻撃 体 } }
}
術 息吹 { 系統 = 魔術; 対象 = 自分; 消費行動力 = 3; 特殊効果 { 自分の再生 += 1 } }
状態 再生 { 持続 = 3; ターン終了時 { 自分の生命力 += 心 } }
術 水鏡 { 系統 = 忍術; 対象 = 自分; 消費行動力 = 4; 特殊効果 { 自分の鏡 = 1 } }
状態 鏡 { 被攻撃時 { 攻撃 ダメージ; 無効; 消費 } }
`;

async function linkOnShow(page: Page): Promise<string> {
  await sees(page.getByRole("dialog"), /\d文字。/);
  const url = await page.getByLabel("共有リンク", { exact: true }).inputValue();
  await press(page, "閉じる");
  return url;
}

/** Gives what `send` makes of a character made from the invitation, in a profile of its own. */
async function member(
  url: string,
  [name, player, technique]: string[],
  send: (page: Page) => Promise<string>,
): Promise<string> {
  let sent = "";
  await visit(browser, { ...phone, url }, async (page, context) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await sees(page, "締め切りは金曜");
    await inspect(page, "invitation");
    await doubleTap(page, "出場キャラクターを作る");
    await page.getByLabel("名前", { exact: true }).fill(name);
    await page.getByLabel("プレイヤー").fill(player);
    await page.getByLabel("設定").fill("心：強い\n短刀は使わない");
    await press(page, `${technique}を加える`);
    await page.reload();
    await sees(page.locator(".entry"), `術：${technique}`);
    sent = await send(page);
  });
  return sent;
}

test("a host invites, two members enter, and a viewer watches the final", () =>
  visit(browser, phone, async (page) => {
    await go(page, "ルール");
    await press(page, "追加パック", "属性を使う", "道場を使う", "ファイル");
    await typeAtEnd(page, HOMEBREW);
    await go(page, "大会");
    await page.getByLabel("大会名").fill("春の陣");
    await touch(page.getByText("参加者を募集する"));
    await page.getByLabel("案内文").fill("締め切りは金曜の夜です。");
    await press(page, "招待リンクを作る");
    await inspect(page, "share-invitation");
    const invitation = await linkOnShow(page);
    assert.ok(invitation.length <= 2000, `${invitation.length} characters`);
    assert.doesNotMatch(JSON.stringify(await fromFragment(invitation.split("#")[1])), /十六夜/);

    const entry = await member(invitation, ["紅", "あき", "止め"], async (page) => {
      await press(page, "エントリーをコピー");
      await button(page, "コピーしました").waitFor();
      assert.equal((await stored(page)).characters.at(-1)?.name, "紅");
      return page.evaluate(() => navigator.clipboard.readText());
    });
    const link = await member(invitation, ["蒼", "はる", "息吹"], async (page) => {
      await press(page, "共有");
      await page.getByLabel("共有するもの").selectOption("character");
      return linkOnShow(page);
    });
    await page.getByLabel("スレッドやシート").fill(`${entry}\n${link}`);
    await sees(page, "読み取り結果（2人）");
    await sees(page, "PL：はる");
    assert.equal(await page.locator(".problem").count(), 0);
    await page.getByLabel("形式").selectOption("knockout");
    await press(page, "大会を開催", "画像にする");
    await inspect(page, "event-picture");
    await press(page, "閉じる", "結果のリンクを作る");
    const results = await linkOnShow(page);

    await visit(browser, { ...phone, url: results }, async (viewer) => {
      await button(viewer, "▶ 観戦する").waitFor();
      assert.equal(await viewer.getByText("短刀は使わない").count(), 2);
      await viewer.reload();
      await button(viewer, "▶ 観戦する").waitFor();
      assert.doesNotMatch(await viewer.locator("main").innerText(), /優勝|ターン目/);
      await inspect(viewer, "results-link");
      await press(viewer, "▶ 観戦する");
      await press(viewer.getByRole("dialog"), "最後へ");
      await sees(viewer.locator(".verdict"), "引き分け（9ターン目）");
      await viewer.goBack();
      await touch(viewer.getByText("すべての結果を見る"));
      await sees(viewer, "優勝：蒼");
    });
  }));

test("past events keep their own rules, and give totals and patch notes", () =>
  visit(browser, phone, async (page) => {
    const hold = async (title: string, table: string) => {
      await go(page, "大会");
      await page.getByLabel("大会名").fill(title);
      await page.getByLabel("スレッドやシート").fill(`名前,PL,ビルド\n${table}`);
      await sees(page, "読み取り結果（2人）");
      await press(page, "大会を開催");
      await page.getByRole("heading", { name: title }).waitFor();
      await doubleTap(page, "次の大会を始める");
      await sees(page, "読み取り結果（0人）");
    };
    await hold("春", "剣,あき,1/3/5:斬撃\n壁,はる,1/2/6");
    await go(page, "ルール");
    await page.getByLabel("斬撃 消費行動力", { exact: true }).fill("999");
    await page.keyboard.press("Enter");
    await hold("夏", "刀,あき,1/3/5:斬撃\n盾,はる,1/2/6");
    await page.reload();
    await sees(page.locator(".past"), "優勝：盾");
    const row = await page.locator(".past tr", { hasText: "あき" }).locator("td").allTextContents();
    assert.deepEqual(row, ["あき", "2", "1", "1", "0", "1"]);
    await inspect(page, "past-events");
    const spring = page.locator(".past li", { hasText: "春" });
    await press(spring, "その後のルール変更");
    await sees(page.getByRole("dialog"), "斬撃の消費行動力：3 → 999");
    await inspect(page, "patch-notes");
    await press(page, "閉じる");
    await press(spring, "結果を開く");
    await touch(page.getByText("すべての結果を見る"));
    await sees(page.locator("#cross tbody tr:first-child"), "剣");
    await page.goBack();
    await sees(page, "プレイヤー別の通算成績");
  }));

test("a long link is warned of", () =>
  visit(browser, phone, async (page) => {
    await go(page, "ルール");
    await press(page, "ファイル");
    await upload(page, "market.rules", readFileSync(join(ROOT, "benches/games/market.rules")));
    await press(page, "このルールを適用", "共有");
    await sees(page, "Discord の上限");
  }));

test("a workbook's entries are cited by their rows, and its sheet of notes is no entrant", () =>
  visit(browser, {}, async (page) => {
    await go(page, "Events");
    await upload(page, "form.xlsx", readFileSync(join(ROOT, "tests/cases/entries/tall-rows-and-notes.xlsx")));
    await sees(page, "How they were read (2)");
    await page.reload();
    await sees(page.locator(".entrants li", { hasText: "Oboro" }), "line 3");
    await sees(page, "no table of entrants");
  }));

test("a link that names the packs by their version opens with the texts that it meant", async () => {
  const { fragment, digests } = JSON.parse(readFileSync(join(ROOT, "tests/promises/links/packs-0.3.json"), "utf8"));
  await visit(browser, { url: `${PAGE}#${fragment}` }, async (page) => {
    await press(page, "Add to my work");
    const packs = (await stored(page)).files.filter(({ name }) => name in digests);
    const opened = packs.map(({ name, text }) => [name, createHash("sha256").update(text).digest("hex")]);
    assert.deepEqual(Object.fromEntries(opened), digests);
  });
});
