// Puts two sets of changes to one text together.

import { diffArrays } from "diff";

/** Past this many differences, two texts are taken to have nothing in common. */
const MOST_DIFFERENCES = 1000;

/** `items` stand where `from` to `to` stood. */
interface Hunk {
  from: number;
  to: number;
  items: string[];
}

function hunks(base: string[], changed: string[]): Hunk[] {
  const parts = diffArrays(base, changed, { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return [{ from: 0, to: base.length, items: changed }];
  const found: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const to = added ? at : at + value.length;
    const open = found.at(-1)?.to === at ? found.pop() : undefined;
    if (added || removed)
      found.push({ from: open?.from ?? at, to, items: [open?.items ?? [], added ? value : []].flat() });
    else if (open) found.push(open);
    at = to;
  }
  return found;
}

function merged(texts: [string, string, string], separator: string) {
  const [base, ours, theirs] = texts.map((text) => text.split(separator));
  const all = [...hunks(base, ours), ...hunks(base, theirs)].sort((a, b) => a.from - b.from || a.to - b.to);
  const pieces: string[][] = [];
  let at = 0;
  let hasClash = false;
  for (const { from, to, items } of all) {
    hasClash ||= from < at;
    pieces.push(base.slice(at, from), items);
    at = Math.max(at, to);
  }
  return { text: [...pieces, base.slice(at)].flat().join(separator), hasClash };
}

/** Where both have changed the same characters, the text has both versions of those lines. */
export function mergeText(base: string, ours: string, theirs: string): { text: string; hasClash: boolean } {
  if (base === ours) return { text: theirs, hasClash: false };
  const byLine = merged([base, ours, theirs], "\n");
  const byCharacter = byLine.hasClash ? merged([base, ours, theirs], "") : byLine;
  return byCharacter.hasClash ? byLine : byCharacter;
}
