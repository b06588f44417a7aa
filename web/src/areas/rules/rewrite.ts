import { ask } from "../../core/ask";
import type { Job, Problem } from "../../core/protocol";
import { RULES, textOf, writeText } from "../../work/texts";

/** Has the core edit a file, and starts over if the file changed while it did. */
export async function rewrite<K extends "amend" | "use" | "entitle">(
  kind: K,
  file: string,
  job: Job<K>,
  label: string,
): Promise<Problem[] | undefined> {
  const before = textOf(RULES, file);
  const { value, problems } = await ask(kind, file, job);
  if (textOf(RULES, file) !== before) return rewrite(kind, file, job, label);
  if (typeof value === "string") writeText(RULES, file, { from: before ?? "", to: value }, label);
  return problems;
}
