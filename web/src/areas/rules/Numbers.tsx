import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Knob, Listing, Problem } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Facts } from "../../ui/Facts";
import { Paged } from "../../ui/Paged";
import { Problems } from "../../ui/Problems";
import { inForce } from "../../work/current";
import type { Game } from "../../work/format";
import { BUILT_IN } from "../../work/starter";
import { AppraiseButton } from "../balance/questions";
import { knobsOf, pathOf, tunable } from "./knobs";
import { rewrite } from "./rewrite";

export function Numbers({ game }: { game: Game }) {
  const file = inForce.value[game];
  const { value: catalogue, problems } = useAnswer("catalogue", file, {});
  const official = useAnswer("catalogue", BUILT_IN[game], {}).value;
  const officialKnobs = official && knobsOf(official);
  const card = (article: Listing) => (
    <li class={`card schooled c${article.school ?? 7}`} key={article.name}>
      <div class="row compact">
        <h3 class="grow">{article.label}</h3>
        {catalogue && article.school !== null && <AppraiseButton listing={article} catalogue={catalogue} />}
      </div>
      <Facts article={article} without="cost" />
      {article.knobs.map((knob) => (
        <Dial
          key={pathOf(knob)}
          file={file}
          title={article.label}
          knob={knob}
          official={officialKnobs?.get(pathOf(knob))}
        />
      ))}
    </li>
  );
  return (
    <>
      <h2>{t("Change a number", "数値を変える")}</h2>
      <p class="quiet">
        {t(
          "Each change is written into your rules file, as one line.",
          "変更は、ルールのファイルに一行ずつ書き込まれます。",
        )}
      </p>
      <Problems problems={problems ?? catalogue?.warnings} />
      {catalogue && !problems && <Paged className="cards" items={tunable(catalogue)} row={card} />}
    </>
  );
}

function sayItIsAFormula(): void {
  notify(t("This is a formula. Change it by typing.", "この値は式で決まっています。欄の中を直接書き換えてください。"));
}

/** Each turn of a dial starts from where the last one left it, however quickly they come. */
let turns: Promise<void> = Promise.resolve();
/** A dial keeps the step that it began with, so that − undoes ＋. */
const steps = new Map<string, string>();

export function Dial({ file, title, knob, official }: { file: string; title: string; knob: Knob; official?: Knob }) {
  const [typed, setTyped] = useState<string>();
  const [problems, setProblems] = useState<Problem[]>();
  const name = `${title} ${knob.label}`;
  const write = async (value: string | null) => {
    const refused = await rewrite("amend", file, { knob: knob.name, value }, name);
    setProblems(refused?.map((problem) => ({ ...problem, place: null })));
    if (!refused) setTyped((draft) => (draft === typed || draft === value ? undefined : draft));
  };
  const set = (value: string | null) => {
    steps.delete(pathOf(knob));
    turns = turns.then(() => write(value));
  };
  const nudge = (way: 0 | 1) => {
    turns = turns.then(async () => {
      const { value: now } = await ask("catalogue", file, {});
      const { value = "", step: own } = (now && knobsOf(now).get(pathOf(knob))) ?? {};
      const step = steps.get(pathOf(knob)) ?? (/^\d+$/.test(value) ? official?.step : undefined) ?? own ?? "";
      steps.set(pathOf(knob), step);
      const next = (await ask("step", file, { value, step })).value?.[way];
      if (next && next !== value) await write(next);
    });
  };
  const isChanged = official !== undefined && official.value !== knob.value;
  return (
    <>
      <div class={isChanged ? "dial changed" : "dial"}>
        <span class="grow">
          {knob.label}{" "}
          {isChanged && <span class="quiet">{t(`(official: ${official.value})`, `（公式：${official.value}）`)}</span>}
        </span>
        <Action
          label={t(`Lower ${name}`, `${name}を下げる`)}
          repeats
          isOff={!knob.neighbours}
          onRefuse={sayItIsAFormula}
          onPress={() => nudge(0)}
        >
          −
        </Action>
        <input
          aria-label={name}
          class={knob.neighbours ? "" : "formula"}
          autocomplete="off"
          value={typed ?? knob.value}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => set(event.currentTarget.value)}
        />
        <Action
          label={t(`Raise ${name}`, `${name}を上げる`)}
          repeats
          isOff={!knob.neighbours}
          onRefuse={sayItIsAFormula}
          onPress={() => nudge(1)}
        >
          ＋
        </Action>
        <Action
          label={t(`Reset ${name}`, `${name}を元に戻す`)}
          isOff={!knob.is_amended && !problems}
          onPress={() => set(null)}
        >
          ↺
        </Action>
      </div>
      {problems && <Problems problems={problems} />}
    </>
  );
}
