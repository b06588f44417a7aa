import { useState } from "preact/hooks";
import { ask, type Basis } from "../../core/ask";
import type { Sheet, Shown } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Report } from "../../ui/Report";
import { buildOf } from "../../work/characters";
import { entriesOf } from "../events/entries";
import { BoutDialog } from "./BoutDialog";

/** A report whose builds open in a battle. Those that are `known` characters' go by their names. */
export function BuildsReport({ shown, basis, known = [] }: { shown: Shown; basis: Basis; known?: Sheet[] }) {
  const [guests, setGuests] = useState<Sheet[]>();
  const open = async ({ builds = "" }: DOMStringMap) => {
    const { value, problems } = await ask("read", basis, { entries: entriesOf(builds.replaceAll(" ", "\n"), [], []) });
    const [problem] = problems ?? value.rejected.flatMap((entry) => entry.problems);
    if (problem) return notify(problem.message);
    const names = [t("Build found", "見つかったビルド"), t("Its opponent", "相手のビルド")];
    const named = (sheet: Sheet, seat: number) =>
      known.find((own) => buildOf(own) === buildOf(sheet)) ?? { ...sheet, name: names[seat] };
    setGuests(value?.entrants.map(({ sheet }, seat) => named(sheet, seat)));
  };
  return (
    <>
      <Report shown={shown} onOpen={open} />
      {guests && <BoutDialog guests={guests} basis={basis} onClose={() => setGuests(undefined)} />}
    </>
  );
}
