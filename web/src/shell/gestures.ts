// What fingers and keys do anywhere in the page.

import { redo, undo } from "../work/current";

const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };

/** A tap on a button, and where the button then was. */
interface Press {
  tap: MouseEvent;
  button: HTMLButtonElement;
  top: number;
}

function isQuicklyAfter({ tap: first }: Press, tap: MouseEvent): boolean {
  const distance = Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY);
  return tap.timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds && distance < DOUBLE_TAP.pixels;
}

/**
 * The second of two quick taps would land on whatever the first has moved under the finger.
 * It is dropped, or given to the first's button if that repeats.
 */
function guardDoubleTaps(): void {
  let last: Press | undefined;
  const heed = (tap: MouseEvent) => {
    // A key, or a label that passes its click on, has no place on the screen.
    if (tap.detail === 0) return;
    const repeats = last?.button.hasAttribute("data-repeats");
    const hasMoved = last?.button.getBoundingClientRect().top !== last?.top;
    if (last && isQuicklyAfter(last, tap) && (!repeats || hasMoved)) {
      tap.preventDefault();
      tap.stopPropagation();
      if (!repeats) return;
      last.tap = tap;
      last.button.click();
      return;
    }
    const button = tap.target instanceof Element && tap.target.closest("button");
    last = button ? { tap, button, top: button.getBoundingClientRect().top } : undefined;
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
  guardDoubleTaps();
  heedUndoKeys();
  addEventListener("click", keepFocusNear);
  // A file dropped beside its target would otherwise take the page's place.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
}
