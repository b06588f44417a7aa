// The records of a scene file, as the form writes them.

import { t } from "../../lang";

export const RECORDS = ["attack", "defend", "hazard", "stop", "note", "pc", "npc"] as const;
export type RecordKind = (typeof RECORDS)[number];

/** Each key as a scene spells it in English and in Japanese. */
const KEYS = {
  attack: "攻撃",
  defend: "防御",
  hazard: "簡易戦闘",
  stop: "停止",
  note: "メモ",
  pc: "PC",
  npc: "NPC",
  submit: "提出",
  opposing: "対抗",
  difficulty: "難易度",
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
  attack: ["opposing", "difficulty", "art", "level", "dice", "scale"],
  defend: ["difficulty", "scale"],
  hazard: ["difficulty", "damage", "scale"],
  stop: ["reason"],
  note: [],
  pc: ["power", "elements", "weapon", "armour"],
  npc: ["power", "count", "attack_share", "defence_share", "weapon"],
};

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
  details: Partial<Record<Key, string>>;
}

export function written({ kind, subject, other, named, unnamed, details }: Entry): string {
  const elements = [named.map((name) => `【${name}】`).join(""), unnamed.trim()].filter(Boolean).join("＋");
  const arrow = { attack: "→", defend: "←", hazard: "←" }[kind as string];
  const tail = arrow ? other.trim() && `${arrow} ${other.trim()}` : kind === "stop" ? elements : "";
  const pairs: [Key, string][] = DETAILS[kind].map((key) => [key, details[key]?.trim() ?? ""]);
  if (arrow) pairs.unshift(["submit", elements || "0"]);
  const line = (key: Key, value: string) => `${spelt(key)}${t(": ", "：")}${value}\n`;
  const rest = pairs.filter(([, value]) => value).map(([key, value]) => `${t("  ", "　")}${line(key, value)}`);
  return line(kind, `${subject.trim()} ${tail}`.trim()) + rest.join("");
}
