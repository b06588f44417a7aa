// What people do in each area, with the command line as the judge of every result.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { fromFragment } from "../src/work/link";
import {
  button,
  go,
  HOSTILE,
  host,
  inspect,
  launch,
  PAGE,
  PHONE,
  patiently,
  press,
  ROOT,
  run,
  saved,
  scratch,
  sees,
  stored,
  touch,
  upload,
  visit,
} from "./support";

const browser = await launch();
after(() => browser.close());
const folder = scratch();
const IZAYOI = "Izayoi=2/4/3:短刀,月,短刀";
const KASUMI = "Kasumi=4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾";

/** The saved JSON is byte for byte what this command prints under the page's rules files. */
async function agrees(page: Page, ...words: string[]): Promise<void> {
  const json = await saved(page, "JSON");
  const { files, inForce } = await stored(page);
  for (const { name, text } of files) writeFileSync(join(folder, name), text);
  const rules = words[0] === "diff" ? [] : ["--rules", words[0] === "mahoujin" ? inForce.combat : inForce.duel];
  assert.equal(json, run(folder, ...words, ...rules, "--format", "json"));
}

/** Searches, and compares with the command when it starts from the same builds. */
async function searchAgrees(page: Page, ...words: string[]): Promise<void> {
  const { characters } = await stored(page);
  const own = characters.map(({ stats, techniques }) => `${stats.join("/")}:${techniques.join(",")}`);
  const last = JSON.parse((await page.evaluate(() => localStorage.getItem("setsugekka.pool"))) ?? "[]");
  writeFileSync(join(folder, "starts.json"), JSON.stringify({ pool: [...own, ...last] }));
  await press(page, "Search");
  await button(page, "Search").waitFor();
  await agrees(page, ...words, "--from", "starts.json");
}

test("it opens on the rulebook's battle, which plays by itself", () =>
  visit(browser, { locale: "ja-JP" }, async (page) => {
    await button(page, "再生").waitFor();
    assert.deepEqual(await page.locator(".life").allTextContents(), ["9/9", "4/4"]);
    await press(page, "再生");
    await sees(page, "技4÷3 = 1.33 → 1");
    await press(page, "最後へ");
    assert.equal(await page.locator(".verdict").textContent(), "霞の勝利（4ターン目）");
  }));

test("a character made by touch fights as it would on the command line", () =>
  visit(browser, { viewport: PHONE }, async (page) => {
    await press(page, "Characters", "Make a character");
    await page.getByLabel("Name").fill("Oboro");
    await press(page, "Lower mind");
    await sees(page, "points left: 1");
    await press(page, "Raise body", "Add slash");
    await sees(page, "slots left: 3 of 4");
    await press(page, "Add moon", "Move moon up");
    await sees(page, "slots left: 1 of 4");
    assert.equal(await button(page, "Add snow").getAttribute("aria-disabled"), "true");
    await press(page, "Battle");
    await touch(page.getByLabel("Say why"));
    await agrees(page, "fight", "Oboro=2/3/4:月,斬撃", KASUMI, "--why");
  }));

test("sheets come in as they were saved, stay text, and go out as a roster", () =>
  visit(browser, {}, async (page) => {
    await upload(page, "sheet.txt", readFileSync(join(ROOT, "tests/promises/files/sheets/notepad-shift-jis.txt")));
    await press(page, "Add 1 to my characters", "Paste a sheet");
    await page.getByRole("textbox").fill(`name,build,notes\n${HOSTILE},0/9/0,"one\ntwo"\nbad,9/9/9,`);
    await sees(page, "line 4");
    await press(page, "Add 1 to my characters");
    await sees(page.getByRole("dialog"), `Added 1: ${HOSTILE}`);
    await page.reload();
    await press(page, "Paste a sheet");
    assert.match(await page.getByRole("textbox").inputValue(), /bad,9\/9\/9/);
    await sees(page, "Already among your characters: 1");
    await press(page, "Close");
    await page.getByLabel("Fighter A").selectOption({ label: HOSTILE });
    await sees(page.locator(".fighters"), HOSTILE);
    assert.equal(await page.locator("img").count(), 0);
    writeFileSync(join(folder, "all.csv"), await saved(page, "Save all as CSV"));
    const { fighters } = JSON.parse(run(folder, "fight", `all.csv#${HOSTILE}`, "all.csv#十六夜", "--format", "json"));
    assert.deepEqual([fighters[0].notes, fighters[1].build], ["one\ntwo", "2/4/3:短刀,月,短刀"]);
  }));

