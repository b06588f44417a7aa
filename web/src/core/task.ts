import { signal } from "@preact/signals";
import { t } from "../lang";
import { request, requester, type Under } from "./ask";
import { Engine } from "./engine";
import {
  type Answer,
  type Format,
  failure,
  type Job,
  type Kind,
  type Order,
  type Problem,
  type Progress,
} from "./protocol";

/** How long a job has to hand over its best so far, before its worker is ended. */
const GRACE_MILLISECONDS = 15_000;

interface Run extends Progress {
  stopToken: string;
  isStopping: boolean;
}

/** Other workers, for work that a job needs done before it. */
export interface Helpers {
  /** Each call takes a worker of its own. */
  ask<K extends Kind>(kind: K, job: Job<K>): Promise<Answer<K>>;
  isStopping(): boolean;
}

/** Long work on a worker of its own. It outlives the screen that started it. */
export class Task {
  readonly running = signal<Run | undefined>(undefined);
  /** Why the last run gave no result. */
  readonly problems = signal<Problem[] | undefined>(undefined);
  private engine = new Engine();
  private helpers = new Set<Engine>();

  /** Starts the worker and compiles the rules ahead of a run. */
  prepare(rules: string): void {
    if (!this.running.peek()) this.engine.send({ request: request("catalogue", rules, {}) });
  }

  /** Takes the place of any run that is under way. */
  async run<K extends Kind>(
    kind: K,
    rules: Under,
    job: Job<K> | ((helpers: Helpers) => Promise<Job<K>>),
    formats?: Format[],
  ): Promise<Answer<K>> {
    if (this.running.peek()) this.abandon();
    const engine = this.engine;
    const stopToken = URL.createObjectURL(new Blob());
    const isLatest = () => this.running.peek()?.stopToken === stopToken;
    this.problems.value = undefined;
    this.running.value = { stopToken, isStopping: false };
    const requestFor = requester(rules);
    // The job goes on from where its helpers left the bar.
    let helped = 0;
    const helpers: Helpers = {
      ask: (kind, job) =>
        this.help({ request: requestFor(kind, job), stopToken }, ({ done = 0 }) => {
          helped = Math.max(helped, done);
          if (isLatest()) this.amendRun({ done: helped });
        }),
      isStopping: () => !isLatest() || this.running.peek()?.isStopping === true,
    };
    const prepared = typeof job === "function" ? await job(helpers) : job;
    const answer = await engine.send<K>(
      { request: requestFor(kind, prepared, formats), stopToken },
      ({ done = 0, finding }) => {
        if (isLatest()) this.amendRun({ done: helped + (1 - helped) * done, finding });
      },
    );
    URL.revokeObjectURL(stopToken);
    engine.end(answer);
    if (isLatest()) {
      this.problems.value = answer.problems;
      this.running.value = undefined;
    }
    return answer;
  }

  stop(): void {
    const stopToken = this.running.peek()?.stopToken;
    if (stopToken === undefined) return;
    URL.revokeObjectURL(stopToken);
    for (const engine of [this.engine, ...this.helpers]) engine.askToStop();
    this.amendRun({ isStopping: true });
    setTimeout(() => this.running.peek()?.stopToken === stopToken && this.abandon(), GRACE_MILLISECONDS);
  }

  private async help<H extends Kind>(order: Order, onProgress: (progress: Progress) => void): Promise<Answer<H>> {
    const engine = new Engine();
    this.helpers.add(engine);
    const answer = await engine.send<H>(order, onProgress);
    engine.end(answer);
    this.helpers.delete(engine);
    return answer;
  }

  private amendRun(change: Partial<Run>): void {
    const run = this.running.peek();
    this.running.value = run && { ...run, ...change };
  }

  private abandon(): void {
    const stopped = failure(t("Stopped before there was a result.", "結果が出る前に中止しました。"));
    for (const engine of [this.engine, ...this.helpers]) engine.end(stopped);
    this.engine = new Engine();
  }
}
