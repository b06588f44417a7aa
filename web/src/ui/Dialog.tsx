import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../lang";
import { closeOnBack } from "../shell/navigation";
import { Notices } from "./Notices";

export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return closeOnBack(() => dialog.current?.close());
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="row heading">
        <h2 class="grow">{title}</h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          {t("Close", "閉じる")}
        </button>
      </div>
      {children}
      <Notices />
    </dialog>
  );
}
