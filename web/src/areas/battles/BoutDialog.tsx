import { useState } from "preact/hooks";
import type { Sheet } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { addCharacters, buildOf, fighters, titleOf } from "../../work/characters";
import { characters } from "../../work/current";
import { Bout } from "./Bout";

/** A battle of one or two fighters from a report, who need not be in the collection. */
export function BoutDialog({ guests, onClose }: { guests: Sheet[]; onClose(): void }) {
  const [first, second] = guests;
  const [opponents] = useState<Sheet[]>(() => (second ? [second, ...characters.value] : [...characters.value, first]));
  const [picked, setPicked] = useState(() => (second ? 0 : Math.max(opponents.indexOf(fighters()?.[1] ?? first), 0)));
  const options: Options = opponents.map((sheet, index) => [String(index), titleOf(sheet)]);
  const isKept = characters.value.some((own) => own.name === first.name && buildOf(own) === buildOf(first));
  return (
    <Dialog title={t("The battle", "対戦")} onClose={onClose}>
      <div class="versus">
        <Action isOff={isKept} onPress={() => addCharacters([first])}>
          {isKept ? t("In my characters", "追加済み") : t("Add to my characters", "キャラクターに追加")}
        </Action>
        <span />
        <Select
          label={t("Against", "相手")}
          options={options}
          value={String(picked)}
          onPick={(index) => setPicked(Number(index))}
        />
      </div>
      <Bout fighters={[first, opponents[picked]]} />
    </Dialog>
  );
}
