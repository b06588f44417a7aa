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
import { Store } from "./store";
import { show, snapshot, viewWhere } from "./view";

export const badLink = signal<BadLink | undefined>(undefined);

export async function followLink(): Promise<void> {
  const fragment = location.hash.slice(1);
  const work = fragment ? await fromFragment(fragment) : undefined;
  badLink.value = typeof work === "string" ? work : undefined;
  journal.value =
    typeof work === "object" ? new Journal(new Store(() => sessionStorage, `setsugekka.link.${fragment}`, work)) : own;
}

addEventListener("hashchange", followLink);

export function leaveLink(): void {
  if (location.hash) history.pushState(null, "", location.pathname + location.search);
  badLink.value = undefined;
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
  const isOwn = (key: string) => /^(exchange|draft)\./.test(key);
  show({ ...view, "link.is_played": "", ...viewWhere(ownView, isOwn) });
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
