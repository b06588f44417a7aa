import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Entries, Format, Job, Plan, PlayedEvent } from "../../core/protocol";
import { Task } from "../../core/task";
import { lang, t } from "../../lang";
import { sharing } from "../../shell/sharing";
import { Action } from "../../ui/Action";
import { type Options, Select, Switch } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Report } from "../../ui/Report";
import { Earlier, Outdated, Run } from "../../ui/Run";
import { EVERY_FORMAT, Save } from "../../ui/Save";
import { titleOf } from "../../work/characters";
import { inForce } from "../../work/current";
import { isSame } from "../../work/rebase";
import { basisOf, type Result, Results } from "../../work/results";
import { choose, chosen, snapshot } from "../../work/view";
import { BoutDialog } from "../battles/BoutDialog";
import { Picture } from "./Picture";
import { PlanForm, plan } from "./Plan";
import { Posts } from "./Posts";
import { isKept, keepEvent, startNextEvent } from "./past";

const task = new Task();
export const played = new Results<"tournament">("tournament");

async function play(job: Job<"tournament">): Promise<void> {
  const [work, keep] = [snapshot(), played.keeper()];
  const { value } = await task.run("tournament", basisOf({ work }), job);
  if (value) keep({ work, job, value });
}

export function Tournament({ entries, count, refused }: { entries: Entries; count: number; refused: number }) {
  const planned = plan();
  const job = planned && { entries, plan: planned };
  const [result] = played.all();
  useEffect(() => {
    if (!job || !chosen("link.is_played")) return;
    choose({ "link.is_played": "" });
    play(job);
  }, []);
  const label = refused
    ? t(`Play without the ${refused} with errors`, `エラーのある${refused}件を除いて開催`)
    : t("Play the tournament", "大会を開催");
  return (
    <>
      <h2>{t("The tournament", "大会")}</h2>
      <PlanForm />
      <Run task={task} label={label} isOff={count < 2 || !job} onRun={() => job && play(job)} />
      {!job && <p class="quiet">{t("Fill in each number above.", "上の欄に整数を入れてください。")}</p>}
      {count < 2 && <p class="quiet">{t("It takes at least two entrants.", "参加者が二人以上必要です。")}</p>}
      <Problems problems={task.problems.value} />
      {result && <Played key={result} result={result} job={job} />}
    </>
  );
}

/** What a results link opens on. */
export function Spectator({ entries }: { entries: Entries }) {
  const [match, setMatch] = useState<number[]>();
  const [result] = played.all();
  useEffect(() => {
    const planned = plan();
    if (planned && !result) play({ entries, plan: planned });
  }, []);
  if (!result)
    return task.running.value ? (
      <progress aria-label={t("Progress", "進み具合")} />
    ) : (
      <Problems problems={task.problems.value} />
    );
  const shown = result.value.shown[lang.value];
  return (
    <>
      <h2>{shown.title}</h2>
      <Report shown={shown} onOpen={(data) => setMatch(placesIn(data))} />
      {match && <MatchDialog result={result} places={match} onClose={() => setMatch(undefined)} />}
    </>
  );
}

function placesIn({ entrants }: DOMStringMap): number[] | undefined {
  return entrants?.split(" ").map(Number);
}

function MatchDialog({ result, places, onClose }: { result: Result<"tournament">; places: number[]; onClose(): void }) {
  return (
    <BoutDialog
      guests={places.map((place) => result.value.entrants[place])}
      basis={basisOf(result)}
      onClose={onClose}
    />
  );
}

/** The name of the pasted text follows the language, and changes nothing. */
function essentials(job?: Job<"tournament">): unknown {
  return job && [job.plan, { ...job.entries, texts: job.entries.texts.map(({ text }) => text) }];
}

function Played({ result, job }: { result: Result<"tournament">; job?: Job<"tournament"> }) {
  const [match, setMatch] = useState<number[]>();
  const shown = result.value.shown[lang.value];
  const now = useAnswer("catalogue", inForce.value.duel, {});
  const hasNewRules = now.problems || (now.value && now.value.fingerprint !== shown.rules[0][1]);
  // There is no luck in a battle, so playing the record again gives the same event.
  const again = async (extras: Partial<Plan>, formats?: Format[]) => {
    const plan = { ...result.job.plan, lists_matches: chosen("events.matches") !== "", ...extras };
    return (await task.run("tournament", basisOf(result), { ...result.job, plan }, formats)).value;
  };
  return (
    <>
      <h2>{shown.title}</h2>
      {(hasNewRules || !isSame(essentials(job), essentials(result.job))) && <Outdated />}
      <Save stem="tournament" formats={EVERY_FORMAT} files={async (format) => (await again({}, [format]))?.files} />
      <Switch
        name="events.matches"
        label={t("List every match in saved files", "書き出すファイルに全試合の一覧を含める")}
      />
      <div class="row compact">
        <Action onPress={() => (sharing.value = "results")}>{t("Share the results", "結果のリンクを作る")}</Action>
        <Picture event={result.value} title={shown.title} />
        <Action isOff={isKept(result)} onPress={() => keepEvent(result)}>
          {isKept(result) ? t("Kept", "記録済み") : t("Keep it among past events", "過去の大会として記録する")}
        </Action>
        <Action onPress={() => startNextEvent(result)}>{t("Start the next event", "次の大会を始める")}</Action>
      </div>
      <Posts cut={async (size) => (await again(size))?.posts} />
      <Report shown={shown} onOpen={(data) => setMatch(placesIn(data))} />
      <MatchPicker event={result.value} onOpen={setMatch} />
      <Earlier results={played} />
      {match && <MatchDialog result={result} places={match} onClose={() => setMatch(undefined)} />}
    </>
  );
}

/** Offers only those who met. */
function MatchPicker({ event: { entrants, met }, onOpen }: { event: PlayedEvent; onOpen(places: number[]): void }) {
  const [first, setFirst] = useState(0);
  const [picked, setPicked] = useState(0);
  const opponents = [...new Set(met.filter((group) => group.includes(first)).flat())].filter(
    (place) => place !== first,
  );
  const second = opponents.includes(picked) ? picked : opponents[0];
  const options = (places: number[]): Options =>
    places.map((place) => [String(place), `${titleOf(entrants[place])} (${place + 1})`]);
  return (
    <div class="row">
      <div class="grow">
        <Select
          label={t("Entrant", "参加者")}
          options={options([...entrants.keys()])}
          value={String(first)}
          onPick={(place) => setFirst(Number(place))}
        />
      </div>
      <div class="grow">
        <Select
          label={t("Against", "相手")}
          options={options(opponents)}
          value={String(second)}
          onPick={(place) => setPicked(Number(place))}
        />
      </div>
      <Action isOff={second === undefined} onPress={() => onOpen([first, second].toSorted((a, b) => a - b))}>
        {t("Open the match", "試合を開く")}
      </Action>
    </div>
  );
}
