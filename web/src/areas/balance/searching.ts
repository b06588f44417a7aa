// Running a search: what it starts from, and the workers that help it.

import * as v from "valibot";
import type { Budget, Job, SpeltRun } from "../../core/protocol";
import { type Helpers, Task } from "../../core/task";
import { EVERY_FORMAT } from "../../ui/Save";
import { sheetOf } from "../../work/characters";
import { characters } from "../../work/current";
import { basisOf, Results } from "../../work/results";
import { snapshot } from "../../work/view";

export const KINDS = ["counter", "balance", "appraise", "sweep", "tune", "diff"] as const;
export type Search = (typeof KINDS)[number];

function forEach<T>(make: (kind: Search) => T): Record<Search, T> {
  return Object.fromEntries(KINDS.map((kind) => [kind, make(kind)])) as Record<Search, T>;
}

export const tasks = forEach(() => new Task());
export const results = forEach((kind) => new Results<Search>(kind));

/** No part of the work: losing it costs only time, so trouble with storage is passed over. */
const POOL_KEY = "setsugekka.pool";
const RUNS = 4;
/** What a search that was stopped during its independent runs gets, to put them together. */
const SECONDS_TO_WIND_UP = 1;

export function lastPool(): string[] {
  try {
    return v.parse(v.array(v.string()), JSON.parse(localStorage.getItem(POOL_KEY) ?? ""));
  } catch {
    return [];
  }
}

/** The usual budget over every build, starting from these. */
export function wholeGame(builds: string[]): Budget {
  return {
    narrowing: { condition: null, with: [], without: [], using: [] },
    seconds: null,
    starts: { builds, runs: [] },
  };
}

function keepPool(pool: string[]): void {
  try {
    localStorage.setItem(POOL_KEY, JSON.stringify(pool));
  } catch {}
}

/** Makes the independent runs side by side, and gives the budget that is left with them in it. */
async function withRuns(budget: Budget, workers: number, helpers: Helpers): Promise<Budget> {
  const started = performance.now();
  const runs: (SpeltRun | null)[] = [];
  const takeTurns = async (_: unknown, first: number) => {
    // A run of `null` says that a proof is within reach, and so that none is needed.
    for (let index = first; index < RUNS && !runs.includes(null) && !helpers.isStopping(); index += workers) {
      runs[index] = (await helpers.ask("run", { index, budget })).value ?? null;
    }
  };
  await Promise.all(Array.from({ length: workers }, takeTurns));
  const left = budget.seconds && Math.max(budget.seconds - (performance.now() - started) / 1000, SECONDS_TO_WIND_UP);
  return {
    ...budget,
    seconds: helpers.isStopping() ? SECONDS_TO_WIND_UP : left,
    starts: { builds: budget.starts.builds, runs: runs.filter((run) => run !== null) },
  };
}

export async function search(kind: Search, job: Job<Search>): Promise<void> {
  const [work, keep] = [snapshot(), results[kind].keeper()];
  const own = characters.peek().map(sheetOf);
  const builds = [...own.map(({ stats, techniques }) => `${stats.join("/")}:${techniques.join(",")}`), ...lastPool()];
  const budget = { ...job.budget, starts: { builds, runs: [] } };
  const workers = Math.min(RUNS, navigator.hardwareConcurrency);
  const prepared =
    kind === "balance" && workers > 1
      ? async (helpers: Helpers) => ({ budget: await withRuns(budget, workers, helpers) })
      : { ...job, budget };
  const { value } = await tasks[kind].run(kind, basisOf({ work }), prepared, EVERY_FORMAT);
  if (value) keep({ work, job, value });
  if (value?.pool.length) keepPool(value.pool);
}
