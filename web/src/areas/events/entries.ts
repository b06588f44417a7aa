// The event's entries, and what the host has said about reading them.

import * as v from "valibot";
import type { ColumnChoice, Entries, Sheet, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { sheetOf } from "../../work/characters";
import { characters, event, offerUndo, update } from "../../work/current";
import type { Work } from "../../work/format";
import { addFile } from "../../work/names";
import { isSame } from "../../work/rebase";
import { choose, chosen, parsedOr } from "../../work/view";

function columnsIn(json = ""): ColumnChoice[] {
  return parsedOr([], v.array(v.object({ key: v.string(), header: v.string() })), json);
}

export function chosenColumns(): ColumnChoice[] {
  return columnsIn(chosen("events.columns"));
}

export function chooseColumns(columns: ColumnChoice[]): void {
  choose({ "events.columns": columns.length > 0 ? JSON.stringify(columns) : "" });
}

export function withColumn(columns: ColumnChoice[], key: string, header: string): ColumnChoice[] {
  return [...columns.filter((choice) => choice.key !== key), { key, header }];
}

/** A choice of column goes with the last table that it could be about. */
function dropFiles(work: Work, isDropped: (file: TextFile) => boolean, added: TextFile[] = []): void {
  const { event, view } = work;
  event.files = event.files.filter((file) => !isDropped(file));
  for (const file of added) addFile(event.files, file);
  const texts = [event.thread, ...event.files.map(({ text }) => text)].filter(Boolean);
  const columns = columnsIn(view["events.columns"]);
  const kept = columns.filter(({ header }) => texts.some((text) => text.includes(header)));
  if (kept.length < columns.length) view["events.columns"] = JSON.stringify(kept);
}

export function deleteEntryFile(name: string): void {
  const deletion = update(t(`deleting ${name}`, `${name} の削除`), (work) =>
    dropFiles(work, (file) => file.name === name),
  );
  offerUndo(t(`Deleted ${name}.`, `${name} を削除しました。`), deletion);
}

/** A workbook's sheets are named `book.xlsx[sheet]`. */
function originOf({ name }: TextFile): string {
  return name.replace(/(\.\w+)\[.*\]$/s, "$1");
}

/** A file of the same name as an earlier one is taken for its correction. */
export function addEntryFiles(added: TextFile[]): void {
  const isReplaced = (file: TextFile) => added.some((other) => originOf(other) === originOf(file));
  const replaced = event.peek().files.filter((file) => isReplaced(file) && !added.some((other) => isSame(other, file)));
  const label = t("adding entries", "エントリーの追加");
  const addition = update(label, (work) => dropFiles(work, isReplaced, added));
  if (replaced.length === 0) return;
  const names = [...new Set(replaced.map(originOf))].join(", ");
  const keepBoth = () => update(label, (work) => dropFiles(work, () => false, replaced));
  offerUndo(
    t(`${names} replaces the earlier file of that name.`, `${names} を新しい内容に置き換えました。`),
    addition,
    [t("Keep both", "両方残す"), keepBoth],
  );
}

export function entriesOf(pasted: string, files: TextFile[], sheets: Sheet[]): Entries {
  const texts: TextFile[] = [];
  if (pasted.trim()) texts.push({ name: t("pasted text", "貼り付けた文章"), text: pasted });
  for (const file of files) addFile(texts, file);
  return { texts, sheets: sheets.map(sheetOf), columns: [], keeps_latest: false };
}

export function eventEntries(): Entries {
  const { thread, files } = event.value;
  return {
    ...entriesOf(thread, files, chosen("events.collection") ? characters.value : []),
    columns: chosenColumns(),
    keeps_latest: chosen("events.latest") !== "",
  };
}
