import { effect, signal } from "@preact/signals";

export type Lang = "en" | "ja";

const KEY = "setsugekka.lang";

function preferred(): Lang {
  try {
    const chosen = localStorage.getItem(KEY);
    if (chosen === "en" || chosen === "ja") return chosen;
  } catch {
    // The store of work tells the user that storage is refused.
  }
  return navigator.language.toLowerCase().startsWith("ja") ? "ja" : "en";
}

export const lang = signal(preferred());

effect(() => {
  document.documentElement.lang = lang.value;
});

export function switchLanguage(): void {
  lang.value = lang.value === "ja" ? "en" : "ja";
  try {
    localStorage.setItem(KEY, lang.value);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export function t(en: string, ja: string): string {
  return lang.value === "ja" ? ja : en;
}
