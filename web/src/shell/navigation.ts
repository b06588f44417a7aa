// Back closes a dialog, or returns to the last screen, and leaves the page only after those.

import { effect } from "@preact/signals";
import { store } from "../work/current";
import { choose, chosen, type ViewKey } from "../work/view";

const PLACE: ViewKey[] = [
  "area",
  "battles.pane",
  "battles.editing",
  "rules.pane",
  "rules.making",
  "balance.question",
  "mahoujin.pane",
];

let closeDialog: (() => void) | undefined;
let shown = { store: store.peek(), hash: location.hash, place: "" };

/** The entry of a dialog that has been closed is used again, since it is no place to go back to. */
function step(isDialog: boolean): void {
  history[history.state?.isDialog ? "replaceState" : "pushState"]({ place: shown.place, isDialog }, "");
}

export function followHistory(): void {
  effect(() => {
    const place = JSON.stringify(Object.fromEntries(PLACE.map((key) => [key, chosen(key)])));
    const isArrival = shown.store !== store.value || !history.state;
    shown = { store: store.value, hash: location.hash, place };
    if (isArrival) history.replaceState({ place }, "");
    else if (history.state.place !== place) step(false);
  });
  addEventListener("popstate", ({ state }) => {
    if (location.hash !== shown.hash || !state) return;
    if (closeDialog) closeDialog();
    else if (state.place !== shown.place) choose(JSON.parse(state.place));
    else history.back();
  });
}

/** Gives what to call once the dialog has gone. */
export function closeOnBack(close: () => void): () => void {
  step(true);
  closeDialog = close;
  return () => {
    if (closeDialog === close) closeDialog = undefined;
  };
}
