// Work that holds only some rules and characters, for a link or a past event.

import { ask } from "../core/ask";
import type { Sheet } from "../core/protocol";
import { sheetOf } from "./characters";
import { type Game, VERSION, type Work } from "./format";
import { addFile } from "./names";
import type { Result } from "./results";
import { blankRules } from "./starter";
import { isEventSetting, viewWhere } from "./view";

const BLANK_COMBAT = { name: "my-mahoujin.rules", text: blankRules("combat", (en) => en) };

/** The files in force for these games, and these characters, whose ids are their places. */
export async function excerpt(
  work: Work,
  sheets: Sheet[],
  view: Work["view"],
  games: Game[] = ["duel"],
): Promise<Work> {
  const sources = async (game: Game) =>
    (await ask("sources", { files: work.files, rules: work.inForce[game] }, {})).value ?? [work.inForce[game]];
  const used = (await Promise.all(games.map(sources))).flat();
  const files = work.files.filter(({ name }) => used.includes(name));
  return {
    version: VERSION,
    inForce: {
      duel: work.inForce.duel,
      combat: games.includes("combat") ? work.inForce.combat : addFile(files, BLANK_COMBAT),
    },
    files,
    characters: sheets.map((sheet, place) => ({ id: String(place), ...sheetOf(sheet) })),
    event: { thread: "", files: [] },
    scenes: [],
    view,
  };
}

/** What plays the same event again. Of the entries it has only the entrants. */
export function excerptOfEvent({ work, value }: Result<"tournament">): Promise<Work> {
  const isAboutReading = (key: string) => ["events.columns", "events.latest", "events.message"].includes(key);
  const settings = viewWhere(work.view, (key) => isEventSetting(key) && !isAboutReading(key));
  return excerpt(work, value.entrants, {
    ...settings,
    "events.collection": "on",
    area: "events",
    "link.kind": "results",
  });
}
