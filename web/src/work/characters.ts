import type { Sheet } from "../core/protocol";
import { t } from "../lang";
import { characters, offerUndo, update } from "./current";
import type { Character } from "./format";
import { freshId } from "./names";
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
  return sheet.name.trim() || buildOf(sheet);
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
  update((work) => {
    work.characters = work.characters.concat(added);
  });
  return added.map((character) => character.id);
}

export function editCharacter(id: string, change: (character: Character) => void): void {
  update((work) => {
    const character = work.characters.find((character) => character.id === id);
    if (character) change(character);
  });
}

export function deleteCharacter(character: Character): void {
  const index = characters.peek().indexOf(character);
  update((work) => {
    work.characters = work.characters.filter(({ id }) => id !== character.id);
  });
  const title = titleOf(character);
  offerUndo(t(`Deleted ${title}.`, `${title}を削除しました。`), (work) => {
    if (work.characters.every(({ id }) => id !== character.id)) work.characters.splice(index, 0, character);
  });
}
