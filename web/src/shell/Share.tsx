import { useEffect, useState } from "preact/hooks";
import { eventEntries } from "../areas/events/entries";
import { ask } from "../core/ask";
import { t } from "../lang";
import { Dialog } from "../ui/Dialog";
import { CopyButton } from "../ui/Save";
import { store } from "../work/current";
import type { Work } from "../work/format";
import { toFragment } from "../work/link";
import { currentScene } from "../work/scenes";
import { chosen } from "../work/view";

const NO_EVENT: Work["event"] = { thread: "", files: [] };

/** A table's unused cells may be private, so the clean roster goes in their place. */
async function sharedEvent({ event, inForce, view }: Work): Promise<Partial<Work>> {
  if (chosen("area") !== "events") return { event: NO_EVENT };
  const entries = { ...eventEntries(), sheets: [] };
  const reading = (await ask("read", inForce.duel, { entries })).value;
  if (reading && !reading.has_unused_cells) return { event };
  const text = (await ask("tidy", inForce.duel, { entries, as_csv: true })).value;
  return {
    event: text === undefined ? NO_EVENT : { thread: "", files: [{ name: "entrants.csv", text }] },
    view: { ...view, "events.columns": "" },
  };
}

/** An event's entries and a scene go along only when they are what is on show. */
async function shared(): Promise<Work> {
  const work = store.peek().work.peek();
  const scene = chosen("area") === "mahoujin" && chosen("mahoujin.pane") === "scene" ? currentScene() : undefined;
  return { ...work, ...(await sharedEvent(work)), scenes: scene ? [scene] : [] };
}

export function Share({ onClose }: { onClose(): void }) {
  const [link, setLink] = useState<string | null>("");
  const [pasted, setPasted] = useState("");
  useEffect(() => {
    shared()
      .then(toFragment)
      .then((fragment) => setLink(fragment ? `${location.href.split("#")[0]}#${fragment}` : null));
  }, []);
  const open = (event: Event) => {
    event.preventDefault();
    location.hash = pasted.slice(pasted.indexOf("#") + 1).replace(/\s/g, "");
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
          <span>{t("Open a link that you were sent", "受け取ったリンクを開く")}</span>
          <input required value={pasted} onInput={(event) => setPasted(event.currentTarget.value)} />
        </label>
        <button type="submit">{t("Open", "開く")}</button>
      </form>
    </Dialog>
  );
}
