// What is stored and what a link carries. Both are promised: docs/page-formats.md says how they may change.

import * as v from "valibot";

export const VERSION = 1;

const textFile = v.looseObject({
  name: v.string(),
  text: v.string(),
  /** Only in a link, in place of the text: the version of the bundled pack that it is. */
  pack: v.optional(v.string()),
  /** For a workbook's sheet, the row of each line. */
  rows: v.optional(v.array(v.number())),
});

const character = v.looseObject({
  id: v.string(),
  name: v.string(),
  stats: v.array(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(255))),
  techniques: v.array(v.string()),
  own_names: v.optional(v.array(v.string())),
  player: v.optional(v.string()),
  notes: v.string(),
});

const textFiles = v.pipe(
  v.array(textFile),
  v.check((files) => new Set(files.map((file) => file.name)).size === files.length),
);

const contents = v.looseObject({
  version: v.literal(VERSION),
  files: textFiles,
  inForce: v.looseObject({ duel: v.string(), combat: v.string() }),
  characters: v.array(character),
  event: v.looseObject({ thread: v.string(), files: textFiles }),
  scenes: textFiles,
  view: v.record(v.string(), v.string()),
});

const pastEvent = v.looseObject({
  id: v.string(),
  name: v.string(),
  date: v.string(),
  /** As its results link has it: the rules, the entrants as characters, and the settings. */
  work: contents,
  standings: v.array(
    v.looseObject({ entrant: v.number(), rank: v.number(), wins: v.number(), draws: v.number(), losses: v.number() }),
  ),
});

const schema = v.looseObject({
  ...contents.entries,
  pastEvents: v.optional(v.array(pastEvent)),
  saves: v.optional(v.record(v.string(), v.number())),
});

export type Work = v.InferOutput<typeof schema>;
export type PastEvent = v.InferOutput<typeof pastEvent>;
export type Character = v.InferOutput<typeof character>;
export type Game = "duel" | "combat";
export type Unreadable = "damaged" | "newer";

export function parseWork(json: string): Work | Unreadable {
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch {
    return "damaged";
  }
  if (v.is(schema, parsed)) return parsed;
  return v.is(v.object({ version: v.pipe(v.number(), v.gtValue(VERSION)) }), parsed) ? "newer" : "damaged";
}
