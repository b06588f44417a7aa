// Rules files, entry files and scenes: three lists of named texts.

import type { TextFile } from "../core/protocol";
import { t } from "../lang";
import { offerUndo, store, update } from "./current";
import type { Work } from "./format";
import type { Operation } from "./journal";
import { mergeText } from "./mergeText";
import { addFile } from "./names";

export type Shelf = (work: Work) => TextFile[];

export const RULES: Shelf = (work) => work.files;
export const SCENES: Shelf = (work) => work.scenes;

export interface TextEdit {
  /** The text that the edit was made to, which another tab may have changed since. */
  from: string;
  to: string;
  isTyping?: boolean;
}

export function textOf(shelf: Shelf, name: string): string | undefined {
  return shelf(store.peek().latest()).find((file) => file.name === name)?.text;
}

/** An editor or a text box gives its lines with bare line feeds, whatever it was given. */
export function edited(text: string, { from, to }: TextEdit): string {
  const [base, now, wanted] = [from, text, to].map((each) => each.replace(/\r\n?/g, "\n"));
  return mergeText(base, now, wanted).text;
}

/** Makes the file again if another tab has deleted it. */
export function writeText(
  shelf: Shelf,
  name: string,
  edit: TextEdit,
  label = t(`the edit to ${name}`, `${name} の編集`),
): Operation | undefined {
  const write = (work: Work) => {
    const file = shelf(work).find((file) => file.name === name);
    if (file) file.text = edited(file.text, edit);
    else shelf(work).push({ name, text: edit.to });
  };
  return update(label, write, edit.isTyping);
}

export function addText(shelf: Shelf, file: TextFile): string {
  let name = file.name;
  update(t(`adding ${name}`, `${name} の追加`), (work) => {
    name = addFile(shelf(work), file);
  });
  return name;
}

export function deleteText(shelf: Shelf, name: string): void {
  const deletion = update(t(`deleting ${name}`, `${name} の削除`), (work) => {
    const index = shelf(work).findIndex((file) => file.name === name);
    if (index >= 0) shelf(work).splice(index, 1);
  });
  offerUndo(t(`Deleted ${name}.`, `${name} を削除しました。`), deletion);
}
