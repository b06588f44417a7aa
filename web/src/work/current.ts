// The work on show: the user's own, or that of a link.

import { computed, signal } from "@preact/signals";
import { t } from "../lang";
import { notify, type Offer } from "../shell/notices";
import { type Change, Journal, type Operation } from "./journal";
import { starter } from "./starter";
import { Store } from "./store";

export const own = new Journal(new Store(() => localStorage, "setsugekka.work", starter()));
export const journal = signal(own);
export const store = computed(() => journal.value.store);

export const work = computed(() => store.value.work.value);
export const files = computed(() => work.value.files);
export const inForce = computed(() => work.value.inForce);
export const characters = computed(() => work.value.characters);
export const event = computed(() => work.value.event);
export const scenes = computed(() => work.value.scenes);

addEventListener("storage", () => own.store.catchUp());
addEventListener("pageshow", () => own.store.catchUp());
addEventListener("beforeunload", (event) => {
  if (own.store.hasUnsavedEdits || store.peek().hasUnsavedEdits) event.preventDefault();
});

/** `label` names the operation when it is undone. */
export function update(label: string, change: Change, isTyping = false): Operation | undefined {
  return journal.peek().perform(label, change, isTyping);
}

function reverse(changed: Journal, way: "undo" | "redo", operation: Operation | undefined): void {
  if (!operation) return;
  const { label } = operation;
  const texts = {
    undo: t(`Undone: ${label}`, `元に戻しました：${label}`),
    redo: t(`Redone: ${label}`, `やり直しました：${label}`),
  };
  const clash = t(
    `That has been changed again since, so it stays as it is: ${label}`,
    `そのあとで同じところが変更されているため、そのままにしました：${label}`,
  );
  notify(changed[way](operation) ? texts[way] : clash, { topic: "undo" });
}

export function undo(): void {
  reverse(journal.peek(), "undo", journal.peek().done.peek().at(-1));
}

export function redo(): void {
  reverse(journal.peek(), "redo", journal.peek().undone.peek().at(-1));
}

/** The undoing goes to the work that was changed, even if a link is on show by then. */
export function offerUndo(text: string, operation: Operation | undefined, ...others: Offer[]): void {
  const changed = journal.peek();
  if (!operation) return;
  notify(text, {
    offers: [...others, [t("Undo", "元に戻す"), () => reverse(changed, "undo", operation)]],
    applies: () => changed.done.value.includes(operation),
  });
}
