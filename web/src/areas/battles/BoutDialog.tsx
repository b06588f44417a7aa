import { useState } from "preact/hooks";
import type { Basis } from "../../core/ask";
import type { Sheet } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { addCharacters, fighters, isKept, titleOf } from "../../work/characters";
import { characters } from "../../work/current";
import { Bout } from "./Bout";

/** A battle of one or two fighters from a report, who need not be in the collection. */
export function BoutDialog({ guests, basis, onClose }: { guests: Sheet[]; basis: Basis; onClose(): void }) {
  const [first, second] = guests;
  const [opponents] = useState<Sheet[]>(() => (second ? [second, ...characters.value] : [...characters.value, first]));
  const [picked, setPicked] = useState(() => (second ? 0 : Math.max(opponents.indexOf(fighters()?.[1] ?? first), 0)));
  const options: Options = opponents.map((sheet, index) => [String(index), titleOf(sheet)]);
  return (
    <Dialog title={t("The battle", "対戦")} onClose={onClose}>
      <div class="versus">
        <Action isOff={isKept(first)} onPress={() => addCharacters([first])}>
          {isKept(first) ? t("In my characters", "追加済み") : t("Add to my characters", "キャラクターに追加")}
        </Action>
        <span />
        <Select
          label={t("Against", "相手")}
          options={options}
          value={String(picked)}
          onPick={(index) => setPicked(Number(index))}
        />
      </div>
      <Bout fighters={[first, opponents[picked]]} basis={basis} />
    </Dialog>
  );
}
