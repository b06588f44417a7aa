// A result is a record of what was asked and what came back. It is shown, saved, shared and replayed
// from that record alone.

import { type Signal, signal } from "@preact/signals";
import { createStore, get, set } from "idb-keyval";
import type { Basis } from "../core/ask";
import type { Job, Kind, Value } from "../core/protocol";
import { own, store } from "./current";
import type { Work } from "./format";

export interface Result<K extends Kind> {
  /** The work and the view when it was asked for. */
  work: Work;
  job: Job<K>;
  value: Value<K>;
}

/** Not local storage, where a large result would take the room that the work needs. */
const database = () => createStore("setsugekka", "results-1");

export function basisOf({ work }: { work: Work }): Basis {
  return { files: work.files, rules: work.inForce.duel };
}

/** The last two results of one question, for the user's own work and for each link. */
export class Results<K extends Kind> {
  private byStore = new Map<string, Signal<Result<K>[]>>();

  constructor(private question: string) {}

  /** The newest first. */
  all(): Result<K>[] {
    return this.of(store.value.key).value;
  }

  /** Gives what keeps a result for the work that is on show now, whichever is by then. */
  keeper(): (result: Result<K>) => void {
    const { key } = store.peek();
    return (result) => {
      const results = this.of(key);
      results.value = [
        result,
        ...results
          .peek()
          .filter((other) => other !== result)
          .slice(0, 1),
      ];
      // Without storage it still lasts as long as the page.
      Promise.resolve()
        .then(() => set(this.slot(key), { key, results: results.peek() }, database()))
        .catch(() => {});
    };
  }

  /** All links share one, so that they do not pile up. */
  private slot(key: string): string {
    return `${key === own.store.key ? "own" : "link"}.${this.question}`;
  }

  private of(key: string): Signal<Result<K>[]> {
    const known = this.byStore.get(key);
    if (known) return known;
    const results = signal<Result<K>[]>([]);
    this.byStore.set(key, results);
    const load = async () => {
      const saved = await get<{ key: string; results: Result<K>[] }>(this.slot(key), database());
      if (saved?.key === key && results.peek().length === 0) results.value = saved.results;
    };
    load().catch(() => {});
    return results;
  }
}
