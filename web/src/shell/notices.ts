import { signal } from "@preact/signals";

const FADE_MILLISECONDS = 8000;

export interface Notice {
  text: string;
  undo?: () => void;
}

export const notices = signal<Notice[]>([]);

/** One that can be undone stays until it is dismissed. */
export function notify(text: string, undo?: () => void): void {
  const notice = { text, undo };
  notices.value = [...notices.peek().filter((other) => other.undo || other.text !== text), notice];
  if (!undo) setTimeout(() => dismiss(notice), FADE_MILLISECONDS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}
