// Which builds a search ranges over.

import * as v from "valibot";
import type { Catalogue, Narrowing, StatRange } from "../../core/protocol";
import { t } from "../../lang";
import { Field, type Options, Several } from "../../ui/controls";
import { choose, chosen, chosenList, parsedOr } from "../../work/view";

function ranges(): Record<string, [least: number, most: number]> {
  return parsedOr({}, v.record(v.string(), v.tuple([v.number(), v.number()])), chosen("balance.ranges"));
}

function rangeOf({ name, min, max }: StatRange): [number, number] {
  const [least, most] = ranges()[name] ?? [min, max];
  return [Math.min(Math.max(least, min), max), Math.max(Math.min(most, max), min)];
}

export function narrowing(catalogue?: Catalogue): Narrowing {
  const bounds = (catalogue?.stats ?? []).flatMap((stat) => {
    const [least, most] = rangeOf(stat);
    return [
      least > stat.min ? `${stat.name} >= ${least}` : [],
      most < stat.max ? `${stat.name} <= ${most}` : [],
    ].flat();
  });
  const typed = chosen("balance.condition").trim();
  if (typed) bounds.push(bounds.length > 0 ? `(${typed})` : typed);
  return {
    condition: bounds.join(" and ") || null,
    with: chosenList("balance.with"),
    without: chosenList("balance.without"),
    using: [],
  };
}

export function subjects(catalogue?: Catalogue): Options {
  const techniques: Options = catalogue?.techniques.map(({ name, label }) => [name, label]) ?? [];
  const groups: Options = catalogue?.groups.map(([name, label]) => [name, t(`any of ${label}`, `${label}の術`)]) ?? [];
  return [...techniques, ...groups];
}

function Range({ stat }: { stat: StatRange }) {
  const [least, most] = rangeOf(stat);
  const write = (range: number[]) => choose({ "balance.ranges": JSON.stringify({ ...ranges(), [stat.name]: range }) });
  const picker = (label: string, value: number, onPick: (value: number) => void) => (
    <select aria-label={label} value={value} onChange={(event) => onPick(Number(event.currentTarget.value))}>
      {Array.from({ length: stat.max - stat.min + 1 }, (_, step) => (
        <option key={step} value={stat.min + step}>
          {stat.min + step}
        </option>
      ))}
    </select>
  );
  return (
    <div class="range">
      <b>{stat.label}</b>
      {picker(t(`Least ${stat.label}`, `${stat.label}の下限`), least, (value) => write([value, Math.max(value, most)]))}
      {t("to", "〜")}
      {picker(t(`Most ${stat.label}`, `${stat.label}の上限`), most, (value) => write([Math.min(least, value), value]))}
    </div>
  );
}

export function ScopeForm({ catalogue }: { catalogue?: Catalogue }) {
  const [a, b = a] = catalogue?.stats.map(({ label }) => label) ?? [""];
  return (
    <>
      <h3>{t("Which builds", "調べる範囲")}</h3>
      {catalogue?.stats.map((stat) => (
        <Range key={stat.name} stat={stat} />
      ))}
      <div class="fields">
        <Several name="balance.with" label={t("Only builds with", "必ず入れる術")} options={subjects(catalogue)} />
        <Several name="balance.without" label={t("Only builds without", "入れない術")} options={subjects(catalogue)} />
      </div>
      <details open={chosen("balance.condition") !== "" || undefined}>
        <summary>{t("Narrow by a formula", "式で絞り込む")}</summary>
        <Field name="balance.condition" label={t("Only builds where", "能力値の条件")} hint={`${a} >= ${b}`} />
      </details>
    </>
  );
}
