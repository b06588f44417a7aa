import { useState } from "preact/hooks";
import type { PlayedEvent } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Dialog } from "../../ui/Dialog";
import { drawEvent } from "./drawing";

/** Shown as well as offered, since the browser in a chat app may drop a download but can save a picture. */
export function Picture({ event, title }: { event: PlayedEvent; title: string }) {
  const [picture, setPicture] = useState<string>();
  return (
    <>
      <Action onPress={() => setPicture(drawEvent(event, title))}>{t("Make a picture", "画像にする")}</Action>
      {picture && (
        <Dialog title={t("A picture to post", "投稿用の画像")} onClose={() => setPicture(undefined)}>
          <p>
            <a href={picture} download="results.png">
              {t("Save the picture", "画像を保存")}
            </a>
            <span class="quiet">{t(", or press and hold it.", "（画像の長押しでも保存できます）")}</span>
          </p>
          <img class="picture" src={picture} alt={title} />
        </Dialog>
      )}
    </>
  );
}
