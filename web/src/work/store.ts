import { signal } from "@preact/signals";
import { parseWork, type Unreadable, type Work } from "./format";
import { freshId } from "./names";
import { rebase } from "./rebase";

export type Trouble = Unreadable | "full" | "refused";

/** How many saved edits a tab could make again, and how long storage remembers a tab. */
const EDITS_KEPT = 100;
const REMEMBERED_MILLISECONDS = 30 * 86_400_000;

/**
 * Work that is saved at every edit.
 *
 * Storage has no lock, so two tabs can each save over the other. What is saved therefore says how
 * far each tab's edits are in it, and a tab that finds some of its own missing makes them again.
 */
export class Store {
  readonly work;
  readonly trouble = signal<Trouble | undefined>(undefined);
  /** The text that storage last held. */
  stored: string | null = null;
  hasUnsavedEdits = false;
  private tab = freshId();
  private edits: { time: number; before: Work; after: Work }[] = [];
  /** By tab, the time of its last edit that the work includes. */
  private saves: Record<string, number> = {};

  /** `storage` is a function because even naming a storage throws where it is refused. */
  constructor(
    private storage: () => Pick<Storage, "getItem" | "setItem">,
    readonly key: string,
    readonly start: Work,
  ) {
    this.work = signal(start);
    this.catchUp();
  }

  /** The work, with all that other tabs have saved. */
  latest(): Work {
    this.catchUp();
    return this.work.peek();
  }

  /** `after` is made from `latest()`. */
  commit(after: Work): void {
    const time = Math.max(Date.now(), (this.edits.at(-1)?.time ?? 0) + 1);
    this.edits.push({ time, before: this.work.peek(), after });
    this.work.value = after;
    this.save();
  }

  /** So that the starting work, once it has been looked at, no longer follows the language. */
  saveIfNew(): void {
    this.catchUp();
    if (this.stored === null && !this.trouble.peek()) this.save();
  }

  /** Moves what cannot be read to another key, so that saving can go on. */
  setAside(): void {
    try {
      this.storage().setItem(`${this.key}.unreadable.${Date.now()}`, this.stored ?? "");
    } catch {
      return;
    }
    this.trouble.value = undefined;
    this.save();
  }

  catchUp(): void {
    let text: string | null;
    try {
      text = this.storage().getItem(this.key);
    } catch {
      this.trouble.value = "refused";
      return;
    }
    if (text === this.stored || text === null) return;
    this.stored = text;
    const parsed = parseWork(text);
    if (typeof parsed === "string") {
      this.trouble.value = parsed;
      return;
    }
    if (this.trouble.peek() !== "full") this.trouble.value = undefined;
    const { saves = {}, ...saved } = parsed;
    this.saves = saves;
    const since = saves[this.tab] ?? Date.now() - REMEMBERED_MILLISECONDS;
    const missing = this.edits.filter(({ time }) => time > since);
    this.work.value = missing.reduce<Work>((work, { before, after }) => rebase(before, after, work).work, saved);
    if (missing.length > 0) this.save();
  }

  private save(): void {
    this.hasUnsavedEdits = this.edits.length > 0;
    const trouble = this.trouble.peek();
    if (trouble === "damaged" || trouble === "newer") return;
    const tabs = Object.entries({ ...this.saves, [this.tab]: this.edits.at(-1)?.time ?? 0 });
    const saves = Object.fromEntries(tabs.filter(([, time]) => time > Date.now() - REMEMBERED_MILLISECONDS));
    const text = JSON.stringify({ ...this.work.peek(), saves });
    try {
      this.storage().setItem(this.key, text);
    } catch (error) {
      this.trouble.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
      return;
    }
    this.stored = text;
    this.edits = this.edits.slice(-EDITS_KEPT);
    this.hasUnsavedEdits = false;
    this.trouble.value = undefined;
  }
}
