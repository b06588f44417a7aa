// Rules files, entry files and scenes: three lists of named texts.

import type { TextFile } from "../core/protocol";
import { t } from "../lang";
import { offerUndo, store, update } from "./current";
import type { Work } from "./format";
import { addFile } from "./names";

export type Shelf = (work: Work) => TextFile[];

export const RULES: Shelf = (work) => work.files;
export const ENTRIES: Shelf = (work) => work.event.files;
export const SCENES: Shelf = (work) => work.scenes;

export function textOf(shelf: Shelf, name: string): string | undefined {
  return shelf(store.peek().work.peek()).find((file) => file.name === name)?.text;
}

/** Makes the file again if another tab has deleted it. */
export function writeText(shelf: Shelf, name: string, text: string): void {
  update((work) => {
    const file = shelf(work).find((file) => file.name === name);
    if (file) file.text = text;
    else shelf(work).push({ name, text });
  });
}

export function addText(shelf: Shelf, file: TextFile): string {
  let name = file.name;
  update((work) => {
    name = addFile(shelf(work), file);
  });
  return name;
}

export function deleteText(shelf: Shelf, name: string): void {
  const text = textOf(shelf, name) ?? "";
  update((work) => {
    const index = shelf(work).findIndex((file) => file.name === name);
    if (index >= 0) shelf(work).splice(index, 1);
  });
  offerUndo(t(`Deleted ${name}.`, `${name} を削除しました。`), (work) => addFile(shelf(work), { name, text }));
}
