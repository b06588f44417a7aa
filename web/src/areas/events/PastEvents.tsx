import { useEffect, useState } from "preact/hooks";
import type { Searched } from "../../core/protocol";
import { Task } from "../../core/task";
import { lang, t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Dialog } from "../../ui/Dialog";
import { Problems } from "../../ui/Problems";
import { EVERY_FORMAT, Save } from "../../ui/Save";
import { sheetOf, titleOf } from "../../work/characters";
import { files, inForce, work } from "../../work/current";
import type { PastEvent } from "../../work/format";
import { toFragment } from "../../work/link";
import { wholeGame } from "../balance/searching";
import { BuildsReport } from "../battles/BuildsReport";
import { deleteEvent, totals } from "./past";

const task = new Task();

async function open(past: PastEvent): Promise<void> {
  const fragment = await toFragment({ work: past.work });
  if (fragment) location.hash = fragment;
  else notify(t("That event is too large to open here.", "この大会は大きすぎるため、ここでは開けません。"));
}

export function PastEvents() {
  const [compared, setCompared] = useState<PastEvent>();
  const events = work.value.pastEvents ?? [];
  if (events.length === 0) return null;
  const headers = [
    t("player", "プレイヤー"),
    t("events", "出場"),
    t("titles", "優勝"),
    t("wins", "勝"),
    t("draws", "分"),
    t("losses", "敗"),
  ];
  const champions = ({ work, standings }: PastEvent) =>
    work.characters
      .filter((_, place) => standings.some(({ entrant, rank }) => rank === 1 && entrant === place))
      .map(titleOf)
      .join(t(", ", "、"));
  return (
    <section class="past">
      <h2>{t("Past events", "過去の大会")}</h2>
      <ul class="cards">
        {events.toReversed().map((past) => (
          <li class="card" key={past.id}>
            <b>{past.name}</b> <span class="quiet">{past.date}</span>
            <div>{t(`Won by ${champions(past)}`, `優勝：${champions(past)}`)}</div>
            <div class="row compact">
              <Action onPress={() => open(past)}>{t("Open it", "結果を開く")}</Action>
              <Action onPress={() => setCompared(past)}>{t("Rule changes since", "その後のルール変更")}</Action>
              <Action label={t(`Delete ${past.name}`, `${past.name}を削除`)} onPress={() => deleteEvent(past)}>
                ×
              </Action>
            </div>
          </li>
        ))}
      </ul>
      <h3>{t("Totals by player", "プレイヤー別の通算成績")}</h3>
      <table>
        <thead>
          <tr>
            {headers.map((header, column) => (
              <th key={header} class={column > 0 ? "figure" : ""}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {totals(events).map(({ player, events, titles, wins, draws, losses }) => (
            <tr key={player}>
              <td>{player}</td>
              {[events, titles, wins, draws, losses].map((figure, column) => (
                <td key={column} class="figure">
                  {figure}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {compared && <PatchNotes past={compared} onClose={() => setCompared(undefined)} />}
    </section>
  );
}

/** From the event's rules to those in force, with what that does to its entrants. */
function PatchNotes({ past, onClose }: { past: PastEvent; onClose(): void }) {
  const [found, setFound] = useState<Searched>();
  const folder = `event-${past.date}/`;
  const old = past.work.files.map(({ name, text }) => ({ name: folder + name, text }));
  const basis = { files: [...files.value, ...old], rules: inForce.value.duel };
  const entrants = past.work.characters.map(sheetOf);
  useEffect(() => {
    const { duel } = past.work.inForce;
    const job = {
      old: old.some(({ name }) => name === folder + duel) ? folder + duel : duel,
      entrants,
      budget: wholeGame([]),
    };
    task.run("diff", basis, job, EVERY_FORMAT).then(({ value }) => setFound(value));
    return () => task.stop();
  }, []);
  const shown = found?.shown[lang.value];
  return (
    <Dialog title={t(`Rule changes since ${past.name}`, `${past.name}からのルール変更`)} onClose={onClose}>
      {task.running.value && <progress aria-label={t("Progress", "進み具合")} />}
      <Problems problems={task.problems.value} />
      {shown && <Save stem="patch-notes" formats={EVERY_FORMAT} files={() => shown.files} />}
      {shown && <BuildsReport shown={shown} basis={basis} known={entrants} />}
    </Dialog>
  );
}
