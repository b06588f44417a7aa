// What the core is asked and what it answers.

import type { Job as AnyJob, Problem, Reply, Shown } from "./generated";

export type * from "./generated";

export type Kind = Reply["kind"];
type Jobs = { [Each in AnyJob as keyof Each]: Each[keyof Each] };
export type Job<K extends Kind> = Jobs[K];
export type Value<K extends Kind> = { [Each in Reply as Each["kind"]]: Each["value"] }[K];
export type Files = Shown["files"];
export type Answer<K extends Kind> =
  { value: Value<K>; problems?: undefined } | { value?: undefined; problems: Problem[] };

export interface Order {
  request: string;
  bytes?: Uint8Array;
  /** For a job that can be stopped, a blob URL that is revoked then. */
  stopToken?: string;
}

export interface Progress {
  done?: number;
  /** A first finding, while the job goes on. */
  finding?: { en: string; ja: string };
}

export type ToWorker = { module: WebAssembly.Module } | Order | "stop";
export type FromWorker = ({ alive: true } & Progress) | { answer: string } | { died: string };

export function failure(message: string): { problems: Problem[] } {
  return { problems: [{ is_error: true, message, help: [], remedy: null, place: null }] };
}
