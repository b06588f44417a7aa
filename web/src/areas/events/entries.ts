// The event's entries, and what the host has said about reading them.

import * as v from "valibot";
import type { ColumnChoice, Entries, Sheet, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { sheetOf } from "../../work/characters";
import { characters, event } from "../../work/current";
import { addFile } from "../../work/names";
import { choose, chosen } from "../../work/view";

const storedColumns = v.pipe(v.string(), v.parseJson(), v.array(v.object({ key: v.string(), header: v.string() })));

export function chosenColumns(): ColumnChoice[] {
  return v.parse(v.fallback(storedColumns, []), chosen("events.columns"));
}

export function chooseColumns(columns: ColumnChoice[]): void {
  choose({ "events.columns": columns.length > 0 ? JSON.stringify(columns) : "" });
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
