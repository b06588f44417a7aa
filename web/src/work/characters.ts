import type { Catalogue, Sheet } from "../core/protocol";
import { t } from "../lang";
import { characters, offerUndo, update } from "./current";
import type { Character, Work } from "./format";
import { freshId } from "./names";
import { isSame } from "./rebase";
import { choose, chosen } from "./view";

export function sheetOf({ name, player, stats, techniques, own_names, notes }: Sheet): Sheet {
  return { name, ...(player && { player }), stats, techniques, ...(own_names && { own_names }), notes };
}

export interface Copy {
  name: string;
  ownName: string;
}

/** Keeps each technique with its owner's name for it. */
export function editList(sheet: Sheet, change: (list: Copy[]) => void): void {
  const list = sheet.techniques.map((name, place) => ({ name, ownName: sheet.own_names?.[place] ?? "" }));
  change(list);
  sheet.techniques = list.map((copy) => copy.name);
  sheet.own_names = list.some((copy) => copy.ownName) ? list.map((copy) => copy.ownName) : undefined;
}

export function buildOf({ stats, techniques }: Sheet): string {
  return [stats.join("/"), techniques.join(",")].filter(Boolean).join(":");
}

export function titleOf(sheet: Sheet): string {
  return sheet.name.trim() || t("Unnamed", "名無し");
}

export function statsInWords({ stats }: Sheet, catalogue?: Catalogue): string {
  return stats.map((value, stat) => `${catalogue?.stats[stat]?.label ?? ""} ${value}`).join(" · ");
}

export function techniquesInWords({ techniques }: Sheet, catalogue?: Catalogue): string {
  const labelOf = (name: string) => catalogue?.techniques.find((technique) => technique.name === name)?.label ?? name;
  return techniques.map(labelOf).join(t(", ", "、")) || t("no techniques", "術なし");
}

export function isKept(sheet: Sheet): boolean {
  return characters.value.some((own) => isSame(sheetOf(own), sheetOf(sheet)));
}

/** The two on show, unless the collection is empty. */
export function fighters(): [Character, Character] | undefined {
  const all = characters.value;
  const seated = (id: string) => all.find((character) => character.id === id);
  if (all.length === 0) return undefined;
  return [seated(chosen("battles.a")) ?? all[0], seated(chosen("battles.b")) ?? all[1] ?? all[0]];
}

/** Opens a character in the editor, and seats it so that the battle follows each change. */
export function edit(id: string): void {
  const [a, b] = fighters() ?? [];
  const isSeated = a?.id === id || b?.id === id;
  choose({
    area: "battles",
    "battles.pane": "characters",
    "battles.editing": id,
    "battles.a": isSeated ? a?.id : id,
    "battles.b": b?.id ?? id,
  });
}

/** Gives their ids. */
export function addCharacters(sheets: Sheet[]): string[] {
  const added = sheets.map((sheet) => ({ id: freshId(), ...sheetOf(sheet) }));
  update(t("adding a character", "キャラクターの追加"), (work) => {
    work.characters = work.characters.concat(added);
  });
  return added.map((character) => character.id);
}

/** Makes the character again if another tab has deleted it. */
export function editCharacter(character: Character, change: (character: Character) => void, isTyping = false): void {
  const apply = (work: Work) => {
    const own = work.characters.find(({ id }) => id === character.id) ?? structuredClone(character);
    if (!work.characters.includes(own)) work.characters.push(own);
    change(own);
  };
  update(t("the edit to a character", "キャラクターの編集"), apply, isTyping);
}

export function deleteCharacter(character: Character): void {
  const title = titleOf(character);
  const deletion = update(t(`deleting ${title}`, `${title}の削除`), (work) => {
    work.characters = work.characters.filter(({ id }) => id !== character.id);
  });
  offerUndo(t(`Deleted ${title}.`, `${title}を削除しました。`), deletion);
}
