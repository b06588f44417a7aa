import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Article, Catalogue, Knob, Problem } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Facts } from "../../ui/Facts";
import { Paged } from "../../ui/Paged";
import { Problems } from "../../ui/Problems";
import { inForce } from "../../work/current";
import type { Game } from "../../work/format";
import { BUILT_IN } from "../../work/starter";
import { rewrite } from "./rewrite";

export function pathOf({ name }: Knob): string {
  return name.owner === null ? name.member : `${name.owner}.${name.member}`;
}

/** Every declaration that has a number to change, after those of the game as a whole. */
export function tunable(catalogue: Catalogue): (Article & { school?: number })[] {
  const general = { name: "", label: t("The game", "ゲーム全体"), facts: [], knobs: catalogue.general };
  return [general, ...catalogue.techniques, ...catalogue.others].filter((article) => article.knobs.length > 0);
}

function knobsOf(catalogue: Catalogue): Map<string, Knob> {
  return new Map(tunable(catalogue).flatMap(({ knobs }) => knobs.map((knob) => [pathOf(knob), knob] as const)));
}

export function Numbers({ game }: { game: Game }) {
  const file = inForce.value[game];
  const { value: catalogue, problems } = useAnswer("catalogue", file, {});
  const official = useAnswer("catalogue", BUILT_IN[game], {}).value;
  const officialKnobs = official && knobsOf(official);
  const card = (article: Article & { school?: number }) => (
    <li class={`card schooled c${article.school ?? 7}`} key={article.name}>
      <h3>{article.label}</h3>
      <Facts article={article} without="cost" />
      {article.knobs.map((knob) => (
        <Dial
          key={pathOf(knob)}
          file={file}
          title={article.label}
          knob={knob}
          official={officialKnobs?.get(pathOf(knob))?.value}
        />
      ))}
    </li>
  );
  return (
    <>
      <h2>{t("Change a number", "数値を変える")}</h2>
      <p class="quiet">
        {t(
          `Each change is written into ${file} as an amend line.`,
          `変更は ${file} に amend の行として書き込まれます。`,
        )}
      </p>
      <Problems problems={problems ?? catalogue?.warnings} />
      {catalogue && !problems && <Paged className="cards" items={tunable(catalogue)} row={card} />}
    </>
  );
}

/** Each turn of a dial starts from where the last one left it, however quickly they come. */
let turns: Promise<void> = Promise.resolve();

function Dial({ file, title, knob, official }: { file: string; title: string; knob: Knob; official?: string }) {
  const [typed, setTyped] = useState<string>();
  const [problems, setProblems] = useState<Problem[]>();
  const name = `${title} ${knob.label}`;
  const write = async (value: string | null) => {
    const refused = await rewrite("amend", file, { knob: knob.name, value });
    setProblems(refused?.map((problem) => ({ ...problem, place: null })));
    if (!refused) setTyped((draft) => (draft === typed || draft === value ? undefined : draft));
  };
  const set = (value: string | null) => {
    turns = turns.then(() => write(value));
  };
  const nudge = (way: 0 | 1) => {
    turns = turns.then(async () => {
      const { value: now } = await ask("catalogue", file, {});
      const next = now && knobsOf(now).get(pathOf(knob))?.neighbours?.[way];
      if (next) await write(next);
    });
  };
  const isChanged = official !== undefined && official !== knob.value;
  return (
    <>
      <div class={isChanged ? "dial changed" : "dial"}>
        <span class="grow">
          {knob.label} {isChanged && <span class="quiet">{t(`(official: ${official})`, `（公式：${official}）`)}</span>}
        </span>
        <Action label={t(`Lower ${name}`, `${name}を下げる`)} isOff={!knob.neighbours} onPress={() => nudge(0)}>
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
        <Action label={t(`Raise ${name}`, `${name}を上げる`)} isOff={!knob.neighbours} onPress={() => nudge(1)}>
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
