import type { Entries, Reading, Sheet, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Paged } from "../../ui/Paged";
import { Problems } from "../../ui/Problems";
import { buildOf, sheetOf } from "../../work/characters";
import { addFile } from "../../work/names";

export function sheetExample(): string {
  return t(
    "Name: Izayoi\nmind 2  skill 4  body 3\nTechniques: dagger, moon, dagger",
    "名前：十六夜\n心：2　技：4　体：3\n術：短刀、月、短刀",
  );
}

export function entriesOf(pasted: string, files: TextFile[], sheets: Sheet[]): Entries {
  const texts: TextFile[] = [];
  if (pasted.trim()) texts.push({ name: t("pasted text", "貼り付けた文章"), text: pasted });
  for (const file of files) addFile(texts, file);
  return { texts, sheets: sheets.map(sheetOf) };
}

/** How each entry was read, with what went wrong first. */
export function ReadAs({ reading: { entrants, rejected, warnings } }: { reading: Reading }) {
  const refused = ({ name, problems }: Reading["rejected"][number], index: number) => (
    <li key={index}>
      {name && <b>{name}</b>}
      <Problems problems={problems} />
    </li>
  );
  const entrant = ({ sheet, place }: Reading["entrants"][number], index: number) => (
    <li key={index}>
      <b>{sheet.name}</b> <span class="grow">{buildOf(sheet)}</span>
      {place && <span class="quiet">{t(`${place.file}, line ${place.line}`, `${place.file} ${place.line}行目`)}</span>}
    </li>
  );
  return (
    <>
      <Paged className="refused" items={rejected} row={refused} />
      <Problems problems={warnings} />
      <Paged className="entrants" items={entrants} row={entrant} />
    </>
  );
}
