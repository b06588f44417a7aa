import { useEffect } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Job } from "../../core/protocol";
import { lang, t } from "../../lang";
import { Choice, type Options, Tabs } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Earlier, Outdated, Run } from "../../ui/Run";
import { EVERY_FORMAT, Save } from "../../ui/Save";
import { statsInWords, techniquesInWords, titleOf } from "../../work/characters";
import { inForce } from "../../work/current";
import { isSame } from "../../work/rebase";
import { basisOf, type Result } from "../../work/results";
import { chosenOf } from "../../work/view";
import { BuildsReport } from "../battles/BuildsReport";
import { question, SECONDS } from "./questions";
import { ScopeForm } from "./Scope";
import { KINDS, results, type Search, search, tasks } from "./searching";
import { ApplyPatch } from "./Tuning";

const OPPONENTS_TOLD = 8;

export function Balance() {
  const rules = inForce.value.duel;
  const kind = chosenOf("balance.question", KINDS);
  const catalogue = useAnswer("catalogue", rules, {});
  const { title, explanation, form, job } = question(kind, catalogue.value);
  const task = tasks[kind];
  useEffect(() => task.prepare(rules), [task, rules]);
  const [result] = results[kind].all();
  const tabs: Options = KINDS.map((each) => [each, question(each).tab]);
  const times: Options = SECONDS.map((seconds) => [
    seconds,
    seconds ? t(`${seconds} seconds`, `${seconds}秒`) : t("Standard", "標準"),
  ]);
  return (
    <>
      <Tabs name="balance.question" label={t("Question", "調べること")} options={tabs} />
      <div class="split lopsided">
        <div class="card pinned">
          <h2>{title}</h2>
          <p class="quiet">{explanation}</p>
          {form}

          <ScopeForm catalogue={catalogue.value} />
          <Choice name="balance.seconds" label={t("Time to search", "探索時間")} options={times} />
          <Run
            task={task}
            label={t("Search", "調べる")}
            isOff={!job || !catalogue.value}
            onRun={() => job && search(kind, job)}
          />
          <p class="quiet">
            {t("Stop at any time to see the best so far.", "途中で中止しても、それまでの最善の結果が出ます。")}
          </p>
        </div>
        <div>
          <Problems problems={catalogue.problems ?? task.problems.value} />
          {result && (catalogue.value || catalogue.problems) && (
            <Found key={result} kind={kind} result={result} job={job} />
          )}
          {!result && <p class="empty quiet">{t("The answer will appear here.", "結果はここに表示されます。")}</p>}
        </div>
      </div>
    </>
  );
}

/** More time would ask the same question. */
function essentials(job?: Job<Search>): unknown {
  return job && { ...job, budget: job.budget.narrowing };
}

function Found({ kind, result, job }: { kind: Search; result: Result<Search>; job?: Job<Search> }) {
  const basis = basisOf(result);
  const shown = result.value.shown[lang.value];
  const then = useAnswer("catalogue", basis, {}).value;
  const now = useAnswer("catalogue", inForce.value.duel, {});
  const old = useAnswer("catalogue", "old" in result.job ? result.job.old : inForce.value.duel, {});
  const hasChanged = ({ value, problems }: typeof now, stamp?: string[]) =>
    problems || (value && value.fingerprint !== stamp?.[1]);
  const isOutdated =
    hasChanged(now, shown.rules.at(-1)) ||
    hasChanged(old, shown.rules[0]) ||
    !isSame(essentials(job), essentials(result.job));
  const opponents = "opponents" in result.job ? result.job.opponents : [];
  const entrants = ("entrants" in result.job && result.job.entrants) || [];
  return (
    <>
      <h2>{shown.title}</h2>
      {isOutdated && <Outdated />}
      {opponents.slice(0, OPPONENTS_TOLD).map((sheet, index) => (
        <p class="quiet" key={index}>
          {titleOf(sheet)}
          {t(": ", "：")}
          {statsInWords(sheet, then)}
          {t("; ", "／")}
          {techniquesInWords(sheet, then)}
        </p>
      ))}
      {shown.html.includes("data-builds") && (
        <p class="quiet">
          {t(
            "Choose any underlined build or coloured cell to watch that battle.",
            "下線のあるビルドや色のついたマスを選ぶと、その対戦が開きます。",
          )}
        </p>
      )}
      {result.value.patches.map((patch, index) => (
        <ApplyPatch key={index} {...patch} />
      ))}
      <BuildsReport shown={shown} basis={basis} known={[...opponents, ...entrants]} />
      <Save stem={kind} formats={EVERY_FORMAT} files={() => shown.files} />
      <Earlier results={results[kind]} />
    </>
  );
}
