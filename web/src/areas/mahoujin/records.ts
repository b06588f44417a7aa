// The records of a scene file, as the form writes them.

import { t } from "../../lang";

export const RECORDS = [
  "attack",
  "defend",
  "hazard",
  "stop",
  "recover",
  "round",
  "leave",
  "return",
  "note",
  "pc",
  "npc",
] as const;
export type RecordKind = (typeof RECORDS)[number];

/** Each key as a scene spells it in English and in Japanese. */
const KEYS = {
  attack: "攻撃",
  defend: "防御",
  hazard: "簡易戦闘",
  stop: "停止",
  recover: "回復",
  round: "ラウンド",
  leave: "退場",
  return: "再登場",
  note: "メモ",
  pc: "PC",
  npc: "NPC",
  submit: "提出",
  extracted: "抽出",
  opposing: "対抗",
  difficulty: "難易度",
  shift: "前提変換",
  art: "絶技",
  level: "レベル",
  dice: "出目",
  damage: "ダメージ",
  scale: "倍率",
  reason: "理由",
  power: "根源力",
  elements: "成功要素",
  weapon: "武器",
  armour: "鎧",
  count: "人数",
  attack_share: "攻撃配分",
  defence_share: "防御配分",
};
export type Key = keyof typeof KEYS;

export const DETAILS: Record<RecordKind, Key[]> = {
  attack: ["opposing", "difficulty", "extracted", "art", "level", "dice", "scale"],
  defend: ["difficulty", "extracted", "scale"],
  hazard: ["difficulty", "shift", "damage", "extracted", "scale"],
  stop: ["reason"],
  recover: ["reason"],
  round: [],
  leave: ["reason"],
  return: ["reason"],
  note: [],
  pc: ["power", "elements", "weapon", "armour"],
  npc: ["power", "count", "attack_share", "defence_share", "weapon"],
};

export const ARROWS: Partial<Record<RecordKind, string>> = { attack: "→", defend: "←", hazard: "←" };

export function listsElements(kind: RecordKind): boolean {
  return kind in ARROWS || kind === "stop" || kind === "recover";
}

export function spelt(key: Key): string {
  return key === "pc" || key === "npc" ? KEYS[key] : t(key, KEYS[key]);
}

export interface Entry {
  kind: RecordKind;
  /** Who acts or enters, or a note's text. */
  subject: string;
  other: string;
  named: string[];
  unnamed: string;
  /** How many elements each of those who act with the subject submits, by name. */
  partners: [name: string, elements: string][];
  details: Partial<Record<Key, string>>;
}

export function written({ kind, subject, other, named, unnamed, partners, details }: Entry): string {
  const elements = [named.map((name) => `【${name}】`).join(""), unnamed.trim()].filter(Boolean).join("＋");
  const arrow = ARROWS[kind];
  const team = [[subject.trim(), elements], ...partners];
  const tail = arrow ? other.trim() && `${arrow} ${other.trim()}` : listsElements(kind) ? elements : "";
  const submitted = team.filter(([, own]) => arrow && own.trim());
  const pairs = [
    ...submitted.map(([name, own]): [Key, string] => ["submit", team.length > 1 ? `${name} ${own}` : own]),
    ...DETAILS[kind].map((key): [Key, string] => [key, details[key]?.trim() ?? ""]),
  ];
  const line = (key: Key, value: string) => `${spelt(key)}${t(": ", "：")}${value}\n`;
  const rest = pairs.filter(([, value]) => value).map(([key, value]) => `${t("  ", "　")}${line(key, value)}`);
  return line(kind, `${team.map(([name]) => name).join("、")} ${tail}`.trim()) + rest.join("");
}
