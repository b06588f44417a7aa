// One technique, passive or status that is being made, and a battle that follows it.

import { ask, useAnswer } from "../../core/ask";
import type { Catalogue, Listing, Sheet } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Facts } from "../../ui/Facts";
import { Problems } from "../../ui/Problems";
import { CopyButton } from "../../ui/Save";
import { fighters, sheetOf } from "../../work/characters";
import { characters, inForce, offerUndo } from "../../work/current";
import { toLink } from "../../work/link";
import { RULES, textOf, writeText } from "../../work/texts";
import { choose } from "../../work/view";
import { AppraiseButton } from "../balance/questions";
import { Bout } from "../battles/Bout";
import { pathOf } from "../rules/knobs";
import { Dial } from "../rules/Numbers";
import { Sentences } from "./Sentences";

interface Props {
  listing: Listing;
  catalogue: Catalogue;
  onCopy(): void;
}

async function remove({ name, label }: Listing, file: string): Promise<void> {
  const from = textOf(RULES, file) ?? "";
  const { value } = await ask("delete", inForce.value.duel, { name });
  if (value === undefined)
    return notify(
      t(`Other rules use ${label}, so it stays.`, `${label}はほかのルールで使われているため、削除できません。`),
    );
  const deletion = writeText(RULES, file, { from, to: value }, t(`deleting ${label}`, `${label}の削除`));
  offerUndo(t(`Deleted ${label}.`, `${label}を削除しました。`), deletion);
}

export function Bench({ listing, catalogue, onCopy }: Props) {
  const rules = inForce.value.duel;
  const { name } = listing;
  const form = useAnswer("form", rules, { name }).value;
  const file = form?.file;
  const statuses = catalogue.others.filter((status) => form?.statuses.includes(status.name));
  const link = async () => {
    const { value: parcel } = await ask("send", rules, { name });
    return parcel && toLink({ parcel });
  };
  return (
    <div class="split even">
      <div>
        <div class="strip reading">
          <div class="row heading">
            <h2 class="grow">{listing.label}</h2>
            <Action onPress={() => choose({ "rules.making": "" })}>{t("Done", "完了")}</Action>
          </div>
          <Facts article={listing} />
        </div>
        {file && (
          <p class="quiet">{t("Tap anything in a box to change it.", "枠で囲まれたところを押すと変更できます。")}</p>
        )}
        <Sentences name={name} />
        {statuses.map((status) => (
          <section key={status.name}>
            <h3>{t(`The status ${status.label}`, `状態「${status.label}」`)}</h3>
            <Facts article={status} />
            {status.is_own && <Sentences name={status.name} />}
          </section>
        ))}
        {file === rules && (
          <details>
            <summary>{t("Set its numbers exactly", "数値を細かく決める")}</summary>
            {[listing, ...statuses.filter(({ is_own }) => is_own)].flatMap(({ label, knobs }) =>
              knobs.map((knob) => <Dial key={pathOf(knob)} file={file} title={label} knob={knob} />),
            )}
          </details>
        )}
        <div class="row">
          {listing.school !== null && <AppraiseButton listing={listing} catalogue={catalogue} />}
          <Action className={file ? "" : "primary"} onPress={onCopy}>
            {t("Make one like it", "これを元に作る")}
          </Action>
          {file && <CopyButton label={t("Copy a link to it", "リンクをコピー")} text={link} />}
          {file && <Action onPress={() => remove(listing, file)}>{t("Delete", "削除")}</Action>}
        </div>
      </div>
      <div class="pinned">
        <h2>{t("A sample battle", "お試しの対戦")}</h2>
        <Sample listing={listing} />
      </div>
    </div>
  );
}

function Sample({ listing: { name, label, school } }: { listing: Listing }) {
  const job = school === null ? undefined : { name, rivals: characters.value.slice(0, 20).map(sheetOf) };
  const { value, problems } = useAnswer("sample", inForce.value.duel, job);
  if (problems) return <Problems problems={problems} />;
  if (value === null)
    return (
      <p>
        {t(
          "No battle was found in which it gets used. Is its cost too high, or its condition too strict?",
          "この術を使える対戦が見つかりません。消費行動力が高すぎるか、条件が厳しすぎるかもしれません。",
        )}
      </p>
    );
  const pair: [Sheet, Sheet] | undefined = value
    ? [
        { ...value[0], name: value[0].name || t(`With ${label}`, `${label}使い`) },
        { ...value[1], name: value[1].name || t("Sparring partner", "稽古相手") },
      ]
    : job
      ? undefined
      : fighters();
  return pair ? <Bout fighters={pair} startsAtEnd /> : null;
}
