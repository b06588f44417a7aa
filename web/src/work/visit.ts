// A link opens in a store of its own, which lasts as long as the tab.

import { signal } from "@preact/signals";
import { t } from "../lang";
import { offerUndo, own, store } from "./current";
import { type BadLink, fromFragment } from "./link";
import { merge } from "./merge";
import { freshId } from "./names";
import { Store } from "./store";

export const badLink = signal<BadLink | undefined>(undefined);

export async function followLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  const work = fragment ? await fromFragment(fragment) : undefined;
  badLink.value = typeof work === "string" ? work : undefined;
  store.value = typeof work === "object" ? new Store(() => sessionStorage, `setsugekka.link.${fragment}`, work) : own;
}

addEventListener("hashchange", followLink);

export function leaveLink(): void {
  history.pushState(null, "", location.pathname + location.search);
  badLink.value = undefined;
  store.value = own;
}

export function adoptLink(): void {
  const guest = store.peek().work.peek();
  const idPrefix = `${freshId()}-`;
  const before = own.work.peek().inForce;
  own.update((work) => merge(work, guest, idPrefix));
  leaveLink();
  const { duel, combat } = own.work.peek().inForce;
  if (duel === before.duel && combat === before.combat) return;
  const text = t(
    `The link's rules, ${duel}, are now in force. Your own files are still there.`,
    `リンクのルール（${duel}）に切り替えました。自分のファイルはそのまま残っています。`,
  );
  offerUndo(text, (work) => Object.assign(work.inForce, before));
}
