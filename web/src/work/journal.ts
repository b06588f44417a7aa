import { signal } from "@preact/signals";
import { produce } from "immer";
import type { Work } from "./format";
import { isSame, rebase } from "./rebase";
import type { Store } from "./store";

export type Change = (work: Work) => void;

export interface Operation {
  /** What was done, in the user's words. */
  label: string;
  before: Work;
  after: Work;
}

const MOST_OPERATIONS = 200;
/** Typing is one operation until it pauses for this long. */
const PAUSE_MILLISECONDS = 1500;

/** What this tab has done to a store's work, for Undo and Redo. */
export class Journal {
  readonly done = signal<Operation[]>([]);
  /** Each is the undoing of an operation, so that Redo undoes it in turn. */
  readonly undone = signal<Operation[]>([]);
  private typedAt = Number.NEGATIVE_INFINITY;

  constructor(readonly store: Store) {}

  /** Gives nothing if it changes nothing. */
  perform(label: string, change: Change, isTyping = false): Operation | undefined {
    const before = this.store.latest();
    const after = produce(before, (draft) => void change(draft));
    if (after === before) return undefined;
    const done = this.done.peek().slice(1 - MOST_OPERATIONS);
    const last = done.at(-1);
    const isPrompt = isTyping && performance.now() - this.typedAt < PAUSE_MILLISECONDS;
    const continued = isPrompt && last?.label === label && last.after === before ? done.pop() : undefined;
    const operation = { label, before: continued?.before ?? before, after };
    this.typedAt = isTyping ? performance.now() : Number.NEGATIVE_INFINITY;
    this.done.value = [...done, operation];
    this.undone.value = [];
    this.store.commit(after);
    return operation;
  }

  /** Changes nothing, and gives false, if something else has since changed the same thing. */
  undo(operation: Operation): boolean {
    return this.reverse(operation, this.done, this.undone);
  }

  redo(operation: Operation): boolean {
    return this.reverse(operation, this.undone, this.done);
  }

  private reverse(operation: Operation, from: Journal["done"], to: Journal["done"]): boolean {
    const before = this.store.latest();
    const { work: after, hasClash } = rebase(operation.after, operation.before, before);
    from.value = from.peek().filter((other) => other !== operation);
    this.typedAt = Number.NEGATIVE_INFINITY;
    if (hasClash) return false;
    to.value = [...to.peek(), { label: operation.label, before, after }];
    if (!isSame(before, after)) this.store.commit(after);
    return true;
  }
}
