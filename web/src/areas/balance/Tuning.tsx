// What tuning asks of the user, and the button that takes its patch.

import { ask, useAnswer } from "../../core/ask";
import type { Amendment, Catalogue, Patch, Wishes } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Choice, Input, type Options, Select, Several } from "../../ui/controls";
import { files, inForce, offerUndo } from "../../work/current";
import { RULES, textOf, writeText } from "../../work/texts";
import { choose, chosenList, chosenOf } from "../../work/view";
import { knobsOf, pathOf } from "../rules/knobs";
import { subjects } from "./Scope";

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

export function WishesForm({ catalogue }: { catalogue?: Catalogue }) {
  return (
    <>
      <div class="fields">
        <TargetChoice target="min_share" label={t("Least share", "採用率の下限")} />
        <TargetChoice target="max_share" label={t("Greatest share", "採用率の上限")} />
        <TargetChoice target="knockout_rise" sign="+" label={t("Turn 1 knockouts, at most", "1ターンKOの増加")} />
        <TargetChoice target="draw_rise" sign="+" label={t("Draws, at most", "引き分けの増加")} />
      </div>
      <Several name="balance.keep" label={t("Leave alone", "変えない術")} options={subjects(catalogue)} />
      {catalogue && <Varied catalogue={catalogue} />}
    </>
  );
}

/** The numbers to vary, each kept as `PATH=FROM..TO:STEP`. */
function Varied({ catalogue }: { catalogue: Catalogue }) {
  const knobs = knobsOf(catalogue);
  const rows = chosenList("balance.vary").map((range) => range.split(/=|\.\.|:/));
  const write = (rows: string[][]) => {
    const ranges = rows.map(([path, from = "", to = "", step = "1"]) => `${path}=${from}..${to}:${step}`);
    choose({ "balance.vary": ranges.join(",") });
  };
  const add = (path: string) => {
    const knob = knobs.get(path);
    write([...rows, [path, ...(knob?.neighbours ?? ["1", "3"]), knob?.step ?? "1"]]);
  };
  const rest: Options = [...knobs]
    .filter(([path]) => rows.every(([own]) => own !== path))
    .map(([path, { label }]) => [path, label]);
  const row = (parts: string[], index: number) => {
    const label = knobs.get(parts[0])?.label ?? parts[0];
    const retype = (part: number, typed: string) =>
      write(
        rows.with(index, Object.assign([...parts], { [part]: typed.replace(/[\s,、，:=]/g, "").replace("..", ".") })),
      );
    return (
      <fieldset key={parts[0]} aria-label={label}>
        <div class="row compact">
          <b class="grow">{label}</b>
          <Action label={t(`Do not vary ${label}`, `${label}を外す`)} onPress={() => write(rows.toSpliced(index, 1))}>
            ×
          </Action>
        </div>
        <div class="fields three">
          {[t("From", "最小"), t("To", "最大"), t("Step", "刻み")].map((name, part) => (
            <Input key={name} label={name} value={parts[part + 1] ?? ""} onType={(typed) => retype(part + 1, typed)} />
          ))}
        </div>
      </fieldset>
    );
  };
  const prompt =
    rows.length > 0 ? t("Add…", "追加する…") : t("Any cost or coefficient", "おまかせ（すべての消費行動力と係数）");
  return (
    <>
      <Select label={t("Numbers to vary", "動かす数値")} options={[["", prompt], ...rest]} value="" onPick={add} />
      {rows.map(row)}
    </>
  );
}

/** The changes are made to a copy, so that the patch is one operation or none. */
async function apply(changes: Amendment[]): Promise<void> {
  const rules = inForce.peek().duel;
  const from = textOf(RULES, rules) ?? "";
  const others = files.peek().filter(({ name }) => name !== rules);
  let text = from;
  for (const change of changes) {
    const { value, problems } = await ask("amend", { files: [...others, { name: rules, text }], rules }, change);
    if (problems) return notify(problems[0].message);
    text = value;
  }
  const patch = writeText(RULES, rules, { from, to: text }, t("applying the patch", "調整案の適用"));
  offerUndo(t("The patch is now in your rules.", "調整案をルールに書き込みました。"), patch);
}

export function ApplyPatch({ label, changes }: Patch) {
  const catalogue = useAnswer("catalogue", inForce.value.duel, {}).value;
  const knobs = catalogue && knobsOf(catalogue);
  const isApplied = changes.every(({ knob, value }) => knobs?.get(pathOf({ name: knob }))?.value === value);
  return (
    <div class="row">
      {label && <b class="grow">{t(...label)}</b>}
      <Action className="primary" isOff={isApplied} onPress={() => apply(changes)}>
        {isApplied ? t("Applied", "適用済み") : t("Apply to my rules", "ルールに適用する")}
      </Action>
    </div>
  );
}
