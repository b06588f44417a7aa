import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Entries, Format, Plan, Sheet } from "../../core/protocol";
import { Task } from "../../core/task";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { type Options, Select, Switch } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Report } from "../../ui/Report";
import { Outdated, Run } from "../../ui/Run";
import { EVERY_FORMAT, Save } from "../../ui/Save";
import { buildOf, titleOf } from "../../work/characters";
import { inForce } from "../../work/current";
import { chosen } from "../../work/view";
import { BoutDialog } from "../battles/BoutDialog";
import { PlanForm, plan } from "./Plan";
import { Posts } from "./Posts";

const tournament = new Task<"tournament">();
/** The entries and the plan of the last run, as JSON. */
const played = signal("");

export function Tournament({ entries, count, refused }: { entries: Entries; count: number; refused: number }) {
  const [match, setMatch] = useState<Sheet[]>();
  const rules = inForce.value.duel;
  const { value, problems } = tournament.answer.value ?? {};
  const planned = plan();
  const question = JSON.stringify([entries, planned]);
  const run = async (extras: Partial<Plan>, formats?: Format[]) => {
    if (!planned) return undefined;
    played.value = question;
    return (await tournament.run("tournament", rules, { entries, plan: { ...planned, ...extras } }, formats)).value;
  };
  const lists_matches = chosen("events.matches") !== "";
  const label = refused
    ? t(`Play without the ${refused} with errors`, `エラーのある${refused}件を除いて開催`)
    : t("Play the tournament", "大会を開催");
  const open = (places: number[]) => value && setMatch(places.map((place) => value.entrants[place]));
  return (
    <>
      <h2>{t("The tournament", "大会")}</h2>
      <PlanForm />
      <Run task={tournament} label={label} isOff={count < 2 || !planned} onRun={() => run({})} />
      {!planned && <p class="quiet">{t("Fill in each number above.", "上の欄に整数を入れてください。")}</p>}
      {count < 2 && <p class="quiet">{t("It takes at least two entrants.", "参加者が二人以上必要です。")}</p>}
      <Problems problems={problems} />
      {value && (
        <>
          <h2>{value.shown.title}</h2>
          {(tournament.isOutdated(rules) || played.value !== question) && <Outdated />}
          <Save
            stem="tournament"
            formats={EVERY_FORMAT}
            files={async (format) => (await run({ lists_matches }, [format]))?.shown.files}
          />
          <Switch
            name="events.matches"
            label={t("List every match in saved files", "書き出すファイルに全試合の一覧を含める")}
          />
          <Posts key={played.value} cut={async (split) => (await run({ lists_matches, split }))?.posts} />
          <Report
            shown={value.shown}
            onOpen={(data) =>
              data.entrants
                ? open(data.entrants.split(" ").map(Number))
                : openBuild(data.builds, value.entrants, setMatch)
            }
          />
          <MatchPicker key={value.entrants.length} entrants={value.entrants} onOpen={open} />
        </>
      )}
      {match && <BoutDialog guests={match} onClose={() => setMatch(undefined)} />}
    </>
  );
}

function openBuild(build: string | undefined, entrants: Sheet[], show: (guests: Sheet[]) => void): void {
  const entrant = entrants.find((sheet) => buildOf(sheet) === build?.replace(/:$/, ""));
  if (entrant) show([entrant]);
}

function MatchPicker({ entrants, onOpen }: { entrants: Sheet[]; onOpen(places: number[]): void }) {
  const [places, setPlaces] = useState([0, 1]);
  const options: Options = entrants.map((sheet, place) => [String(place), `${titleOf(sheet)} (${place + 1})`]);
  const labels = [t("Entrant", "参加者"), t("Against", "相手")];
  return (
    <div class="row">
      {labels.map((label, seat) => (
        <div class="grow" key={label}>
          <Select
            label={label}
            options={options}
            value={String(places[seat])}
            onPick={(place) => setPlaces(places.with(seat, Number(place)))}
          />
        </div>
      ))}
      <Action onPress={() => onOpen(places.toSorted((a, b) => a - b))}>{t("Open the match", "試合を開く")}</Action>
    </div>
  );
}
