// What goes into a link.

import { signal } from "@preact/signals";
import { results as searches } from "../areas/balance/searching";
import { eventEntries } from "../areas/events/entries";
import { played } from "../areas/events/Tournament";
import { ask } from "../core/ask";
import { fighters } from "../work/characters";
import { characters } from "../work/current";
import { excerpt, excerptOfEvent } from "../work/excerpt";
import type { Work } from "../work/format";
import { basisOf } from "../work/results";
import { currentScene } from "../work/scenes";
import { chosen, isEventSetting, snapshot, viewWhere } from "../work/view";

export type Shared = "screen" | "rules" | "character" | "match" | "invitation" | "results";

/** What the dialog is sharing, if it is open. */
export const sharing = signal<Shared | undefined>(undefined);

const NO_EVENT: Work["event"] = { thread: "", files: [] };

/** A table's unused cells may be private, so the clean roster goes in their place. */
async function sharedEvent(): Promise<Work> {
  const [result] = played.all();
  const work = result?.work ?? snapshot();
  const entries = { ...(result?.job.entries ?? eventEntries()), sheets: [] };
  const view = { ...work.view, area: "events", "link.is_played": result ? "on" : "" };
  const roster = (await ask("read", basisOf({ work }), { entries })).value;
  if (roster && !roster.has_unused_cells) return { ...work, view };
  const text = (await ask("tidy", basisOf({ work }), { entries, as_csv: true })).value;
  const event = text === undefined ? NO_EVENT : { thread: "", files: [{ name: "entrants.csv", text }] };
  return { ...work, event, view: { ...view, "events.columns": "" } };
}

/** An event and a scene go along only when they are on show, and a result's inputs in place of the present ones. */
async function onScreen(): Promise<Work> {
  const area = chosen("area");
  const searched = Object.entries(searches).find(([kind]) => area === "balance" && kind === chosen("balance.question"));
  const { pastEvents: _, ...work } =
    area === "events" ? await sharedEvent() : (searched?.[1].all()[0]?.work ?? snapshot());
  const scene = area === "mahoujin" && chosen("mahoujin.pane") === "scene" ? currentScene() : undefined;
  const view = viewWhere(work.view, (key) => !key.startsWith("draft.") && (area === "events" || !isEventSetting(key)));
  // A wide screen shows the battle whichever pane was last chosen.
  if (matchMedia("(min-width: 60rem)").matches) view["battles.pane"] = "battle";
  return { ...work, view, event: area === "events" ? work.event : NO_EVENT, scenes: scene ? [scene] : [] };
}

/** Gives nothing if there is no such thing yet. `id` is that of the character, where one is shared. */
export async function shared(kind: Shared, id?: string): Promise<Work | undefined> {
  const [work, pair, [result]] = [snapshot(), fighters(), played.all()];
  const view = { "link.kind": kind };
  const character = characters.peek().find((each) => each.id === id);
  switch (kind) {
    case "screen":
      return onScreen();
    case "rules":
      return excerpt(
        work,
        [],
        {
          ...view,
          area: "rules",
          "rules.game": chosen("rules.game"),
          "rules.pane": "outcome",
          "rules.outcome": "rulebook",
        },
        ["duel", "combat"],
      );
    case "character":
      return character && excerpt(work, [character], { ...view, "battles.pane": "characters" });
    case "match":
      return pair && excerpt(work, pair, view);
    case "invitation":
      return excerpt(work, [], {
        ...view,
        "battles.pane": "characters",
        "events.title": chosen("events.title"),
        "events.message": chosen("events.message"),
      });
    case "results":
      return result && excerptOfEvent(result);
  }
}
