// The numbers of a set of rules that a control can change.

import type { Catalogue, Knob, Listing } from "../../core/protocol";
import { t } from "../../lang";

export function pathOf({ name }: Pick<Knob, "name">): string {
  return name.owner === null ? name.member : `${name.owner}.${name.member}`;
}

/** Every declaration that has a number to change, after those of the game as a whole. */
export function tunable(catalogue: Catalogue): Listing[] {
  const general = {
    name: "",
    label: t("The game", "ゲーム全体"),
    facts: [],
    knobs: catalogue.general,
    school: null,
    size: null,
    is_own: false,
  };
  return [general, ...catalogue.techniques, ...catalogue.others].filter((listing) => listing.knobs.length > 0);
}

/** By path, each labelled with its owner. */
export function knobsOf(catalogue: Catalogue): Map<string, Knob> {
  const labelled = ({ label, knobs }: Listing) => knobs.map((knob) => ({ ...knob, label: `${label} ${knob.label}` }));
  return new Map(
    tunable(catalogue)
      .flatMap(labelled)
      .map((knob) => [pathOf(knob), knob]),
  );
}
