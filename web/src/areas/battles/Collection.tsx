import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { download, readEntries } from "../../ui/files";
import { Paged } from "../../ui/Paged";
import { DropZone, Upload } from "../../ui/Upload";
import {
  addCharacters,
  deleteCharacter,
  edit,
  sheetOf,
  statsInWords,
  techniquesInWords,
  titleOf,
} from "../../work/characters";
import { characters, inForce } from "../../work/current";
import type { Character } from "../../work/format";

import { Import } from "./Import";

export async function makeCharacter(): Promise<void> {
  const { value, problems } = await ask("blank", inForce.value.duel, {});
  if (problems) notify(problems[0].message);
  else edit(addCharacters([{ ...value, name: t("New character", "新しいキャラクター") }])[0]);
}

async function saveAll(): Promise<void> {
  const { value } = await ask("write", "", { sheets: characters.value.map(sheetOf) });
  if (value) download("characters.csv", value);
}

export function Collection() {
  const [importing, setImporting] = useState<TextFile[]>();
  const rules = inForce.value.duel;
  const catalogue = useAnswer("catalogue", rules, {}).value;
  const checks = useAnswer("inspect", rules, { sheets: characters.value.map(sheetOf) }).value;
  const row = (character: Character, index: number) => (
    <li class="card row" key={character.id}>
      <button type="button" class="portrait grow" onClick={() => edit(character.id)}>
        <b>{titleOf(character)}</b>
        <span class="quiet">{statsInWords(character, catalogue)}</span>
        <span>{techniquesInWords(character, catalogue)}</span>
        {checks?.[index]?.problems[0] && <span class="illegal">{checks[index].problems[0].message}</span>}
      </button>
      <Action
        label={t(`Delete ${titleOf(character)}`, `${titleOf(character)}を削除`)}
        onPress={() => deleteCharacter(character)}
      >
        ×
      </Action>
    </li>
  );
  return (
    <DropZone onFiles={setImporting} read={readEntries}>
      <h2>{t("My characters", "キャラクター")}</h2>
      <div class="row">
        <Action className="primary" onPress={makeCharacter}>
          {t("Make a character", "新しく作る")}
        </Action>
        <Action onPress={() => setImporting([])}>{t("Paste a sheet", "シートを貼り付ける")}</Action>
      </div>
      <Paged className="cards" items={characters.value} row={row} />
      <div class="row">
        <Upload onFiles={setImporting} read={readEntries} />
        <Action isOff={characters.value.length === 0} onPress={saveAll}>
          {t("Save all as CSV", "全員をCSVに書き出す")}
        </Action>
      </div>
      {importing && <Import files={importing} onClose={() => setImporting(undefined)} />}
    </DropZone>
  );
}
