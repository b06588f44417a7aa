// In a link, a bundled pack that has not been changed goes by its version, and not by its text.

import { packs } from "../areas/rules/bundled";
import { ask } from "../core/ask";
import type { TextFile } from "../core/protocol";
import type { Work } from "./format";

/** Links name this for good. To change a pack, give the packs a new version and keep the old texts. */
const VERSION = "0.3";

type File = Work["files"][number];

function bundledAs(path: string): TextFile | undefined {
  return [...packs("duel"), ...packs("combat")].find(({ name }) => name === path.split("/").at(-1));
}

async function translated({ name, text }: TextFile): Promise<string> {
  return (await ask("translate", "", { bundled: { name, text } })).value ?? text;
}

export async function withPacksNamed(work: Work): Promise<Work> {
  const named = async (file: File) => {
    const bundled = bundledAs(file.name);
    const isUnchanged = bundled && (file.text === bundled.text || file.text === (await translated(bundled)));
    return isUnchanged ? { name: file.name, text: "", pack: VERSION } : file;
  };
  return { ...work, files: await Promise.all(work.files.map(named)) };
}

/** Gives nothing if it names a pack that this page does not have. */
export async function withPacksRestored(work: Work): Promise<Work | undefined> {
  const files: File[] = [];
  for (const { pack, ...file } of work.files) {
    const bundled = pack === VERSION ? bundledAs(file.name) : undefined;
    if (pack && !bundled) return undefined;
    files.push(bundled ? { ...file, text: await translated(bundled) } : file);
  }
  return { ...work, files };
}
