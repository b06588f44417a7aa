import { ask, useAnswer } from "../../core/ask";
import { t } from "../../lang";
import { CopyButton } from "../../ui/Save";
import { sheetOf } from "../../work/characters";
import { inForce, own, store } from "../../work/current";
import type { Character } from "../../work/format";
import { freshId } from "../../work/names";
import { isSame } from "../../work/rebase";
import { entriesOf } from "../events/entries";
import { named } from "./Bout";

/** A link's copy goes with its tab, so what is entered from one is kept in the user's own work too. */
function keepOwnCopy(character: Character): void {
  if (store.peek() === own.store) return;
  own.perform(t("adding a character", "キャラクターの追加"), ({ characters }) => {
    if (characters.some((kept) => isSame(sheetOf(kept), sheetOf(character)))) return;
    characters.push({ ...character, id: freshId() });
  });
}

/** The character as a sheet that reads back exactly. */
export function Entry({ character }: { character: Character }) {
  const entries = entriesOf("", [], [named(character)]);
  const { value: text, problems, isCurrent } = useAnswer("tidy", inForce.value.duel, { entries, as_csv: false });
  if (problems) {
    return (
      <p class="problem">
        {t(
          "This cannot be written as a sheet. Send it as a link, from Share.",
          "このキャラクターはシートの形にできません。「共有」からリンクで送ってください。",
        )}
      </p>
    );
  }
  if (text === "") {
    return (
      <p class="quiet">
        {t("It can be entered once it keeps to the rules.", "ルールに合うように直すと、エントリーできます。")}
      </p>
    );
  }
  const copied = async () => {
    keepOwnCopy(character);
    return isCurrent ? text : (await ask("tidy", inForce.peek().duel, { entries, as_csv: false })).value;
  };
  return (
    <div class="entry">
      <pre>{text}</pre>
      <CopyButton label={t("Copy the entry", "エントリーをコピー")} text={copied} />
    </div>
  );
}
