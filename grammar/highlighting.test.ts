// The TextMate grammar, under the tokenizer that VS Code itself uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";

const file = "rules.tmLanguage.json";
const engine = loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")).buffer);
const registry = new Registry({
  onigLib: engine.then(() => ({ createOnigScanner, createOnigString })),
  loadGrammar: async () => parseRawGrammar(readFileSync(file, "utf8"), file),
});

/** A line, a token in it, and the start of that token's scope. */
const cases: [string, string, string][] = [
  ['USE "setsugekka"', "USE", "storage.type"],
  ["ｔｅｃｈｎｉｑｕｅ　炎・改 {", "ｔｅｃｈｎｉｑｕｅ", "storage.type"],
  ["ＡＭＥＮＤ 炎・改 {", "炎・改", "entity.name.type"],
  ["use “setsugekka” # 注", "“setsugekka”", "string"],
  ['a = "1/3/5:斬撃”', '"1/3/5:斬撃”', "string"],
  ["on turn_end { consume }", "turn_end", "entity.name.function"],
  ["target.炎・turn += 1", "炎・turn", "variable.other"],
  ["deal 体2 × ０．５", "０．５", "constant.numeric"],
  ["deal 体2 × ０．５", "体2", "variable.other"],
  ["school = 武術", "school", "variable.other.property"],
  ["ターン終了時 { 自分の生命力 += 2 }", "ターン終了時", "entity.name.function"],
  ["ターン終了時 { 自分の生命力 += 2 }", "生命力", "variable.language"],
  ["もし 火の粉 ≧ 1", "火の粉", "variable.other"],
  ["＃＃ if", "＃＃ if", "comment.line.documentation"],
];

for (const [line, text, scope] of cases) {
  test(`${text} in ${line}`, async () => {
    const grammar = await registry.loadGrammar("source.setsugekka");
    const tokens = grammar?.tokenizeLine(line, INITIAL).tokens ?? [];
    const token = tokens.find(({ startIndex, endIndex }) => line.slice(startIndex, endIndex) === text);
    assert.ok(token?.scopes.at(-1)?.startsWith(scope), JSON.stringify(tokens));
  });
}
