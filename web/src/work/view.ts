// What is on screen and in the forms. It is stored and goes into links, so a key keeps its meaning.

import { update, view } from "./current";

const DEFAULTS = {
  area: "battles",
  "battles.pane": "battle",
  "battles.a": "",
  "battles.b": "",
  "battles.editing": "",
  "battles.reasons": "",
  "rules.game": "duel",
  "rules.pane": "numbers",
  "rules.outcome": "battle",
  "rules.file": "",
  "events.collection": "",
  "events.matches": "",
  "events.latest": "",
  /** As JSON: a list of `key` and `header`. */
  "events.columns": "",
  "events.title": "",
  "events.format": "round-robin",
  "events.seeding": "draw",
  "events.seed": "0",
  "events.groups": "2",
  "events.advance": "2",
  /** Their names, with commas between. */
  "events.tie_breaks": "",
  "events.split": "2000",
  "balance.question": "counter",
  "balance.opponent": "",
  "balance.condition": "",
  /** These four hold names, with commas or spaces between. */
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
};

export type ViewKey = keyof typeof DEFAULTS;

export function chosen(key: ViewKey): string {
  return view.value[key] ?? DEFAULTS[key];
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

export function choose(choices: Partial<Record<ViewKey, string>>): void {
  update((work) => Object.assign(work.view, choices));
}