test("a control writes its amend line, and the battle, the rulebook and the tests follow", () =>
  visit(browser, {}, async (page) => {
    await go(page, "Rules");
    await sees(page, "Kasumi wins in turn 4");
    await page.getByLabel("dagger rate", { exact: true }).fill("１");
    await page.keyboard.press("Enter");
    await sees(page.locator(".verdict"), "Izayoi wins");
    assert.match((await stored(page)).files[0].text, /\namend 短刀 \{ rate = １ \}\n$/);
    await agrees(page, "fight", IZAYOI, KASUMI);
    await press(page, "Rulebook");
    await agrees(page, "rulebook");
    await page.getByLabel("points", { exact: false }).and(page.locator("input")).fill("-4");
    await page.keyboard.press("Enter");
    await sees(page.locator(".card .problem"), "points");
    assert.doesNotMatch((await stored(page)).files[0].text, /points/);
    await page.getByLabel("dagger cost", { exact: true }).fill("20");
    await button(page, "Raise dagger cost").evaluate((raise: HTMLElement) => {
      raise.focus();
      for (let taps = 0; taps < 3; taps++) raise.click();
    });
    await sees(page.locator(".wordy"), /^23$/);
    await press(page, "Reset The game points", "Reset dagger rate", "Reset dagger cost");
    await sees(page, "Kasumi wins in turn 4");
    await sees(page, /tests pass so far$/);
    await sees(page, /tests pass$/);
    assert.doesNotMatch((await stored(page)).files[0].text, /amend/);
  }));

test("a pack is copied with its comments in the reader's language", () =>
  visit(browser, { locale: "ja" }, async (page) => {
    await go(page, "ルール");
    await press(page, "追加パック", "属性を読む");
    await sees(page.locator(".cm-content"), "相手に火をつける。");
  }));

test("the editor completes, explains, mends and tests, across files", () =>
  visit(browser, {}, async (page) => {
    await go(page, "Rules");
    await press(page, "Packs", "Use Elements");
    await sees(page, "In use");
    await press(page, "Files");
    await touch(page.locator(".cm-content"));
    await page.keyboard.press("Control+End");
    await page.keyboard.type("amend dagg");
    await touch(page.getByRole("option", { name: "短刀" }));
    await sees(page.locator("p.meaning"), "skill ÷ 3");
    await page.keyboard.insertText(" { cots = 1 }\n");
    await press(page, "Change to `cost`");
    // The text moves when the mended error goes, and may leave the pointer behind.
    await patiently(async () => {
      await page.mouse.move(0, 0);
      await page.locator(".cm-line .token-class").hover();
      await page.locator(".cm-tooltip").getByText("cost: 1").waitFor({ timeout: 3000 });
    });
    await press(page, "＋Test");
    await page.locator(".passed-true").waitFor();
    await press(page, "Numbers", "Files", "Undo");
    assert.doesNotMatch((await stored(page)).files[0].text, /expect/);
    await press(page, "＋Test");
    await page.locator(".passed-true").waitFor();
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText('test "no" { a = "3/3/3"; b = "3/3/3"; expect a.life == 0 }');
    await page.locator(".passed-false").waitFor();
    await press(page, /1 of \d+ tests fail/);
    await sees(page, "Failed: no");
    await touch(page.getByText("Replay the counterexample to “no”"));
    await press(page.locator("details.bout"), "Last step");
    await sees(page.locator("details.bout"), /draw/i);
    await press(page, "Battle");
    await agrees(page, "fight", IZAYOI, KASUMI);
  }));

