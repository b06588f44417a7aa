import { ask } from "../../core/ask";
import type { Job, Problem } from "../../core/protocol";
import { RULES, textOf, writeText } from "../../work/texts";

/** Has the core edit a file, and starts over if the file changed while it did. */
export async function rewrite<K extends "amend" | "use" | "format">(
  kind: K,
  file: string,
  job: Job<K>,
): Promise<Problem[] | undefined> {
  const before = textOf(RULES, file);
  const { value, problems } = await ask(kind, file, job);
  if (textOf(RULES, file) !== before) return rewrite(kind, file, job);
  if (typeof value === "string") writeText(RULES, file, value);
  return problems;
}
