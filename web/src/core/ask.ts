import { useEffect, useRef, useState } from "preact/hooks";
import { lang } from "../lang";
import { files } from "../work/current";
import { Engine } from "./engine";
import type { Answer, Format, Job, Kind, Problem, Value } from "./protocol";

/** For what is answered between keystrokes. Long work has a Task. */
const quick = new Engine();

/** `rules` names the rules to work under, or the file to work on. */
export function request<K extends Kind>(kind: K, rules: string, job: Job<K>, formats: Format[] = []): string {
  return requester(rules)(kind, job, formats);
}

/** For several requests under the rules and the language as they are now. */
export function requester(rules: string) {
  const basis = { lang: lang.peek(), files: files.peek(), rules };
  return <K extends Kind>(kind: K, job: Job<K>, formats: Format[] = []) =>
    JSON.stringify({ ...basis, formats, job: { [kind]: job } });
}

export function ask<K extends Kind>(kind: K, rules: string, job: Job<K>, formats?: Format[]): Promise<Answer<K>> {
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
export function useAnswer<K extends Kind>(kind: K, rules: string, job: Job<K> | undefined): Live<K> {
  const question = [files.value, lang.value, rules, JSON.stringify(job)];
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
