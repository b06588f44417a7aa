// What follows from the rules in force: the battle on show, the rulebook and the tests.

import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Thoroughness } from "../../core/generated";
import type { Answer } from "../../core/protocol";
import { Task } from "../../core/task";
import { lang, t } from "../../lang";
import { Action } from "../../ui/Action";
import { chosenOption, type Options, Tabs } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { ReplayView } from "../../ui/ReplayView";
import { Run } from "../../ui/Run";
import { fighters } from "../../work/characters";
import { files, inForce } from "../../work/current";
import type { Game } from "../../work/format";
import { choose, chosen } from "../../work/view";
import { FighterPicker } from "../battles/Battles";
import { Bout, fightOf } from "../battles/Bout";
import { BuildsReport } from "../battles/BuildsReport";
import { Rulebook } from "./Rulebook";

const PAUSE_MILLISECONDS = 500;

const task = new Task();
/** The last run: what it is for, and its answer. A brief run's stands in until the full one ends. */
const run = signal<{ inputs: unknown[]; answer?: Answer<"test">; isBrief?: boolean } | undefined>(undefined);

function inputsOf(rules: string): unknown[] {
  return [rules, files.value, lang.value];
}

function isTried(rules: string): boolean {
  return inputsOf(rules).every((input, index) => input === run.value?.inputs[index]);
}

/** Nothing, unless it is about these rules as they are now. */
function tested(rules: string): Answer<"test"> | undefined {
  return isTried(rules) ? run.value?.answer : undefined;
}

/** Each run in turn, until one finds something wrong. */
async function runTests(rules: string, ...runs: Thoroughness[]): Promise<void> {
  const inputs = inputsOf(rules);
  run.value = { inputs };
  for (const thoroughness of runs) {
    const answer = await task.run("test", rules, { thoroughness });
    if (run.peek()?.inputs !== inputs) return;
    run.value = { inputs, answer, isBrief: thoroughness === "brief" };
    if (answer.value?.failed !== 0 || !isTried(rules)) return;
  }
}

/** Runs the tests again once the user pauses. */
export function useTests(rules: string): void {
  useEffect(() => {
    const timer = setTimeout(() => isTried(rules) || runTests(rules, "brief", "full"), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, inputsOf(rules));
}

function testsInBrief(rules: string): [text: string, className: string] {
  const answer = tested(rules);
  if (!answer) return [t("Testing…", "テスト中…"), ""];
  if (answer.problems) return [t("Tests not run", "テスト未実行"), "fails"];
  const { count, failed } = answer.value;
  if (failed > 0) return [t(`✗ ${failed} of ${count} tests fail`, `✗ テスト${failed}件失敗`), "fails"];
  if (run.value?.isBrief) return [t(`✓ ${count} tests pass so far`, `✓ テスト${count}件成功（途中）`), "passes"];
  return [t(`✓ ${count} tests pass`, `✓ テスト${count}件成功`), "passes"];
}

/** Stays in view while the numbers or the text change. */
export function Headline({ game }: { game: Game }) {
  const rules = inForce.value[game];
  const pair = game === "duel" ? fighters() : undefined;
  const fight = useAnswer("fight", rules, pair && fightOf(pair));
  const [testText, testClass] = testsInBrief(rules);
  const open = (outcome: string) => {
    const isBeside = matchMedia("(min-width: 60rem)").matches;
    choose(isBeside ? { "rules.outcome": outcome } : { "rules.outcome": outcome, "rules.pane": "outcome" });
  };
  const used = useAnswer("sources", rules, {}).value;
  const edited = files.value.find(({ name }) => chosen("rules.pane") === "files" && name === chosen("rules.file"));
  if (edited && used && !used.includes(edited.name)) {
    return (
      <p class="row strip headline house">
        {t(
          "This file is not in force, so battles and tests do not follow it.",
          "このファイルは適用されていないので、対戦やテストには反映されません。",
        )}
      </p>
    );
  }
  return (
    <div class="row strip headline">
      {pair && (
        <button
          type="button"
          class={fight.problems ? "grow fails" : "grow"}
          aria-live="polite"
          onClick={() => open("battle")}
        >
          {fight.problems ? t("The battle cannot be played", "対戦できません") : (fight.value?.verdict ?? "…")}
        </button>
      )}
      <button type="button" class={`grow ${testClass}`} onClick={() => open("tests")}>
        {testText}
      </button>
    </div>
  );
}

export function Outcome({ game }: { game: Game }) {
  const rules = inForce.value[game];
  const pair = fighters();
  const options: Options = [
    ["rulebook", t("Rulebook", "ルールブック")],
    ["tests", t("Tests", "テスト")],
  ];
  if (game === "duel") options.unshift(["battle", t("Battle", "対戦")]);
  const shown = chosenOption("rules.outcome", options);
  return (
    <>
      <Tabs name="rules.outcome" label={t("Results", "結果")} options={options} />
      {shown === "battle" && <FighterPicker />}
      {shown === "battle" && pair && <Bout fighters={pair} startsAtEnd />}
      {shown === "rulebook" && <Rulebook rules={rules} />}
      {shown === "tests" && <Tests rules={rules} />}
    </>
  );
}

function Tests({ rules }: { rules: string }) {
  const answer = tested(rules);
  return (
    <>
      <Run task={task} label={t("Run the tests", "テストを実行")} onRun={() => runTests(rules, "full")} />
      <Problems problems={answer?.problems} />
      {answer?.value?.replays.map(([title, battle]) => (
        <Counterexample key={title} title={title} battle={battle} />
      ))}
      {answer?.value && <BuildsReport shown={answer.value.shown} basis={{ files: files.value, rules }} />}
      {(answer?.value?.unproved ?? 0) > 0 && (
        <div class="row">
          <Action onPress={() => runTests(rules, "minute")}>
            {t("Spend a minute proving more", "1分かけて証明の範囲を広げる")}
          </Action>
        </div>
      )}
    </>
  );
}

function Counterexample({ title, battle }: { title: string; battle: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="bout" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t(`Replay the counterexample to “${title}”`, `「${title}」の反例を再生`)}</summary>
      {isOpen && <ReplayView battle={battle} startsAtEnd={false} />}
    </details>
  );
}
