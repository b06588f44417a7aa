// The work on show: the user's own, or that of a link.

import { computed, signal } from "@preact/signals";
import { notify } from "../shell/notices";
import { starter } from "./starter";
import { type Change, Store } from "./store";

export const own = new Store(() => localStorage, "setsugekka.work", starter());
export const store = signal(own);

const work = computed(() => store.value.work.value);
export const files = computed(() => work.value.files);
export const inForce = computed(() => work.value.inForce);
export const characters = computed(() => work.value.characters);
export const event = computed(() => work.value.event);
export const scenes = computed(() => work.value.scenes);
export const view = computed(() => work.value.view);

export function update(change: Change): void {
  store.peek().update(change);
}

/** The undoing goes to the work that was changed, even if a link is on show by then. */
export function offerUndo(text: string, undo: Change): void {
  const changed = store.peek();
  notify(text, () => changed.update(undo));
}
