import { signal } from "@preact/signals";
import { produce } from "immer";
import { parseWork, type Unreadable, type Work } from "./format";

export type Change = (work: Work) => void;
export type Trouble = Unreadable | "full" | "refused";

/** Work that is saved at every change, on top of whatever another tab has saved meanwhile. */
export class Store {
  readonly work;
  readonly trouble = signal<Trouble | undefined>(undefined);
  /** The text that storage last held. */
  stored: string | null = null;
  private unsaved: Change[] = [];
  /** A change of view alone is not worth a warning on leaving. */
  private hasUnsavedWork = false;

  /** `storage` is a function because even naming a storage throws where it is refused. */
  constructor(
    private storage: () => Storage,
    private key: string,
    start: Work,
  ) {
    this.work = signal(start);
    this.catchUp(false);
    addEventListener("storage", () => this.catchUp(true));
    addEventListener("beforeunload", (event) => this.trouble.peek() && this.hasUnsavedWork && event.preventDefault());
  }

  update(change: Change): void {
    this.catchUp(true);
    const before = this.work.peek();
    const after = applied(before, change);
    if (after === before) return;
    this.hasUnsavedWork ||= Object.keys(after).some((key) => key !== "view" && after[key] !== before[key]);
    this.unsaved.push(change);
    this.work.value = after;
    this.save();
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

  private catchUp(keepsView: boolean): void {
    let text: string | null;
    try {
      text = this.storage().getItem(this.key);
    } catch {
      this.trouble.value = "refused";
      return;
    }
    if (text === this.stored || text === null) return;
    this.stored = text;
    const saved = parseWork(text);
    if (typeof saved === "string") {
      this.trouble.value = saved;
      return;
    }
    if (this.trouble.peek() !== "full") this.trouble.value = undefined;
    const { view } = keepsView ? this.work.peek() : saved;
    this.work.value = this.unsaved.reduce(applied, { ...saved, view });
  }

  private save(): void {
    const trouble = this.trouble.peek();
    if (trouble === "damaged" || trouble === "newer") return;
    const text = JSON.stringify(this.work.peek());
    try {
      this.storage().setItem(this.key, text);
    } catch (error) {
      this.trouble.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
      return;
    }
    this.stored = text;
    this.unsaved = [];
    this.hasUnsavedWork = false;
    this.trouble.value = undefined;
  }
}

function applied(work: Work, change: Change): Work {
  return produce(work, (draft) => void change(draft));
}
