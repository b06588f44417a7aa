// What the core calls while it works, in the worker.
//
// A busy worker hears no messages, and shared memory needs headers that a static page lacks. So
// Stop reaches it in one of two ways. From a host, it polls a blob URL that the page revokes. From
// disk it may not read that URL, but a browser that can suspend WebAssembly lets it pause to listen.

import type { FromWorker, Order, Progress } from "./protocol";

const POLL_MILLISECONDS = 100;

interface Suspension {
  Suspending?: new (wait: () => Promise<void>) => object;
  promising?(exported: () => void): () => Promise<void>;
}
const { Suspending, promising } = WebAssembly as Suspension;

let job: { order: Order; stopsBy?: "stopToken" | "pause"; isStopped: boolean; polledAt: number } & Progress;

export function tell(message: FromWorker): void {
  postMessage(message);
}

function isHeld(stopToken = ""): boolean {
  try {
    const poll = new XMLHttpRequest();
    poll.open("GET", stopToken, false);
    poll.send();
    return poll.status === 200;
  } catch {
    return false;
  }
}

export async function obey(order: Order, serve: () => void): Promise<void> {
  job = { order, isStopped: false, polledAt: performance.now() };
  tell({ alive: true });
  if (order.stopToken && location.origin.startsWith("http") && isHeld(order.stopToken)) job.stopsBy = "stopToken";
  else if (order.stopToken && promising) job.stopsBy = "pause";
  await (job.stopsBy === "pause" && promising ? promising(serve) : serve)();
}

export function stop(): void {
  if (job) job.isStopped = true;
}

export const request = () => job.order.request;
export const bytes = () => job.order.bytes ?? new Uint8Array();
export const reply = (answer: string) => tell({ answer });
export const milliseconds = () => performance.now();
export const isStopped = () => job.isStopped;

export function progress(done: number): void {
  job.done = done;
}

export function finding(en: string, ja: string): void {
  job.finding = { en, ja };
}

export function wantsPause(): boolean {
  if (performance.now() - job.polledAt < POLL_MILLISECONDS) return false;
  job.polledAt = performance.now();
  tell({ alive: true, done: job.done, finding: job.finding });
  job.isStopped ||= job.stopsBy === "stopToken" && !isHeld(job.order.stopToken);
  return job.stopsBy === "pause";
}

export const pause = Suspending ? new Suspending(() => new Promise((resume) => setTimeout(resume))) : () => {};
