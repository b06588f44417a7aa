import type { ComponentChild } from "preact";
import { ask, type Basis, useAnswer } from "../../core/ask";
import type { Job, Sheet } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Switch } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { ReplayView } from "../../ui/ReplayView";
import { Save } from "../../ui/Save";
import { edit, sheetOf, titleOf } from "../../work/characters";
import { characters, inForce } from "../../work/current";
import { BUILT_IN } from "../../work/starter";
import { chosen } from "../../work/view";

export function named(sheet: Sheet): Sheet {
  return { ...sheetOf(sheet), name: titleOf(sheet) };
}

export function fightOf([a, b]: [Sheet, Sheet]): Job<"fight"> {
  return { fighters: [named(a), named(b)], with_reasons: chosen("battles.reasons") !== "" };
}

interface Props {
  fighters: [Sheet, Sheet];
  /** For someone who wants the result rather than the suspense. */
  startsAtEnd?: boolean;
  /** Those of a result, in place of the rules in force. */
  basis?: Basis;
  /** What is shown once the replay has reached its end. */
  afterwards?(winner: number | null): ComponentChild;
}

export function Bout({ fighters, startsAtEnd = false, basis, afterwards }: Props) {
  const rules = basis ?? inForce.value.duel;
  const own = useAnswer("catalogue", rules, {}).value;
  const official = useAnswer("catalogue", BUILT_IN.duel, {}).value?.fingerprint;
  const job = fightOf(fighters);
  const { value: fight, problems } = useAnswer("fight", rules, job);
  return (
    <>
      <Problems problems={problems} />
      {problems?.some((problem) => !problem.place) && (
        <div class="row">
          {characters.value
            .filter((own) => fighters.includes(own))
            .map((own) => (
              <Action key={own.id} onPress={() => edit(own.id)}>
                {t(`Edit ${titleOf(own)}`, `${titleOf(own)}を編集`)}
              </Action>
            ))}
        </div>
      )}
      <div class="bout" hidden={!fight || problems !== undefined}>
        {own && official && own.fingerprint !== official && (
          <p class="house">
            {t("House rules are in force.", "ハウスルールを適用しています。")} {own.title}
          </p>
        )}
        <ReplayView battle={fight?.battle} startsAtEnd={startsAtEnd} afterwards={afterwards} />
        <Switch
          name="battles.reasons"
          label={t("Say why each technique was passed over", "術を使わなかった理由も表示する")}
        />
        <details open={startsAtEnd}>
          <summary>{t("The whole battle in brief", "対戦のあらすじ")}</summary>
          <pre>{fight?.brief.join("\n")}</pre>
        </details>
        <Save
          stem="battle"
          formats={["html", "txt", "md", "json"]}
          files={async (format) => (await ask("fight", rules, job, [format])).value?.files}
        />
      </div>
    </>
  );
}
