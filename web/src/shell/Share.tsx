import { useEffect, useState } from "preact/hooks";
import { t } from "../lang";
import { Dialog } from "../ui/Dialog";
import { CopyButton } from "../ui/Save";
import { toLink } from "../work/link";
import { restore } from "../work/visit";
import { shared } from "./sharing";

export function Share({ onClose }: { onClose(): void }) {
  const [link, setLink] = useState<string | null>("");
  const [pasted, setPasted] = useState("");
  useEffect(() => {
    shared()
      .then((work) => toLink({ work }))
      .then((made) => setLink(made ?? null));
  }, []);
  const open = (event: Event) => {
    event.preventDefault();
    if (pasted.trim().startsWith("{")) restore(pasted);
    else location.hash = pasted.slice(pasted.indexOf("#") + 1).replace(/\s/g, "");
    onClose();
  };
  return (
    <Dialog title={t("Share a link", "リンクで共有")} onClose={onClose}>
      <p>
        {t(
          "The link itself holds your rules, all your characters and what is on screen. Nothing is uploaded.",
          "ルールとすべてのキャラクター、いま表示している内容がリンクそのものに入ります。どこにも送信されません。",
        )}
      </p>
      {link === null ? (
        <p class="problem" role="alert">
          {t(
            "This is too much for a link. Send the files instead.",
            "内容が多すぎてリンクに入りません。ファイルで送ってください。",
          )}
        </p>
      ) : (
        <div class="row">
          <input
            class="grow"
            readOnly
            aria-label={t("The link", "共有リンク")}
            value={link}
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton text={async () => link} />
        </div>
      )}
      {location.protocol === "file:" && (
        <p class="quiet">
          {t(
            "This page was opened from a file, so others must paste the link into their own copy, below.",
            "このページはファイルから開かれています。受け取った人は、手元のページで下の欄にリンクを貼り付けてください。",
          )}
        </p>
      )}
      <form class="row" onSubmit={open}>
        <label class="field grow">
          <span>
            {t(
              "Paste a link that you were sent, or saved work",
              "受け取ったリンクや、コピーした作業内容を貼り付けて開く",
            )}
          </span>
          <input required value={pasted} onInput={(event) => setPasted(event.currentTarget.value)} />
        </label>
        <button type="submit">{t("Open", "開く")}</button>
      </form>
    </Dialog>
  );
}
