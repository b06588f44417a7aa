import { useEffect, useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Sheet } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Choice, Field, type Options, Tabs } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Report } from "../../ui/Report";
import { Outdated, Run } from "../../ui/Run";
import { EVERY_FORMAT, Save } from "../../ui/Save";
import { inForce } from "../../work/current";
import { chosenOf } from "../../work/view";
import { BoutDialog } from "../battles/BoutDialog";
import { entriesOf } from "../events/entries";
import { question, SECONDS } from "./questions";
import { KINDS, search, tasks } from "./searching";
import { ApplyPatch } from "./Tuning";

export function Balance() {
  const [guests, setGuests] = useState<Sheet[]>();
  const rules = inForce.value.duel;
  const kind = chosenOf("balance.question", KINDS);
  const catalogue = useAnswer("catalogue", rules, {});
  const { title, explanation, form, job } = question(kind, catalogue.value);
  const task = tasks[kind];
  useEffect(() => task.prepare(rules), [task, rules]);
  const { value: shown, problems } = task.answer.value ?? {};
  const tabs: Options = KINDS.map((each) => [each, question(each).tab]);
  const times: Options = SECONDS.map((seconds) => [
    seconds,
    seconds ? t(`${seconds} seconds`, `${seconds}秒`) : t("Standard", "標準"),
  ]);
  const stat = catalogue.value?.stats[0]?.label ?? "";
  const names = t("technique, school or tag", "術・系統・タグ");
  const changes = shown && "changes" in shown ? shown.changes : [];
  const open = async ({ builds = "" }: DOMStringMap) => {
    const { value, problems } = await ask("read", rules, { entries: entriesOf(builds.replaceAll(" ", "\n"), [], []) });
    const [problem] = problems ?? value.rejected.flatMap((entry) => entry.problems);
    if (problem) notify(problem.message);
    else setGuests(value?.entrants.map((entrant) => entrant.sheet));
  };
  return (
    <>
      <Tabs name="balance.question" label={t("Question", "調べること")} options={tabs} />
      <div class="split lopsided">
        <div class="card pinned">
          <h2>{title}</h2>
          <p class="quiet">{explanation}</p>
          {form}
          <div class="fields">
            <Field
              name="balance.condition"
              label={t("Only builds where", "能力値の条件")}
              hint={t(`such as ${stat} <= 2`, `例：${stat} <= 2`)}
            />
            <Choice name="balance.seconds" label={t("Time to search", "探索時間")} options={times} />
            <Field name="balance.with" label={t("Only builds with", "必ず入れる術")} hint={names} />
            <Field name="balance.without" label={t("Only builds without", "入れない術")} hint={names} />
          </div>
          <Run task={task} label={t("Search", "調べる")} isOff={!job} onRun={() => job && search(kind, rules, job)} />
          <p class="quiet">
            {t("Stop at any time to see the best so far.", "途中で中止しても、それまでの最善の結果が出ます。")}
          </p>
        </div>
        <div>
          <Problems problems={catalogue.problems ?? problems} />
          {shown ? (
            <>
              <h2>{shown.title}</h2>
              {task.isOutdated(rules) && <Outdated />}
              {shown.html.includes("data-builds") && (
                <p class="quiet">
                  {t(
                    "Choose any underlined build to watch it fight.",
                    "下線のあるビルドを選ぶと、その対戦が開きます。",
                  )}
                </p>
              )}
              {changes.length > 0 && <ApplyPatch file={rules} changes={changes} isOff={task.isOutdated(rules)} />}
              <Report shown={shown} onOpen={open} />
              <Save stem={kind} formats={EVERY_FORMAT} files={() => shown.files} />
            </>
          ) : (
            <p class="empty quiet">{t("The answer will appear here.", "結果はここに表示されます。")}</p>
          )}
        </div>
      </div>
      {guests && <BoutDialog guests={guests} onClose={() => setGuests(undefined)} />}
    </>
  );
}
