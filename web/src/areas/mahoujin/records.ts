// The records of a scene file, as the form writes them.

import * as v from "valibot";
import { SCENE_KEYS } from "../../core/generated";
import { t } from "../../lang";

export type Key = keyof typeof SCENE_KEYS;
export type RecordKind = { [Each in Key]: (typeof SCENE_KEYS)[Each][1] extends null ? never : Each }[Key];

export const ARROWS: Partial<Record<RecordKind, string>> = { attack: "→", defend: "←", hazard: "←" };

const KINDS = (Object.keys(SCENE_KEYS) as Key[]).filter((key): key is RecordKind => SCENE_KEYS[key][1] !== null);
/** From those that a scene has most of. */
export const RECORDS = [...KINDS.slice(KINDS.indexOf("attack")), ...KINDS.slice(0, KINDS.indexOf("attack")).reverse()];

/** The form has controls of its own for 提出. */
export function detailsOf(kind: RecordKind): Key[] {
  return [...SCENE_KEYS[kind][1]].filter((key) => key !== "submit");
}

export function listsElements(kind: RecordKind): boolean {
  return kind in ARROWS || kind === "stop" || kind === "recover";
}

export function spelt(key: Key): string {
  return key === "pc" || key === "npc" ? key.toUpperCase() : t(key, SCENE_KEYS[key][0]);
}

export function labelOf(key: Key): string {
  return spelt(key).replace("_", " ");
}

export const ENTRY = v.object({
  kind: v.picklist(RECORDS),
  /** Who acts or enters, or a note's text. */
  subject: v.string(),
  others: v.array(v.string()),
  named: v.array(v.string()),
  unnamed: v.string(),
  /** How many elements each of those who act with the subject submits, by name. */
  partners: v.array(v.tuple([v.string(), v.string()])),
  details: v.record(v.string(), v.string()),
  isTwoHanded: v.boolean(),
});
export type Entry = v.InferOutput<typeof ENTRY>;

export function blank(kind: RecordKind, subject = ""): Entry {
  return { kind, subject, others: [], named: [], unnamed: "", partners: [], details: {}, isTwoHanded: false };
}

function line(key: Key, value: string): string {
  // After a space, `#` would start a comment, and the rest of a name would be lost.
  const whole = key === "note" || key === "reason" ? value : value.replace(/\s+(?=[#＃])/g, "");
  return `${spelt(key)}${t(": ", "：")}${whole}\n`;
}

export function written({ kind, subject, others, named, unnamed, partners, details, isTwoHanded }: Entry): string {
  const elements = [named.map((name) => `【${name}】`).join(""), unnamed.trim()].filter(Boolean).join("＋");
  const arrow = ARROWS[kind];
  const team = [[subject.trim(), elements], ...partners];
  const against = others.join("、").trim();
  const tail = arrow ? against && `${arrow} ${against}` : listsElements(kind) ? elements : "";
  const submitted = team.filter(([, own]) => arrow && own.trim());
  const detail = (key: Key) => {
    const typed = details[key]?.trim() ?? "";
    return key === "weapon" && isTwoHanded ? `${typed || 0} ${t("two-handed", "両手")}` : typed;
  };
  const pairs = [
    ...submitted.map(([name, own]): [Key, string] => ["submit", team.length > 1 ? `${name} ${own}` : own]),
    ...detailsOf(kind).map((key): [Key, string] => [key, detail(key)]),
  ];
  const rest = pairs.filter(([, value]) => value).map(([key, value]) => `${t("  ", "　")}${line(key, value)}`);
  return line(kind, `${team.map(([name]) => name).join("、")} ${tail}`.trim()) + rest.join("");
}
