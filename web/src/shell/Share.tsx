import { useEffect, useState } from "preact/hooks";
import { characterOptions } from "../areas/battles/Battles";
import { t } from "../lang";
import { type Options, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { CopyButton } from "../ui/Save";
import { fighters } from "../work/characters";
import { toLink } from "../work/link";
import { withPacksNamed } from "../work/packs";
import { chosen } from "../work/view";
import { restore } from "../work/visit";
import { type Shared, shared, sharing } from "./sharing";

const DISCORD_CHARACTERS = 2000;

/** Each with its name, and what its link holds. */
function kinds(): Record<Shared, [string, string]> {
  return {
    screen: [
      t("All that is on screen", "いまの画面すべて"),
      t("all your rules and characters, and what is on screen", "すべてのルールとキャラクター、いま表示している内容"),
    ],
    rules: [t("The rules", "ルール"), t("only the rules in force", "適用中のルールだけ")],
    character: [t("One character", "キャラクター1人"), t("that character and the rules", "そのキャラクターとルール")],
    match: [t("The battle", "いまの対戦"), t("the two fighters and the rules", "対戦する二人とルール")],
    invitation: [
      t("An invitation to the event", "大会への招待"),
      t(
        "the event's title, message and rules, and none of your characters",
        "大会名と案内文、ルール（キャラクターは入りません）",
      ),
    ],
    results: [
      t("The event's results", "大会の結果"),
      t(
        "the entrants and the rules, and opens with the results hidden",
        "参加者とルール（結果は伏せた状態で開きます）",
      ),
    ],
  };
}

function Link({ kind, id }: { kind: Shared; id?: string }) {
  const [made, setMade] = useState<{ link?: string; trouble?: string }>({});
  useEffect(() => {
    shared(kind, id).then(async (work) => {
      const link = work && (await toLink({ work: await withPacksNamed(work) }));
      const trouble = work
        ? t(
            "This is too much for a link. Send the files instead.",
            "内容が多すぎてリンクに入りません。ファイルで送ってください。",
          )
        : t("There is nothing of that kind to share yet.", "共有できるものがまだありません。");
      setMade(link ? { link } : { trouble });
    });
  }, []);
  const { link = "", trouble } = made;
  if (trouble)
    return (
      <p class="problem" role="alert">
        {trouble}
      </p>
    );
  const length = link.length.toLocaleString("en");
  return (
    <>
      <div class="row">
        <input
          class="grow"
          readOnly
          aria-label={t("The link", "共有リンク")}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={async () => link || undefined} />
      </div>
      <p class={link.length > DISCORD_CHARACTERS ? "problem warning" : "quiet"} role="status">
        {link && t(`${length} characters. `, `${length}文字。`)}
        {link.length > DISCORD_CHARACTERS &&
          t(
            "That is more than the 2,000 that Discord takes in a message. Share less, or send a file.",
            "Discord の上限（2,000文字）を超えています。共有するものを絞るか、ファイルで送ってください。",
          )}
      </p>
    </>
  );
}

export function Share({ kind }: { kind: Shared }) {
  const [id, setId] = useState(chosen("battles.editing") || fighters()?.[0].id);
  const [pasted, setPasted] = useState("");
  const onClose = () => (sharing.value = undefined);
  const options: Options = Object.entries(kinds()).map(([each, [name]]) => [each, name]);
  const contents = kinds()[kind][1];
  const open = (event: Event) => {
    event.preventDefault();
    if (pasted.trim().startsWith("{")) restore(pasted);
    else location.hash = pasted.slice(pasted.indexOf("#") + 1).replace(/\s/g, "");
    onClose();
  };
  return (
    <Dialog title={t("Share a link", "リンクで共有")} onClose={onClose}>
      <Select
        label={t("What to share", "共有するもの")}
        options={options}
        value={kind}
        onPick={(picked) => (sharing.value = picked as Shared)}
      />
      {kind === "character" && (
        <Select label={t("Character", "キャラクター")} options={characterOptions()} value={id ?? ""} onPick={setId} />
      )}
      <p>
        {t(
          `The link itself holds ${contents}. Nothing is uploaded.`,
          `リンクそのものに入るのは、${contents}です。どこにも送信されません。`,
        )}
      </p>
      <Link key={`${kind} ${id}`} kind={kind} id={id} />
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
