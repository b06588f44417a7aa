import { useAnswer } from "../../core/ask";
import type { Place, Remedy, RosterRead } from "../../core/protocol";
import { t } from "../../lang";
import { Paged } from "../../ui/Paged";
import { Problems } from "../../ui/Problems";
import { buildOf, statsInWords, techniquesInWords } from "../../work/characters";
import { inForce } from "../../work/current";

export function sheetExample(): string {
  return t(
    "Name: Izayoi\nmind 2  skill 4  body 3\nTechniques: dagger, moon, dagger",
    "名前：十六夜\n心：2　技：4　体：3\n術：短刀、月、短刀",
  );
}

function Line({ place }: { place: Place | null }) {
  return (
    place && <span class="quiet">{t(`${place.file}, line ${place.line}`, `${place.file} ${place.line}行目`)}</span>
  );
}

/** How each entry was read, with what went wrong first. */
export function ReadAs({ reading, onRemedy }: { reading: RosterRead; onRemedy(remedy: Remedy): void }) {
  const catalogue = useAnswer("catalogue", inForce.value.duel, {}).value;
  const { entrants, rejected, warnings, passed_over, passed_over_count: count } = reading;
  const refused = ({ name, problems }: RosterRead["rejected"][number], index: number) => (
    <li key={index}>
      {name && <b>{name}</b>}
      <Problems problems={problems} onRemedy={onRemedy} />
    </li>
  );
  const entrant = ({ sheet, place }: RosterRead["entrants"][number], index: number) => (
    <li key={index}>
      <b>{sheet.name}</b>
      {sheet.player && <span class="quiet">{t(`played by ${sheet.player}`, `PL：${sheet.player}`)}</span>}
      <span class="build">
        {statsInWords(sheet, catalogue)}
        {t(": ", "：")}
        {techniquesInWords(sheet, catalogue)}
      </span>
      <code class="quiet">{buildOf(sheet)}</code>
      <Line place={place} />
    </li>
  );
  const passed = ({ place, why, text }: RosterRead["passed_over"][number], index: number) => (
    <li key={index}>
      <span class="chip">{why}</span> <span class="grow">{text}</span>
      <Line place={place} />
    </li>
  );
  return (
    <>
      <Paged className="refused" items={rejected} row={refused} />
      <Problems problems={warnings} onRemedy={onRemedy} />
      <Paged className="entrants" items={entrants} row={entrant} />
      {count > 0 && (
        <details>
          <summary>{t(`Passed over (${count})`, `読み飛ばしたところ（${count}件）`)}</summary>
          <Paged className="entrants" items={passed_over} row={passed} />
        </details>
      )}
    </>
  );
}
