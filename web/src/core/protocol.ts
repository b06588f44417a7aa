// What the core is asked and what it answers. src/page has the other side.

export type TextFile = { name: string; text: string };

export interface Sheet {
  name: string;
  player?: string;
  stats: number[];
  techniques: string[];
  /** Its owner's name for each technique, where that is not empty. */
  own_names?: string[];
  notes: string;
}

export interface Place {
  file: string;
  line: number;
  quote: string;
}

export interface Problem {
  is_error: boolean;
  message: string;
  help: string[];
  place: Place | null;
}

export type Format = "html" | "txt" | "md" | "csv" | "json";
export type Files = [Format, string][];

export interface Shown {
  title: string;
  provenance: string;
  /** Escaped by the core's templates. */
  html: string;
  files: Files;
}

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Finding {
  range: Range;
  is_error: boolean;
  message: string;
  fixes: [title: string, edit: { range: Range; newText: string }][];
}

export interface Checked {
  findings: { problems: Finding[]; tests: { range: Range; passed: boolean | null; summary: string }[] };
  highlights: [Range, kind: string, isDeclaration: boolean][];
}

export interface Tested {
  shown: Shown;
  count: number;
  failed: number;
  unproved: number;
  /** The battle of each counterexample. */
  replays: { title: string; battle: string }[];
}

export interface Completion {
  label: string;
  text: string;
  filter: string;
  kind: "keyword" | "field" | "name" | "function" | "file" | "snippet";
  detail: string;
  documentation: string;
}

export interface KnobName {
  owner: string | null;
  member: string;
  japanese: string | null;
}

export interface Knob {
  name: KnobName;
  label: string;
  value: string;
  is_amended: boolean;
  /** A step down and a step up, unless the value is a formula. */
  neighbours: [string, string] | null;
  step: string | null;
}

export interface Article {
  name: string;
  label: string;
  facts: { key: string; label: string; text: string }[];
  knobs: Knob[];
}

export interface Catalogue {
  game: "duel" | "combat";
  fingerprint: string;
  warnings: Problem[];
  general: Knob[];
  stats: { label: string; min: number; max: number }[];
  schools: string[];
  /** In combat, the 絶技. */
  techniques: (Article & { school?: number; size?: number })[];
  others: Article[];
}

export interface Appraisal {
  points_left: number;
  slots: number;
  slots_used: number;
  life: number | null;

  /** For each technique in the catalogue, whether a copy may be added. */
  fits: boolean[];
  problems: Problem[];
}

export interface Entries {
  sheets: Sheet[];
  texts: TextFile[];
  columns: ColumnChoice[];
  keeps_latest: boolean;
}

/** An empty header means that no column holds the key. */
export interface ColumnChoice {
  key: string;
  header: string;
}

export type Seeding = "draw" | "order" | "round-robin";
export type TieBreak = "head-to-head" | "sonneborn-berger" | "life";

export interface Plan {
  stages: "round-robin" | "knockout" | { groups: { count: number; advance: number } };
  seeding: Seeding;
  tie_breaks: TieBreak[];
  seed: number;
  title: string;
  lists_matches: boolean;
  /** The length of a post, if the text is wanted as posts. */
  split: number | null;
}

export interface Reading {
  entrants: { sheet: Sheet; place: Place | null }[];
  rejected: { name: string | null; problems: Problem[] }[];
  /** The first few thousand. */
  passed_over: { place: Place | null; why: string; text: string }[];
  passed_over_count: number;
  has_unused_cells: boolean;
  headings: string[];
  stats: [name: string, label: string][];
  warnings: Problem[];
}

export interface Fight {
  /** The replay's JSON. */
  battle: string;
  verdict: string;
  brief: string[];
  files: Files;
}

export interface Budget {
  narrowing: { condition: string | null; with: string[]; without: string[] };
  seconds: number | null;
  starts?: { builds: string[]; runs?: IndependentRun[] };
}

/** Only the core reads one. */
export type IndependentRun = object;

/** With the strong builds that were found. */
export type Searched = Shown & { pool: string[] };

export interface Wishes {
  targets: { min_share: number; max_share: number; knockout_rise: number; draw_rise: number };
  vary: string[];
  keep: string[];
}

export interface Amendment {
  knob: KnobName;
  value: string | null;
}

export interface Player {
  name: string;
  total: number;
  left: number;
  owed: number;
  dead: boolean;
  absent: boolean;
  named: { name: string; stopped: boolean }[];
}

export interface PlayedScene {
  log: string[];
  characters: Player[];
  npcs: { name: string; total: number; left: number[]; absent: boolean[] }[];
  /** How each group of NPCs stands, in words. */
  groups: string[];
  round: number | null;
  /** The newest exchange and who has what left, for a chat. */
  last: string;
  /** Play stopped at the first error among them. */
  problems: Problem[];
  files: Files;
}

type Nothing = Record<string, never>;

interface Jobs {
  decode: [{ name: string }, string];
  unpack: [{ name: string }, (TextFile & { is_hidden: boolean })[]];
  check: [Nothing, Checked];
  complete: [{ at: Position }, [Range, Completion[]] | null];
  hover: [{ at: Position }, [Range, string[]] | null];
  format: [Nothing, string | null];
  translate: [{ bundled: TextFile }, string];
  amend: [Amendment, string];
  use: [{ pack: string; is_used: boolean }, string];
  uses: [Nothing, string[]];
  catalogue: [Nothing, Catalogue];
  rulebook: [Nothing, Shown];
  test: [{ seconds: number }, Tested];
  appraise: [{ sheets: Sheet[] }, Appraisal[]];
  blank: [Nothing, Sheet];
  read: [{ entries: Entries }, Reading];
  write: [{ sheets: Sheet[] }, string];
  tidy: [{ entries: Entries; as_csv: boolean }, string];
  fight: [{ fighters: [Sheet, Sheet]; with_reasons: boolean }, Fight];
  tournament: [{ entries: Entries; plan: Plan }, { shown: Shown; entrants: Sheet[]; posts: string[] }];
  counter: [{ opponents: Sheet[]; budget: Budget }, Shown];
  run: [{ index: number; budget: Budget }, IndependentRun | null];
  balance: [{ budget: Budget }, Searched];
  sweep: [{ range: string; budget: Budget }, Searched];
  tune: [{ wishes: Wishes; budget: Budget }, Searched & { changes: Amendment[] }];
  diff: [{ old: string; entrants: Sheet[] | null; budget: Budget }, Shown];
  exchange: [
    { terms: [string, string][]; seed: number | null },
    { shown: Shown; grade: string | null; damage: number | null; mean: number | null },
  ];
  scene: [{ scene: TextFile }, PlayedScene];
}

export type Kind = keyof Jobs;
export type Job<K extends Kind> = Jobs[K][0];
export type Value<K extends Kind> = Jobs[K][1];
export type Answer<K extends Kind> =
  { value: Value<K>; problems?: undefined } | { value?: undefined; problems: Problem[] };

export interface Order {
  request: string;
  bytes?: Uint8Array;
  /** For a job that can be stopped, a blob URL that is revoked then. */
  stopToken?: string;
}

export type ToWorker = { module: WebAssembly.Module } | Order | "stop";
export type FromWorker = { alive: true; done?: number } | { answer: string } | { died: string };

export function failure(message: string): { problems: Problem[] } {
  return { problems: [{ is_error: true, message, help: [], place: null }] };
}
