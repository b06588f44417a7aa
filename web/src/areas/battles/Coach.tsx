import { useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Job, Sheet } from "../../core/protocol";
import { Task } from "../../core/task";
import { lang, t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Run } from "../../ui/Run";
import { buildOf, editCharacter, titleOf } from "../../work/characters";
import { files, inForce } from "../../work/current";
import type { Character } from "../../work/format";
import { isSame } from "../../work/rebase";
import { basisOf, Results } from "../../work/results";
import { snapshot } from "../../work/view";
import { lastPool, wholeGame } from "../balance/searching";
import { named } from "./Bout";
import { BuildsReport } from "./BuildsReport";

/** One for the character being edited, and one for the loser on show. */
const desks = {
  editing: { task: new Task(), results: new Results<"review">("review") },
  loss: { task: new Task(), results: new Results<"review">("review-of-a-loss") },
};

interface Props {
  desk: keyof typeof desks;
  label: string;
  character: Character;
  /** Without them, the metagame. */
  against?: Sheet[];
}

/** A name or a note changes no advice. */
function essentials({ sheet, against, kept }: Omit<Job<"review">, "budget">): unknown {
  return [buildOf(sheet), sheet.own_names, against?.map(buildOf), kept];
}

/** Advice is shown only while it holds, since one tap applies it. */
export function Coach({ desk, label, character, against }: Props) {
  const { task, results } = desks[desk];
  const [favourite, setFavourite] = useState("");
  const catalogue = useAnswer("catalogue", inForce.value.duel, {}).value;
  const held = catalogue?.techniques.filter(({ name }) => character.techniques.includes(name)) ?? [];
  const kept = held.map(({ name }) => name).filter((name) => name === favourite);
  const question = { sheet: named(character), against: against?.map(named) ?? null, kept };
  const basis = { files: files.value, rules: inForce.value.duel };
  const result = results
    .all()
    .find((each) => isSame([essentials(each.job), basisOf(each)], [essentials(question), basis]));
  const review = async () => {
    const [work, keep] = [snapshot(), results.keeper()];
    const job = { ...question, budget: wholeGame(lastPool()) };
    const { value } = await task.run("review", basisOf({ work }), job);
    if (value) keep({ work, job, value });
  };
  const apply = ({ stats, techniques, own_names }: Sheet, change: string) => {
    editCharacter(character, (own) => Object.assign(own, { stats, techniques, own_names }));
    notify(t(`Changed ${titleOf(character)}: ${change}`, `${titleOf(character)}を変更しました：${change}`));
    if (desk === "loss") document.querySelector(".bout")?.scrollIntoView({ block: "start" });
  };
  const favourites: Options = [
    ["", t("(none)", "（指定しない）")],
    ...held.map(({ name, label }): Options[number] => [name, label]),
  ];
  return (
    <div class="card coach">
      {(!result || task.running.value) && <Run task={task} label={label} onRun={review} />}
      <Problems problems={task.problems.value} />
      {result?.value.edits.map(([labels, sheet]) => {
        const change = labels[lang.value === "ja" ? 1 : 0];
        return (
          <div class="row" key={change}>
            <span class="grow">{change}</span>
            <Action
              className="primary"
              label={t(`Apply: ${change}`, `適用：${change}`)}
              onPress={() => apply(sheet, change)}
            >
              {t("Apply", "適用")}
            </Action>
          </div>
        );
      })}
      {held.length > 0 && (
        <Select
          label={t("A technique to keep", "外したくない術")}
          options={favourites}
          value={kept[0] ?? ""}
          onPick={setFavourite}
        />
      )}
      {result && (
        <BuildsReport
          shown={result.value.shown[lang.value]}
          basis={basis}
          known={[question.sheet, ...(question.against ?? [])]}
        />
      )}
    </div>
  );
}
