// Making a technique by touch, sending it, and learning its price.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  button,
  go,
  inspect,
  launch,
  PHONE,
  press,
  run,
  SMALL_PHONE,
  saved,
  scratch,
  sees,
  stored,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());

/** Gives the number of taps, from the page as it opens. */
async function make(page: Page, name: string, steps: (string | RegExp)[]): Promise<number> {
  const opening = ["ルール", "工房", "術を作る"];
  await press(page, ...opening);
  await page.getByLabel("名前", { exact: true }).fill(name);
  await press(page, "作成");
  for (const step of steps) {
    await page.locator(".sentences[aria-busy=false]").first().waitFor();
    await press(page, step);
  }
  return opening.length + 2 + steps.length;
}

for (const [name, steps, reads] of [
  [
    "止め",
    ["＋効果", "体に応じたダメージを与える", /ダメージを与える」の操作$/, "「相手の生命力が半分以下」なら2倍"],
    "相手の生命力",
  ],
  ["息吹", ["＋効果", "数ターンの間、毎ターン回復する"], "続くターン数"],
  ["水鏡", ["＋効果", "次に受ける攻撃を跳ね返す"], "その攻撃は無効になる"],
] as const) {
  test(`${name} is made by touch, and a battle uses it`, () =>
    visit(browser, { locale: "ja", viewport: name === "息吹" ? SMALL_PHONE : PHONE }, async (page) => {
      assert.ok((await make(page, name, [...steps])) <= 15);
      await sees(page.locator(".sentences"), reads);
      await sees(page.locator(".bout pre"), name);
      await inspect(page, `workshop-${name}`);
      const folder = scratch();
      writeFileSync(join(folder, "made.rules"), (await stored(page)).files[0].text);
      run(folder, "check", "--deny-warnings", "made.rules");
    }));
}

test("a technique goes by a short link into someone else's rules", async () => {
  let url = "";
  await visit(browser, { locale: "ja" }, async (page, context) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await make(page, "水鏡", ["＋効果", "次に受ける攻撃を跳ね返す", "リンクをコピー"]);
    await sees(page, "コピーしました");
    url = await page.evaluate(() => navigator.clipboard.readText());
    assert.ok(url.split("#")[1].length < 500);
  });
  await visit(browser, { locale: "ja", viewport: PHONE }, async (page) => {
    await press(page, "ルール", "斬撃 倍率を上げる", "工房");
    await page.getByLabel("このルールの題").fill("月見杯");
    await page.keyboard.press("Enter");
    await go(page, "対戦");
    await sees(page.locator(".house"), "月見杯");
    const before = (await stored(page)).files[0].text;
    await page.goto(url);
    await sees(page.locator(".banner"), "水鏡効果");
    await inspect(page, "workshop-delivery");
    await press(page, "自分のルールに追加");
    await sees(page.locator(".reading"), "水鏡");
    assert.ok((await stored(page)).files[0].text.startsWith(before));
  });
});

test("an appraisal's suggestion is applied by one tap, and the next starts from what it found", () =>
  visit(browser, { locale: "ja", viewport: PHONE }, async (page) => {
    await go(page, "バランス");
    await page.getByLabel("心の上限").selectOption("1");
    await make(page, "一撃", ["＋効果", "体に応じたダメージを与える", "1", "4", "一撃の強さを調べる"]);
    await page.getByText("一撃は強すぎます").waitFor({ timeout: 120_000 });
    await inspect(page, "workshop-appraisal");
    await press(page, "ルールに適用する");
    await button(page, "適用済み").waitFor();
    await press(page, "調べる");
    await page.getByText("一撃はちょうどよい強さです").waitFor({ timeout: 120_000 });
    assert.ok(JSON.parse(await saved(page, "JSON")).starts.used > 10);
  }));
