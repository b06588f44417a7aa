import { askOfBytes } from "../core/ask";
import type { TextFile, Value } from "../core/protocol";
import { t } from "../lang";
import { notify } from "../shell/notices";

/** One byte past the core's limit is enough for it to refuse the file. */
const MOST_BYTES = (64 << 20) + 1;

export function download(name: string, text: string): void {
  // Without the mark, Excel reads a CSV file as Shift_JIS.
  const parts = name.endsWith(".csv") ? ["\ufeff", text] : [text];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tells of a file that cannot be read. */
async function contentsOf<K extends "decode" | "unpack">(kind: K, file: File): Promise<Value<K> | undefined> {
  const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(String);
  if (typeof bytes === "string") return void notify(`${file.name}: ${bytes}`);
  const { value, problems } = await askOfBytes(kind, file.name, new Uint8Array(bytes));
  if (problems) notify(`${file.name}: ${[problems[0].message, ...problems[0].help].join(" — ")}`);
  return value;
}

export async function readTexts(picked: File[]): Promise<TextFile[]> {
  const read: TextFile[] = [];
  for (const file of picked) {
    const text = await contentsOf("decode", file);
    if (text !== undefined) read.push({ name: file.name, text });
  }
  return read;
}

/** A workbook gives a text for each of its sheets. */
export async function readEntries(picked: File[]): Promise<TextFile[]> {
  const read: TextFile[] = [];
  for (const file of picked) {
    for (const { name, text, is_hidden } of (await contentsOf("unpack", file)) ?? []) {
      if (is_hidden)
        notify(t(`${name} is hidden, so it was not read.`, `${name} は非表示のシートなので、読んでいません。`));
      else read.push({ name, text });
    }
  }
  return read;
}
