// Work from elsewhere. A link opens in a store of its own, which lasts as long as the tab.

import { signal } from "@preact/signals";
import { t } from "../lang";
import { notify } from "../shell/notices";
import { journal, offerUndo, own, store, update } from "./current";
import { parseWork, type Work } from "./format";
import { Journal } from "./journal";
import { type BadLink, fromFragment } from "./link";
import { merge } from "./merge";
import { freshId } from "./names";
import { withPacksRestored } from "./packs";
import { Store } from "./store";
import { show, snapshot, viewWhere } from "./view";

export const badLink = signal<BadLink | undefined>(undefined);
/** A technique that a link has brought, as rules text. */
export const parcel = signal<string | undefined>(undefined);

export async function followLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  const read = fragment ? await fromFragment(fragment) : undefined;
  const work = typeof read === "object" && "work" in read ? await withPacksRestored(read.work) : null;
  if (fragment !== location.hash.slice(1)) return;
  const linked = work === null ? read : work ? { work } : "newer";
  const contents = typeof linked === "object" ? linked : undefined;
  badLink.value = typeof linked === "string" ? linked : undefined;
  parcel.value = contents && "parcel" in contents ? contents.parcel : undefined;
  journal.value =
    contents && "work" in contents
      ? new Journal(new Store(() => sessionStorage, `setsugekka.link.${fragment}`, contents.work))
      : own;
}

addEventListener("hashchange", followLink);

export function leaveLink(): void {
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  badLink.value = undefined;
  parcel.value = undefined;
  journal.value = own;
}

export function resetLink(): void {
  const { start } = store.peek();
  update(t("resetting the link's copy", "リンクの内容のリセット"), (work) => Object.assign(work, start));
  show(start.view);
}

/** Replaces nothing, and is one operation. */
export function adopt(guest: Work): void {
  leaveLink();
  const ownView = snapshot().view;
  let view = guest.view;
  const adoption = update(t("adding to my work", "自分の作業への追加"), (work) => {
    view = merge(work, guest, `${freshId()}-`);
  });
  const isOwn = (key: string) => /^(exchange\.|draft\.|battles\.is_introduced)/.test(key);
  show({ ...view, "link.is_played": "", "link.kind": "", ...viewWhere(ownView, isOwn) });
  offerUndo(
    t(
      "Added, with its rules in force. All your own work is still there.",
      "追加して、そのルールに切り替えました。元の作業内容はすべて残っています。",
    ),
    adoption,
  );
}

/** Reads what "Save all my work" wrote. */
export function restore(json: string): void {
  const saved = parseWork(json);
  if (saved === "newer")
    notify(t("That was saved by a newer version of the page.", "より新しい版のページで保存されたデータです。"));
  else if (saved === "damaged")
    notify(t("That is not saved work, or it has been cut short.", "保存した作業内容ではないか、途中で切れています。"));
  else adopt(saved);
}
