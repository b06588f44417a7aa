import { decode } from "../core/ask";
import type { TextFile } from "../core/protocol";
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

/** Tells of those that cannot be read, and gives the rest. */
export async function readFiles(picked: File[]): Promise<TextFile[]> {
  const read: TextFile[] = [];
  for (const file of picked) {
    const bytes = await file.slice(0, MOST_BYTES).arrayBuffer().catch(String);
    if (typeof bytes === "string") {
      notify(`${file.name}: ${bytes}`);
      continue;
    }
    const { value, problems } = await decode(file.name, new Uint8Array(bytes));
    if (problems) notify(`${file.name}: ${[problems[0].message, ...problems[0].help].join(" — ")}`);
    else read.push({ name: file.name, text: value });
  }
  return read;
}
