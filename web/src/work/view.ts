// What is on screen and in the forms. It is stored and goes into links, so a key keeps its meaning.
//
// Each tab has a view of its own. Only an event's settings are part of the work.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import { t } from "../lang";
import { own, store, update, work } from "./current";
import type { Work } from "./format";

const DEFAULTS = {
  area: "battles",
  "battles.pane": "battle",
  "battles.a": "",
  "battles.b": "",
  "battles.editing": "",
  "battles.reasons": "",
  "battles.is_introduced": "",
  "rules.game": "duel",
  "rules.pane": "numbers",
  "rules.outcome": "battle",
  "rules.file": "",
  /** What is open in the workshop, by name. */
  "rules.making": "",
  "events.collection": "",
  "events.matches": "",
  "events.latest": "",
  /** As JSON: a list of `key` and `header`. */
  "events.columns": "",
  "events.title": "",
  /** For the invitation. */
  "events.message": "",
  "events.third_place": "",
  "events.apart": "",
  "events.format": "round-robin",
  "events.seeding": "draw",
  "events.seed": "0",
  "events.groups": "2",
  "events.advance": "2",
  /** Their names, with commas between. */
  "events.tie_breaks": "",
  "events.split": "2000",
  "events.site": "",
  /** In a link: the event has been played, and is played again on opening. */
  "link.is_played": "",
  /** In a link that carries only some of the work: `rules`, `character`, `match`, `invitation` or `results`. */
  "link.kind": "",
  "balance.question": "counter",
  "balance.opponent": "",
  "balance.technique": "",
  "balance.condition": "",
  /** As JSON: the least and the most, by stat. */
  "balance.ranges": "",
  /** These five hold names, with commas or spaces between. */
  "balance.using": "",
  "balance.with": "",
  "balance.without": "",
  "balance.keep": "",
  "balance.vary": "",
  /** These four hold percentages. */
  "balance.min_share": "8",
  "balance.max_share": "40",
  "balance.knockout_rise": "5",
  "balance.draw_rise": "5",
  "balance.seconds": "",
  "balance.path": "",
  "balance.from": "",
  "balance.to": "",
  "balance.step": "",
  "balance.old": "",
  "balance.roster": "",
  "mahoujin.pane": "exchange",
  "mahoujin.scene": "",
  "exchange.kind": "attack",
  "exchange.against": "npc",
  "exchange.unit": "200",
  "exchange.power": "2000",
  "exchange.weapon": "500",
  "exchange.two_hands": "",
  "exchange.npc": "1000",
  "exchange.share": "4",
  "exchange.count": "",
  "exchange.opposing": "4",
  "exchange.armour": "",
  "exchange.difficulty": "",
  "exchange.elements": "7",
  "exchange.damage": "10",
  "exchange.art": "",
  "exchange.level": "1",
  "exchange.dice": "",
  "exchange.scale": "",
  /** What is typed and not yet added. These stay out of links. */
  "draft.sheets": "",
  "draft.record": "",
};

type View = Work["view"];
type SharedKey = keyof typeof DEFAULTS;
/** Each kind of exchange has its own values. Until it is given one, that of the key without the kind holds. */
export type ViewKey = SharedKey | `${Extract<SharedKey, `exchange.${string}`>}@${string}`;

export function isEventSetting(key: string): boolean {
  return key.startsWith("events.");
}

export function viewWhere(view: View, isWanted: (key: string) => boolean): View {
  return Object.fromEntries(Object.entries(view).filter(([key]) => isWanted(key)));
}

export function parsedOr<T>(fallback: T, schema: v.GenericSchema<T>, json: string | null): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), json);
  return parsed.success ? parsed.output : fallback;
}

/** This tab's view first, and then the last of any tab. */
function storages(): Storage[] {
  try {
    return store.peek() === own.store ? [sessionStorage, localStorage] : [sessionStorage];
  } catch {
    return [];
  }
}

const tabView = computed(() => {
  const { key, work } = store.value;
  const saved = storages()
    .map((storage) => storage.getItem(`${key}.view`))
    .find((json) => json !== null);
  return signal(parsedOr(work.peek().view, v.record(v.string(), v.string()), saved ?? null));
});

export function show(view: View): void {
  tabView.peek().value = view;
  store.peek().saveIfNew();
  try {
    for (const storage of storages()) storage.setItem(`${store.peek().key}.view`, JSON.stringify(view));
  } catch {
    // The store of work tells the user when storage is full.
  }
}

/** The work with all that is on show, as a link or a result keeps it. */
export function snapshot(): Work {
  const onShow = viewWhere(tabView.peek().peek(), (key) => !isEventSetting(key));
  return { ...work.peek(), view: { ...onShow, ...viewWhere(work.peek().view, isEventSetting) } };
}

export function chosen(key: ViewKey): string {
  const view = isEventSetting(key) ? work.value.view : tabView.value.value;
  const shared = key.split("@")[0] as SharedKey;
  return view[key] ?? view[shared] ?? DEFAULTS[shared];
}

/** The chosen one of these, or else the first. */
export function chosenOf<T extends string>(key: ViewKey, options: readonly T[]): T {
  return options.find((option) => option === chosen(key)) ?? options[0];
}

/** The items of a field that takes several. */
export function chosenList(key: ViewKey): string[] {
  return chosen(key)
    .split(/[\s,、，]+/)
    .filter((item) => item !== "");
}

export function choose(choices: Partial<Record<ViewKey, string>>, isTyping = false): void {
  const keys = Object.keys(choices);
  if (keys.some(isEventSetting))
    update(t("the event's settings", "大会の設定"), (work) => Object.assign(work.view, choices), isTyping);
  else show(Object.assign({}, tabView.peek().peek(), choices));
}
