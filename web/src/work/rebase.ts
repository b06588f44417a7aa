// Makes a change to work that has moved on since, and touches nothing else. Undo is this, backwards.

import type { Work } from "./format";
import { mergeText } from "./mergeText";
import { freeName } from "./names";

const TEXTS = ["text", "thread", "notes"];

type Item = { id?: string; name: string };

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Files go by their names, and characters by their ids. */
function isShelf(value: unknown): value is Item[] {
  return Array.isArray(value) && value.every((item) => isRecord(item) && "name" in item);
}

function keyOf(item: Item): string {
  return item.id ?? item.name;
}

/**
 * Does to `now` what turned `from` into `to`. Where something else has changed the same thing, that
 * is a clash, and as much as can be kept of both is.
 */
export function rebase(from: Work, to: Work, now: Work): { work: Work; hasClash: boolean } {
  let hasClash = false;

  function value(from: unknown, to: unknown, now: unknown, key: string): unknown {
    if (isSame(from, to) || isSame(now, to)) return now;
    if (isSame(from, now)) return to;
    // A list that was added to the format later is missing until its first item.
    const [before = [], after = []] = [from, to];
    if (isShelf(before) && isShelf(after) && isShelf(now)) return shelf(before, after, now);
    if (isRecord(from) && isRecord(to) && isRecord(now)) {
      const keys = Object.keys({ ...now, ...to });
      const entries = keys.map((key) => [key, value(from[key], to[key], now[key], key)]);
      return Object.fromEntries(entries.filter(([, kept]) => kept !== undefined));
    }
    const text = TEXTS.includes(key) ? mergeText(String(from), String(now), String(to)) : undefined;
    hasClash ||= text?.hasClash ?? true;
    return text?.text ?? to;
  }

  function shelf(from: Item[], to: Item[], now: Item[]): Item[] {
    const [was, wanted, is] = [from, to, now].map((items) => new Map(items.map((item) => [keyOf(item), item])));
    const items = now.flatMap((item) => {
      const [before, after] = [was.get(keyOf(item)), wanted.get(keyOf(item))];
      if (!before) return [item];
      if (after) return [value(before, after, item, "") as Item];
      if (isSame(before, item)) return [];
      hasClash = true;
      return [item];
    });
    to.forEach((item, place) => {
      const [before, present] = [was.get(keyOf(item)), is.get(keyOf(item))];
      if (before && !present && !isSame(before, item)) {
        hasClash = true;
        items.splice(place, 0, item);
      } else if (!before && !present) items.splice(place, 0, item);
      else if (!before && !item.id && !isSame(item, present)) items.push({ ...item, name: freeName(item.name, items) });
    });
    return items;
  }

  const work = value(from, to, now, "") as Work;
  return { work, hasClash };
}
