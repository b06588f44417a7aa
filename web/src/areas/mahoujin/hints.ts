// What the form says of each record and key, so that an SD needs no manual.

import { t } from "../../lang";
import type { Key, RecordKind } from "./records";

/** Those that take only a whole number, for which a phone can show its keypad. */
export const NUMERIC: Key[] = [
  "unit",
  "seed",
  "round",
  "power",
  "count",
  "attack_share",
  "defence_share",
  "extracted",
  "opposing",
  "level",
  "damage",
];

export function purposeOf(kind: RecordKind): string {
  return {
    attack: t(
      "A PC attacks. With no elements yet, it shows how many each grade takes.",
      "PCが攻撃します。成功要素を選ばずに書き足すと、必要な数の早見表が出ます。",
    ),
    defend: t("NPCs attack a PC.", "NPCの攻撃をPCが防ぎます。"),
    hazard: t(
      "A danger with no particular attacker. It needs a difficulty and a damage.",
      "罠や落石など、相手のいない危険です。難易度とダメージが必要です。",
    ),
    stop: t(
      "A PC stops elements for damage taken, and says why.",
      "受けたダメージのぶん、成功要素を停止します。理由も書きます。",
    ),
    equip: t("Changes a weapon or armour.", "武器や鎧を持ち替えます。"),
    recover: t("Stopped elements come back.", "停止した成功要素を戻します。"),
    leave: t("Someone leaves, and keeps their wounds.", "シーンから出ます。負傷はそのまま残ります。"),
    return: t("Someone who left comes back.", "退場した者が戻ります。"),
    round: t("Begins a round.", "次のラウンドに進みます。"),
    npc: t("An NPC, or a group of like ones, enters.", "NPCが登場します。同じ強さの集団はまとめて書けます。"),
    pc: t("A player character enters.", "PCが登場します。"),
    note: t("A line for the log.", "ログに残すメモです。"),
    seed: t("Changes the dice that are rolled from here on.", "これ以降に振るダイスの出目が変わります。"),
    unit: t(
      "The power that one element is worth. Set it before anyone enters.",
      "成功要素1個ぶんの根源力です。誰かが登場する前に決めます。",
    ),
  }[kind];
}

export function hintOf(key: Key, kind: RecordKind): string | undefined {
  const like = (example: string) => t(`such as ${example}`, `例：${example}`);
  const automatic = t("worked out", "自動");
  const hints: Partial<Record<Key, string>> = {
    unit: like("200"),
    round: t("empty for the next", "空欄なら次"),
    power: like(kind === "npc" ? "1000" : "2000"),
    elements: like(t("strong, quick", "怪力、遠目")),
    weapon: like(t("sword 500", "大剣 500")),
    armour: like(t("leather 1", "皮鎧 1")),
    count: "1",
    attack_share: t("tenths, such as 5", "10分のいくつか（例：5）"),
    defence_share: t("tenths, such as 4", "10分のいくつか（例：4）"),
    extracted: t("the SD's final count", "SDが決めた最終の数"),
    opposing: t("the defender's elements", "防御側の成功要素の数"),
    difficulty: kind === "hazard" ? like("8") : automatic,
    shift: like("-2"),
    level: like("2"),
    dice: t("empty to roll", "空欄なら振ります"),
    damage: kind === "hazard" ? t("on a failure", "失敗したときの値") : automatic,
    scale: like("1/2"),
    reason: like(t("cut on the arm", "腕を斬られた")),
  };
  return hints[key];
}
