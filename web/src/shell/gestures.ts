// What fingers and keys do anywhere in the page.

import { redo, undo } from "../work/current";

const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };

/** The second of two quick taps would land on whatever the first has moved under the finger. */
function ignoreDoubleTaps(): void {
  let first: MouseEvent | undefined;
  const heed = (tap: MouseEvent) => {
    // A key, or a label that passes its click on, has no place on the screen.
    if (tap.detail === 0) return;
    const isSecond =
      first &&
      tap.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds &&
      Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP.pixels;
    if (isSecond) {
      tap.preventDefault();
      tap.stopPropagation();
      return;
    }
    const isOnce = tap.target instanceof Element && tap.target.closest("button:not([data-repeats])");
    first = isOnce ? tap : undefined;
  };
  addEventListener("click", heed, true);
}

function heedUndoKeys(): void {
  // A text box outside the work has only the browser's own undo.
  const isOurs = ({ target }: Event) => !(target instanceof Element && target.closest("input, textarea, dialog"));
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.isComposing || !isOurs(event)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo)();
  });
  addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || !isOurs(event)) return;
    event.preventDefault();
    (event.inputType === "historyRedo" ? redo : undo)();
  });
}

/** When a pressed button goes away, the focus moves to what held it, and not to the top of the page. */
function keepFocusNear(event: Event): void {
  const holders = event.composedPath().filter((holder) => holder instanceof HTMLElement);
  requestAnimationFrame(() => {
    const holder = holders.find((holder) => holder.isConnected);
    if (!holder || holder === holders[0] || document.activeElement !== document.body) return;
    holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  });
}

export function heedGestures(): void {
  ignoreDoubleTaps();
  heedUndoKeys();
  addEventListener("click", keepFocusNear);
  // A file dropped beside its target would otherwise take the page's place.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
}
