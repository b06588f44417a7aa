import { Delivery } from "../areas/workshop/Delivery";
import { useAnswer } from "../core/ask";
import { t } from "../lang";
import { download } from "../ui/files";
import { own, store, work } from "../work/current";
import type { BadLink } from "../work/link";
import { isSame } from "../work/rebase";
import type { Trouble } from "../work/store";
import { snapshot } from "../work/view";
import { adopt, badLink, leaveLink, parcel, resetLink } from "../work/visit";

const TROUBLES: Record<Trouble, () => string> = {
  full: () =>
    t(
      "This browser's storage is full, so your latest changes are not saved. Save all your work to a file, then delete something to make room.",
      "ブラウザーの保存領域がいっぱいで、最新の変更を保存できていません。ファイルに書き出してから、不要なものを削除してください。",
    ),
  refused: () =>
    t(
      "This browser refuses to store anything, so your work is not saved. Save all your work to a file, or make a link, before you close the page.",
      "ブラウザーが保存を許可していないため、作業内容は保存されません。閉じる前に、ファイルに書き出すかリンクを作ってください。",
    ),
  damaged: () =>
    t(
      "The work stored in this browser cannot be read. It has been left as it is, and new changes are not saved.",
      "このブラウザーに保存されたデータを読み取れません。データには手を付けていません。新しい変更は保存されません。",
    ),
  newer: () =>
    t(
      "The work stored in this browser is from a newer version of the page. It has been left as it is, and new changes are not saved.",
      "保存されたデータは、より新しい版のページで作られたものです。データには手を付けていません。新しい変更は保存されません。",
    ),
};

const BAD_LINKS: Record<BadLink, () => string> = {
  damaged: () =>
    t(
      "This link is damaged. It may have been cut short when it was copied.",
      "このリンクは壊れています。コピーの途中で切れた可能性があります。",
    ),
  oversized: () =>
    t(
      "This link is too large to open. Ask for the files instead.",
      "このリンクは大きすぎて開けません。ファイルで送ってもらってください。",
    ),
  newer: () =>
    t("This link was made by a newer version of the page.", "このリンクは、より新しい版のページで作られています。"),
};

export function Banners() {
  const trouble = store.value.trouble.value;
  const title = useAnswer("catalogue", work.value.inForce.duel, {}).value?.title;
  const isChanged = store.value !== own.store && !isSame(work.value, store.value.start);
  return (
    <>
      {trouble && (
        <div class="banner bad" role="alert">
          <p>{TROUBLES[trouble]()}</p>
          {(trouble === "damaged" || trouble === "newer") && (
            <>
              <button type="button" onClick={() => download("setsugekka-stored.json", store.value.stored ?? "")}>
                {t("Download it", "データを書き出す")}
              </button>
              <button type="button" onClick={() => store.value.setAside()}>
                {t("Set it aside and start again", "別の場所に退避してやり直す")}
              </button>
            </>
          )}
        </div>
      )}
      {badLink.value && (
        <div class="banner bad" role="alert">
          <p>
            {BAD_LINKS[badLink.value]()}{" "}
            {t("Your own work is shown, untouched.", "自分の作業内容をそのまま表示しています。")}
          </p>
          <button type="button" onClick={leaveLink}>
            {t("Close", "閉じる")}
          </button>
        </div>
      )}
      {parcel.value !== undefined && <Delivery parcel={parcel.value} />}
      {store.value !== own.store && (
        <div class="banner" role="status">
          <p>
            {title && <b>{title}　</b>}
            {t(
              "You are looking at a shared link. Changes here stay in this tab, and your own work is untouched.",
              "共有リンクの内容を表示しています。ここでの変更はこのタブだけのもので、自分の作業内容には影響しません。",
            )}
            {isChanged && <b>{t(" You have changed this copy.", "この写しには変更を加えてあります。")}</b>}
          </p>
          {isChanged && (
            <button type="button" onClick={resetLink}>
              {t("Reset to the link", "リンクの内容に戻す")}
            </button>
          )}
          <button type="button" onClick={() => adopt(snapshot())}>
            {t("Add to my work", "自分の作業に追加")}
          </button>
          <button type="button" onClick={leaveLink}>
            {t("Back to my work", "自分の作業に戻る")}
          </button>
        </div>
      )}
    </>
  );
}
