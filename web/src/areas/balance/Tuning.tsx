// What tuning asks of the user, and the button that takes its patch.

import type { Amendment, Wishes } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Choice, Field, type Options } from "../../ui/controls";
import { RULES, textOf, writeText } from "../../work/texts";
import { chosenList, chosenOf } from "../../work/view";
import { rewrite } from "../rules/rewrite";

const PERCENTAGES = {
  min_share: ["0", "2", "5", "8", "10", "15"],
  max_share: ["30", "35", "40", "50", "60", "80", "100"],
  knockout_rise: ["0", "5", "10", "20", "100"],
  draw_rise: ["0", "5", "10", "20", "100"],
};
type Target = keyof typeof PERCENTAGES;

export function wishes(): Wishes {
  const share = (target: Target) => Number(chosenOf(`balance.${target}`, PERCENTAGES[target])) / 100;
  return {
    targets: {
      min_share: share("min_share"),
      max_share: share("max_share"),
      knockout_rise: share("knockout_rise"),
      draw_rise: share("draw_rise"),
    },
    vary: chosenList("balance.vary"),
    keep: chosenList("balance.keep"),
  };
}

function TargetChoice({ target, label, sign = "" }: { target: Target; label: string; sign?: string }) {
  const options: Options = PERCENTAGES[target].map((percent) => [percent, `${sign}${percent}%`]);
  return <Choice name={`balance.${target}`} label={label} options={options} />;
}

export function WishesForm({ technique }: { technique: string }) {
  return (
    <div class="fields">
      <TargetChoice target="min_share" label={t("Least share", "採用率の下限")} />
      <TargetChoice target="max_share" label={t("Greatest share", "採用率の上限")} />
      <TargetChoice target="knockout_rise" sign="+" label={t("Turn 1 knockouts, at most", "1ターンKOの増加")} />
      <TargetChoice target="draw_rise" sign="+" label={t("Draws, at most", "引き分けの増加")} />
      <Field
        name="balance.keep"
        label={t("Leave alone", "変えない術")}
        hint={t(`such as ${technique}`, `例：${technique}`)}
      />
      <Field name="balance.vary" label={t("Change only", "動かす範囲を限る")} hint={`${technique}.cost=1..5:1`} />
    </div>
  );
}

export function ApplyPatch({ file, changes, isOff }: { file: string; changes: Amendment[]; isOff: boolean }) {
  const apply = async () => {
    const before = textOf(RULES, file) ?? "";
    const undo = () => writeText(RULES, file, before);
    for (const change of changes) {
      const [problem] = (await rewrite("amend", file, change)) ?? [];
      if (problem) {
        undo();
        return notify(problem.message);
      }
    }
    notify(t(`The patch is now in ${file}.`, `${file} に変更を書き込みました。`), undo);
  };
  return (
    <div class="row">
      <Action className="primary" isOff={isOff} onPress={apply}>
        {t(`Apply to ${file}`, `${file} に適用する`)}
      </Action>
    </div>
  );
}
