// Events that have been kept, each with its own rules.

import type { Sheet } from "../../core/protocol";
import { lang, t } from "../../lang";
import { sheetOf, titleOf } from "../../work/characters";
import { offerUndo, update, work } from "../../work/current";
import { excerptOfEvent } from "../../work/excerpt";
import type { PastEvent, Work } from "../../work/format";
import { freshId, today } from "../../work/names";
import { isSame } from "../../work/rebase";
import type { Result } from "../../work/results";

type Played = Result<"tournament">;

function isRecordOf(past: PastEvent, { value }: Played): boolean {
  const isTitle = past.name === value.shown.en.title || past.name === value.shown.ja.title;
  return (
    isTitle &&
    isSame([past.standings, past.work.characters.map(sheetOf)], [value.standings, value.entrants.map(sheetOf)])
  );
}

export function isKept(result: Played): boolean {
  return work.value.pastEvents?.some((past) => isRecordOf(past, result)) ?? false;
}

/** Gives the change that keeps it, once. */
async function keeping(result: Played): Promise<(work: Work) => void> {
  const { shown, standings } = result.value;
  const past = {
    id: freshId(),
    name: shown[lang.peek()].title,
    date: today(),
    work: await excerptOfEvent(result),
    standings,
  };
  return (work) => {
    if (!work.pastEvents?.some((other) => isRecordOf(other, result)))
      work.pastEvents = [...(work.pastEvents ?? []), past];
  };
}

export async function keepEvent(result: Played): Promise<void> {
  update(t("keeping the event", "大会の記録"), await keeping(result));
}

export async function startNextEvent(result: Played): Promise<void> {
  const keep = await keeping(result);
  const start = update(t("starting the next event", "次の大会の開始"), (work) => {
    keep(work);
    work.event = { thread: "", files: [] };
    Object.assign(work.view, { "events.title": "", "events.message": "", "events.columns": "", "events.apart": "on" });
  });
  offerUndo(
    t(
      "The event is kept among past events, and the entries are cleared.",
      "この大会を記録して、エントリーを空にしました。",
    ),
    start,
  );
}

export function deleteEvent({ id, name }: PastEvent): void {
  const deletion = update(t(`deleting ${name}`, `${name}の削除`), (work) => {
    work.pastEvents = work.pastEvents?.filter((past) => past.id !== id);
  });
  offerUndo(t(`Deleted ${name}.`, `${name}を削除しました。`), deletion);
}

export interface Total {
  player: string;
  events: number;
  titles: number;
  wins: number;
  draws: number;
  losses: number;
}

/** An entrant with no player counts under its own name. The most titles come first, and then the most wins. */
export function totals(events: PastEvent[]): Total[] {
  const byPlayer = new Map<string, Total>();
  for (const { work, standings } of events) {
    const met = new Set<Total>();
    for (const { entrant, rank, wins, draws, losses } of standings) {
      const sheet: Sheet | undefined = work.characters[entrant];
      if (!sheet) continue;
      const player = sheet.player || titleOf(sheet);
      const key = player.normalize("NFKC").toLowerCase().replace(/\s/g, "");
      const total = byPlayer.get(key) ?? { player, events: 0, titles: 0, wins: 0, draws: 0, losses: 0 };
      byPlayer.set(key, total);
      met.add(total);
      total.titles += Number(rank === 1);
      total.wins += wins;
      total.draws += draws;
      total.losses += losses;
    }
    for (const total of met) total.events++;
  }
  return [...byPlayer.values()].sort((a, b) => b.titles - a.titles || b.wins - a.wins);
}
