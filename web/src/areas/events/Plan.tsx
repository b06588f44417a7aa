import type { Plan, Seeding, TieBreak } from "../../core/protocol";
import { t } from "../../lang";
import { Choice, Field, type Options, Select, Switch } from "../../ui/controls";
import { choose, chosen, chosenOf, type ViewKey } from "../../work/view";

const FORMATS = ["round-robin", "knockout", "groups"] as const;
const SEEDINGS: Seeding[] = ["draw", "order", "round-robin"];
const TIE_BREAKS: TieBreak[] = ["head-to-head", "sonneborn-berger", "life"];

/** A whole number as it is typed, full-width or not. */
export function wholeNumber(key: ViewKey): number | undefined {
  const typed = chosen(key).normalize("NFKC").trim();
  return /^\d{1,9}$/.test(typed) ? Number(typed) : undefined;
}

function choices() {
  const format = chosenOf("events.format", FORMATS);
  const seeding = chosenOf("events.seeding", format === "groups" ? SEEDINGS.slice(0, 2) : SEEDINGS);
  const names = chosen("events.tie_breaks").split(",");
  return {
    format,
    seeding,
    isDrawn: format !== "round-robin" && seeding === "draw",
    hasLeague: format !== "knockout" || seeding === "round-robin",
    tieBreaks: names.flatMap((name) => TIE_BREAKS.filter((known) => known === name)),
  };
}

/** Nothing, while a number that it needs is not one. */
export function plan(): Plan | undefined {
  const { format, seeding, isDrawn, hasLeague, tieBreaks } = choices();
  const seed = isDrawn ? wholeNumber("events.seed") : 0;
  const [count, advance] = [wholeNumber("events.groups"), wholeNumber("events.advance")];
  const stages = format === "groups" ? count && advance && { groups: { count, advance } } : format;
  if (!stages || seed === undefined) return undefined;
  const title = chosen("events.title");
  return {
    stages,
    seeding,
    seed,
    title,
    tie_breaks: hasLeague ? tieBreaks : [],
    has_third_place: format !== "round-robin" && chosen("events.third_place") !== "",
    keeps_apart: format === "groups" && chosen("events.apart") !== "",
    hides_results: chosen("link.kind") === "results",
    lists_matches: false,
    split: null,
    site: null,
  };
}

export function PlanForm() {
  const { format, isDrawn, hasLeague, tieBreaks } = choices();
  const formats: Options = [
    ["round-robin", t("Round robin", "総当たり戦")],
    ["knockout", t("Knockout", "トーナメント")],
    ["groups", t("Groups, then a knockout", "予選リーグ＋決勝トーナメント")],
  ];
  const seedings: Options = [
    ["draw", t("By lot", "抽選")],
    ["order", t("In order of entry", "エントリー順")],
    ["round-robin", t("By a round robin", "総当たり戦の順位")],
  ];
  // An event that already has groups keeps its bracket, and a new one keeps group mates apart.
  const pickFormat = (picked: string) =>
    choose({ "events.format": picked, ...(picked === "groups" && { "events.apart": "on" }) });
  return (
    <>
      <div class="fields">
        <Select label={t("Format", "形式")} options={formats} value={format} onPick={pickFormat} />
        {format === "groups" && (
          <>
            <Field name="events.groups" label={t("Groups", "予選の組数")} isNumeric />
            <Field name="events.advance" label={t("Advancing from each", "各組の通過人数")} isNumeric />
          </>
        )}
        {format !== "round-robin" && (
          <Choice
            name="events.seeding"
            label={t("Seeding", "組み合わせ")}
            options={format === "groups" ? seedings.slice(0, 2) : seedings}
          />
        )}
        {isDrawn && <Field name="events.seed" label={t("Number for the draw", "抽選番号")} isNumeric />}
        {hasLeague && <TieBreaks chosenSoFar={tieBreaks} />}
      </div>
      {format !== "round-robin" && (
        <Switch name="events.third_place" label={t("Play for third place", "3位決定戦を行う")} />
      )}
      {format === "groups" && (
        <Switch name="events.apart" label={t("Keep group mates apart", "同じ組どうしの再戦をなるべく後にする")} />
      )}
    </>
  );
}

function TieBreaks({ chosenSoFar }: { chosenSoFar: TieBreak[] }) {
  const options: Options = [
    ["", t("(share the rank)", "（同順位にする）")],
    ["head-to-head", t("Head-to-head", "直接対決")],
    ["sonneborn-berger", t("Sonneborn-Berger", "SB得点（勝った相手の勝点）")],
    ["life", t("Life left", "残り生命力")],
  ];
  const slots = [...chosenSoFar, ""].slice(0, TIE_BREAKS.length);
  return slots.map((name, place) => (
    <Select
      key={place}
      label={t(`Tie-break ${place + 1}`, `同点のとき（${place + 1}番目）`)}
      options={options}
      value={name}
      onPick={(picked) => choose({ "events.tie_breaks": slots.with(place, picked).filter(Boolean).join(",") })}
    />
  ));
}
