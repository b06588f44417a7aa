import { useEffect, useRef, useState } from "preact/hooks";
import { lang } from "../lang";
import { files } from "../work/current";
import { Engine } from "./engine";
import type { Answer, Format, Job, Kind, Problem, TextFile, Value } from "./protocol";

/** For what is answered between keystrokes. Long work has a Task. */
const quick = new Engine();

/** `rules` names the rules to work under, or the file to work on. */
export interface Basis {
  files: TextFile[];
  rules: string;
}

/** A name alone is one of the files as they are now. */
export type Under = Basis | string;

export function request<K extends Kind>(kind: K, rules: Under, job: Job<K>, formats: Format[] = []): string {
  return requester(rules)(kind, job, formats);
}

/** For several requests under the rules and the language as they are now. */
export function requester(rules: Under) {
  const basis = { lang: lang.peek(), ...(typeof rules === "string" ? { files: files.peek(), rules } : rules) };
  return <K extends Kind>(kind: K, job: Job<K>, formats: Format[] = []) =>
    JSON.stringify({ ...basis, formats, job: { [kind]: job } });
}

export function ask<K extends Kind>(kind: K, rules: Under, job: Job<K>, formats?: Format[]): Promise<Answer<K>> {
  return quick.send({ request: request(kind, rules, job, formats) });
}

export function askOfBytes<K extends "decode" | "unpack">(
  kind: K,
  name: string,
  bytes: Uint8Array,
): Promise<Answer<K>> {
  return quick.send({ request: request(kind, "", { name }), bytes });
}

export interface Live<K extends Kind> {
  /** The last good value, which stays while there are problems. */
  value?: Value<K>;
  problems?: Problem[];
  /** Whether it answers the question as it now stands. */
  isCurrent: boolean;
}

/** Asks again whenever the question, the rules or the language change, with one order out at a time. */
export function useAnswer<K extends Kind>(kind: K, rules: Under, job: Job<K> | undefined): Live<K> {
  const basis = typeof rules === "string" ? { files: files.value, rules } : rules;
  const question = [basis.files, lang.value, basis.rules, JSON.stringify(job)];
  const [state, setState] = useState<Omit<Live<K>, "isCurrent"> & { question: unknown[] }>({ question: [] });
  const isAsking = useRef(false);
  const isCurrent = question.every((part, index) => part === state.question[index]);
  useEffect(() => {
    if (isCurrent || isAsking.current || job === undefined) return;
    isAsking.current = true;
    ask(kind, rules, job).then(({ value, problems }) => {
      isAsking.current = false;
      setState((last) => ({ question, problems, value: problems ? last.value : value }));
    });
  });
  return job === undefined ? { isCurrent: false } : { value: state.value, problems: state.problems, isCurrent };
}