test("every recipe of the cookbook can be added to one file, and passes its test", () =>
  visit(browser, {}, async (page) => {
    await go(page, "Rules");
    await press(page, "Files");
    const picker = page.getByLabel("Add a mechanic");
    const titles = (await picker.locator("option").allTextContents()).slice(1);
    assert.equal(titles.length, readFileSync(join(ROOT, "docs/cookbook.md"), "utf8").match(/^## /gm)?.length);
    for (const title of titles) await picker.selectOption(title);
    await page.waitForFunction(() => localStorage.getItem("setsugekka.work")?.includes("draw_cut"));
    writeFileSync(join(folder, "recipes.rules"), (await stored(page)).files[0].text);
    const { results } = JSON.parse(run(folder, "test", "recipes.rules", "--cases", "200", "--format", "json"));
    assert.equal(results.filter(({ kind }: { kind: string }) => kind === "test").length, titles.length);
    await page.locator(".passed-true").first().waitFor();
    await press(page, "Battle");
    await agrees(page, "fight", IZAYOI, KASUMI);
  }));

test("an event reads a thread and a file, plays, and opens any match", () =>
  visit(browser, {}, async (page) => {
    const thread = `Name: ${HOSTILE}\nmind 2 skill 4 body 3\nTechniques: dagger\n\n朧=3/3/3:魔弾\n`;
    writeFileSync(join(folder, "thread.txt"), thread);
    await go(page, "Events");
    await page.getByLabel("Paste a thread").fill(thread);
    await upload(page, "dojo.csv", readFileSync(join(folder, "characters/dojo.csv")));
    await sees(page, "dojo.csv, line 5");
    await press(page, "Play the tournament");
    await touch(page.getByLabel("List every match"));
    await agrees(page, "tournament", "thread.txt", "characters/dojo.csv", "--matches");
    await touch(page.locator('#cross [data-entrants="0 1"]').first());
    await press(page.getByRole("dialog"), "Last step");
    const log = run(folder, "fight", `thread.txt#${HOSTILE}`, "thread.txt#朧", "--lang", "en");
    assert.ok(log.includes(await page.locator("dialog .verdict").innerText()));
    assert.equal(await page.locator("img").count(), 0);
  }));

test("an event reads a workbook, and plays groups and a bracket as the command line does", () =>
  visit(browser, { viewport: PHONE }, async (page) => {
    const workbook = join(ROOT, "tests/cases/entries/workbook.xlsx");
    await go(page, "Events");
    await upload(page, "workbook.xlsx", readFileSync(workbook));
    await sees(page, "workbook.xlsx, line 5");
    await press(page, "Add sample entries");
    await page.getByLabel("Title").fill("Cup");
    await page.getByLabel("Format").selectOption("groups");
    await page.getByLabel("Number for the draw").fill("７");
    await page.getByLabel("Tie-break 1").selectOption("life");
    await press(page, "Play the tournament");
    const flags = ["--groups", "2", "--apart", "--seed", "7", "--tie-break", "life", "--title", "Cup"];
    await agrees(page, "tournament", workbook, "characters/dojo.csv", ...flags);
    await touch(page.getByText("Post it to a chat"));
    await page.getByLabel("Characters in a post").fill("400");
    await press(page, "Cut into posts");
    await sees(page, /^2 \/ \d+$/);
    const posts = run(
      folder,
      "tournament",
      workbook,
      "characters/dojo.csv",
      ...flags,
      "--split",
      "400",
      "--lang",
      "en",
    );
    assert.deepEqual(
      (await page.locator(".posts pre").allTextContents()).map((post) => post.replace("my.rules", "setsugekka")),
      posts
        .trimEnd()
        .split(/\n*--- \d+ ---\n/)
        .slice(1),
    );
    await inspect(page, "event-groups");
    await touch(page.locator(".round:last-child button"));
    await press(page.getByRole("dialog"), "Last step");
  }));

test("a form's columns can be chosen, and the rest reach neither a file nor a link", () =>
  visit(browser, {}, async (page) => {
    const form =
      "mail,お名前,通り名,心,技,体,術\nada@example.com,山田,霞,4,3,2,煙玉\nbob@example.com,鈴木,朧,1,3,5,蒼天（斬撃）\nbob@example.com,鈴木,朧,1,3,5,烈火（斬撃）\n";
    await go(page, "Events");
    await upload(page, "form.csv", form);
    await touch(page.getByText("Choose the columns"));
    await page.getByRole("combobox", { name: "Name" }).selectOption("通り名");
    await touch(page.getByLabel("Keep only the last"));
    await sees(page, "How they were read (2)");
    const roster = "name,mind,skill,body,techniques,notes\n霞,4,3,2,煙玉,\n朧,1,3,5,烈火（斬撃）,\n";
    assert.equal(await saved(page, "Save them as CSV"), `\ufeff${roster}`);
    await press(page, "Share");
    await page.waitForFunction(() => document.querySelector<HTMLInputElement>("dialog input")?.value);
    const shared = await fromFragment((await page.getByLabel("The link").inputValue()).split("#")[1]);
    assert.deepEqual(typeof shared === "object" && "work" in shared && shared.work.event, {
      thread: "",
      files: [{ name: "entrants.csv", text: roster }],
    });
  }));

test("each search gives what the command line does, and its builds open in a battle", () =>
  visit(browser, {}, async (page) => {
    const small = ["--where", "心 <= 1"];
    await go(page, "Rules");
    await press(page, "Raise slash cost");
    await sees(page, "official: ");
    await go(page, "Balance");
    await page.getByLabel("Most mind").selectOption("1");
    await searchAgrees(page, "counter", IZAYOI, ...small);
    await touch(page.locator("[data-builds]").first());
    await press(page.getByRole("dialog"), "Last step", "Add to my characters");
    await page.locator("dialog .fighter.c0.won").waitFor();
    await press(page, "Close", "Metagame");
    await searchAgrees(page, "balance", ...small);
    await press(page, "Sweep");
    await page.getByLabel("Number").selectOption("斬撃.rate");
    await searchAgrees(page, "sweep", "斬撃.rate=1.1..1.3:0.1", ...small);
    await press(page, "My patch");
    await searchAgrees(page, "diff", "setsugekka", "my.rules", ...small);
    for (const label of ["slash", "smash"]) await page.getByLabel("Only builds without").selectOption({ label });
    await press(page, "Metagame");
    await searchAgrees(page, "balance", ...small, "--without", "斬撃", "--without", "渾身");
    await sees(page, /Builds given to start from: \d\d/);
  }));

test("a tuned patch is what the command line finds, and can be applied to the open file", () =>
  visit(browser, {}, async (page) => {
    const loose = ["--min-share", "0", "--max-share", "0.35", "--knockout-rise", "1", "--draw-rise", "1"];
    await go(page, "Balance");
    await press(page, "Tune");
    await page.getByLabel("Most mind").selectOption("1");
    await page.getByLabel("Least share").selectOption("0");
    await page.getByLabel("Greatest share").selectOption("35");
    await page.getByLabel("Turn 1 knockouts").selectOption("100");
    await page.getByLabel("Draws, at most").selectOption("100");
    await searchAgrees(page, "tune", "--where", "心 <= 1", ...loose);
    await press(page, "Apply to my rules");
    await sees(page, "The patch is now in your rules.");
    await press(page, "Search");
    await sees(page, "The targets are met already");
  }));

test("a game too large to prove has its independent runs made on several workers", () =>
  visit(browser, { viewport: PHONE, locale: "ja-JP" }, async (page) => {
    await go(page, "ルール");
    await press(page, "ファイル");
    await upload(page, "market.rules", readFileSync(join(ROOT, "benches/games/market.rules")));
    await press(page, "このルールを適用");
    await sees(page.locator(".headline"), "対戦できません");
    await go(page, "バランス");
    await press(page, "メタゲーム");
    await page.getByLabel("探索時間").selectOption("20");
    let workers = 0;
    page.on("worker", () => workers++);
    await press(page, "調べる");
    await page.getByText(/証明には/).waitFor({ timeout: 60_000 });
    assert.ok(workers >= 4, `${workers} workers`);
    await inspect(page, "unproven-balance");
    await page.reload();
    await page.getByLabel("探索時間").selectOption("5");
    await press(page, "調べる");
    await sees(page, /既知の\d{3}ビルド/);
  }));

const HOSTED = (await host()).url;

for (const [place, url] of Object.entries({ disk: PAGE, "a host": HOSTED }))
  test(`from ${place}, a long search leaves the page free, and stops with its best so far`, () =>
    visit(browser, { url }, async (page) => {
      await go(page, "Balance");
      await page.getByLabel("Time to search").selectOption("300");
      await press(page, "Metagame", "Search");
      await go(page, "Battles");
      await press(page, "Swap sides", "Last step");
      await sees(page, "Kasumi wins in turn 4");
      await go(page, "Balance");
      await page.waitForFunction(() => Number(document.querySelector("progress")?.value) > 0);
      await press(page, "Stop");
      const result = JSON.parse(await saved(page, "JSON"));
      assert.ok(!result.proven && result.equilibrium.length > 0);
    }));

test("an exchange gives its odds, and a scene goes on from the form", () =>
  visit(browser, { locale: "ja" }, async (page) => {
    await go(page, "Aの魔法陣");
    await sees(page, "大成功　ダメージ 6");
    await page.getByLabel("根源力", { exact: true }).fill("");
    await sees(page, "この判定には「根源力」が必要です");
    await page.getByLabel("根源力", { exact: true }).fill("２，０００");
    await page.getByLabel("絶技").selectOption("火の珠");
    await page.getByLabel("レベル").fill("２");
    const flags =
      "--unit 200 --power 2000 --weapon 500 --npc 1000 --share 4 --elements 7 --art 火の珠 --level 2 --odds";
    await agrees(page, "mahoujin", "attack", ...flags.split(" "));

    await press(page, "シーン");
    await page.getByLabel("記録の種類").selectOption("hazard");
    await page.getByLabel("誰が").selectOption("チドリ");
    await page.getByLabel("危険の内容").fill("落とし穴");
    await press(page, "遠目", "書き足す");
    await page.locator("form .problem").waitFor();
    await page.getByLabel("難易度").fill("6");
    await page.getByLabel("ダメージ").fill("3");
    await press(page, "書き足す");
    await sees(page.locator(".board li", { hasText: "チドリ" }), "要停止3");
    writeFileSync(join(folder, "scene.txt"), await saved(page, "書き出す"));
    await agrees(page, "mahoujin", "scene", "scene.txt");
  }));

test("the rulebook's cases can be typed a line at a time, and a bad line hides nothing", () =>
  visit(browser, { locale: "ja" }, async (page) => {
    const cases = readFileSync(join(ROOT, "tests/cases/rulebook-scene.txt"), "utf8");
    const [first, ...lines] = cases.split("\n").filter((line) => line && !line.startsWith("#"));
    await go(page, "Aの魔法陣");
    await press(page, "シーン");
    await upload(page, "cases.txt", `${first}\n`);
    await touch(page.getByRole("textbox", { name: "cases.txt" }));
    await page.keyboard.press("Control+End");
    for (const line of lines) {
      await page.keyboard.insertText(`${line}\n`);
      await page.locator(".log[aria-busy=false]").waitFor({ state: "attached" });
      if (line === "防御：B ← 山賊") await sees(page.locator(".log"), "中間判定：6個から");
      assert.equal(await page.locator(".problem").count(), 0, line);
    }
    await sees(page.locator(".log"), "矢傷");
    writeFileSync(join(folder, "cases.txt"), await saved(page, "書き出す"));
    await agrees(page, "mahoujin", "scene", "cases.txt");

    await page.getByLabel("記録の種類").selectOption("attack");
    await page.getByLabel("誰が").selectOption("D");
    await press(page.getByRole("group", { name: "相手" }), "E");
    await page.getByLabel("名前のない成功要素").fill("2");
    await press(page.locator("form .row", { hasText: "一緒に行動" }), "F");
    await page.getByLabel("Fの成功要素").fill("3");
    await page.getByLabel("対抗").fill("1");
    await press(page, "書き足す");
    await sees(page.locator(".log"), "提出：D2個、F3個");
    await touch(page.locator(".cm-content"));
    await page.keyboard.press("Control+End");
    await page.keyboard.insertText("退場：熊\n");
    await sees(page, "「熊」はまだシーンにいません");
    await sees(page.locator(".log"), "提出：D2個、F3個");
  }));

test("a scene can be begun from nothing, in English", () =>
  visit(browser, {}, async (page) => {
    const add = async (kind: string, fields: Record<string, string>) => {
      await page.getByLabel("Record").selectOption(kind);
      for (const [label, text] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(text);
      if (kind === "attack") await press(page, "Bat");
      await press(page, "Add to the scene");
      await sees(page.locator(".cm-content"), new RegExp(`^${kind}: `, "i"));
    };
    await go(page, "Aの魔法陣");
    await press(page, "Scene", "New scene");
    await page.getByLabel("A file name").fill("cave");
    await press(page, "Create");
    await add("pc", { Name: "Ren", power: "2000", elements: "strong, quick" });
    await add("npc", { Name: "Bat", power: "1000", "attack share": "5", "defence share": "4" });
    await add("attack", { "Unnamed elements": "4" });
    await sees(page.locator(".board"), /Bat [1-4]\/5|Bat dead/);
  }));

test("the keyboard alone reaches the replay, a character, a number and the editor, and leaves it", () =>
  visit(browser, {}, async (page) => {
    const tabTo = async (name: string | RegExp, role: "button" | "textbox" = "button") => {
      const wanted = page.getByRole(role, { name, exact: true }).first();
      await wanted.waitFor();
      for (let presses = 0; !(await wanted.evaluate((node) => node === document.activeElement)); presses++) {
        assert.ok(presses < 300, `${name} cannot be reached`);
        await page.keyboard.press("Tab");
      }
    };
    const enter = async (...names: (string | RegExp)[]) => {
      for (const name of names) {
        await tabTo(name);
        await page.keyboard.press("Enter");
      }
    };
    await tabTo("Play");
    await page.keyboard.press("End");
    await sees(page, "Kasumi wins in turn 4");
    await enter(/^Kasumi/, "Move smoke_bomb down");
    await page.keyboard.press("Enter");
    await sees(page, "4/3/2:毒矢,雪,煙玉,煙玉");
    await enter("Rules", "Raise The game turns", "Files");
    await tabTo("my.rules", "textbox");
    await sees(page, "amend game { turns = 10 }");
    await enter("Events", "Add sample entries");
    await sees(page, "岩鉄");
    await enter("Play the tournament", "Open the match");
    await page.keyboard.press("Escape");
    await enter("Balance", "Search", "Aの魔法陣", "Hazard", "Scene", "Share");
    await sees(page, "Nothing is uploaded");
  }));
