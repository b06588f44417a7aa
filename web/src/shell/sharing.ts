// What goes into a link.

import { results as searches } from "../areas/balance/searching";
import { eventEntries } from "../areas/events/entries";
import { played } from "../areas/events/Tournament";
import { ask } from "../core/ask";
import type { Work } from "../work/format";
import { basisOf } from "../work/results";
import { currentScene } from "../work/scenes";
import { chosen, isEventSetting, snapshot, viewWhere } from "../work/view";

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
export async function shared(): Promise<Work> {
  const area = chosen("area");
  const searched = Object.entries(searches).find(([kind]) => area === "balance" && kind === chosen("balance.question"));
  const work = area === "events" ? await sharedEvent() : (searched?.[1].all()[0]?.work ?? snapshot());
  const scene = area === "mahoujin" && chosen("mahoujin.pane") === "scene" ? currentScene() : undefined;
  const view = viewWhere(work.view, (key) => !key.startsWith("draft.") && (area === "events" || !isEventSetting(key)));
  // A wide screen shows the battle whichever pane was last chosen.
  if (matchMedia("(min-width: 60rem)").matches) view["battles.pane"] = "battle";
  return { ...work, view, event: area === "events" ? work.event : NO_EVENT, scenes: scene ? [scene] : [] };
}
