import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { askOfBytes } from "../core/ask";
import type { TextFile, Value } from "../core/protocol";
import { t } from "../lang";
import { notify } from "../shell/notices";

/** One byte past the core's limit is enough for it to refuse the file. */
const MOST_BYTES = (64 << 20) + 1;

/** WebKit lets a page copy only at the tap itself, so text that is still to come goes as a promise. */
export async function copy(text: Promise<string | undefined>): Promise<string> {
  const blob = text.then((ready) =>
    ready === undefined ? Promise.reject() : new Blob([ready], { type: "text/plain" }),
  );
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return t("Copied", "コピーしました");
  } catch {
    return t("It could not be copied", "コピーできませんでした");
  }
}

function save(name: string, parts: BlobPart[], text: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // The browser inside a chat app may drop a download, and a page cannot tell that it has.
  notify(
    t(
      `Saving ${name}. If nothing arrives, copy it instead.`,
      `${name} を書き出します。保存されないときはコピーしてください。`,
    ),
    {
      topic: "download",
      offers: [[t("Copy the text", "内容をコピー"), () => copy(Promise.resolve(text)).then(notify)]],
    },
  );
}

export function download(name: string, text: string): void {
  // Without the mark, Excel reads a CSV file as Shift_JIS.
  save(name.split("/").pop() ?? name, name.endsWith(".csv") ? ["\ufeff", text] : [text], text);
}

/** Several files go as one archive, named after the first. */
export function downloadAll(files: TextFile[]): void {
  const [first, second] = files;
  if (!second) return void download(first.name, first.text);
  const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])));
  const text = files.map(({ name, text }) => `# ---- ${name} ----\n${text}`).join("\n");
  save(`${first.name.replace(/^.*\/|\.rules$/g, "")}.zip`, [new Uint8Array(archive)], text);
}

/** An archive gives the rules files in it. */
export async function readRules(picked: File[]): Promise<TextFile[]> {
  const opened = async (file: File) => {
    if (!/\.zip$/i.test(file.name)) return [file];
    let room = MOST_BYTES;
    const filter = ({ name, originalSize }: UnzipFileInfo) => {
      if (!/(^|\/)[^./][^/]*\.rules$/i.test(name)) return false;
      room -= originalSize;
      if (room < 0) throw new RangeError();
      return true;
    };
    try {
      const contents = Object.entries(unzipSync(new Uint8Array(await file.arrayBuffer()), { filter }));
      if (contents.length > 0) return contents.map(([name, bytes]) => new File([new Uint8Array(bytes)], name));
    } catch {
      // Said below.
    }
    notify(t(`${file.name} has no rules that can be read.`, `${file.name} には、読み込めるルールがありません。`));
    return [];
  };
  return readTexts((await Promise.all(picked.map(opened))).flat());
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
    for (const { file: sheet, is_hidden, warnings } of (await contentsOf("unpack", file)) ?? []) {
      const { name } = sheet;
      if (is_hidden)
        notify(t(`${name} is hidden, so it was not read.`, `${name} は非表示のシートなので、読んでいません。`));
      else read.push(sheet);
      if (warnings.length > 0 && !is_hidden)
        notify(`${name}: ${warnings.map(({ message }) => message).join(" / ")}`, { lasts: true });
    }
  }
  return read;
}
