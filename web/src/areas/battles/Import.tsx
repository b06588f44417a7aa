import { useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { ColumnChoice, Remedy, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Dialog } from "../../ui/Dialog";
import { Problems } from "../../ui/Problems";
import { addCharacters, isKept, titleOf } from "../../work/characters";
import { inForce } from "../../work/current";
import { choose, chosen } from "../../work/view";
import { entriesOf, withColumn } from "../events/entries";
import { ReadAs, sheetExample } from "../events/ReadAs";

const NAMES_TOLD = 5;

export function Import({ files, onClose }: { files: TextFile[]; onClose(): void }) {
  const pasted = files.length === 0 ? chosen("draft.sheets") : "";
  const [columns, setColumns] = useState<ColumnChoice[]>([]);
  const [keeps_latest, setKeepsLatest] = useState(false);
  const reading = useAnswer("read", inForce.value.duel, {
    entries: { ...entriesOf(pasted, files, []), columns, keeps_latest },
  });
  const read = reading.problems ? [] : (reading.value?.entrants.map((entrant) => entrant.sheet) ?? []);
  const sheets = read.filter((sheet) => !isKept(sheet));
  const add = () => {
    addCharacters(sheets);
    const names =
      sheets.slice(0, NAMES_TOLD).map(titleOf).join(t(", ", "、")) + (sheets.length > NAMES_TOLD ? "…" : "");
    notify(t(`Added ${sheets.length}: ${names}`, `${sheets.length}人を追加しました：${names}`));
    // What was refused stays, to be put right.
    if (reading.value?.rejected.length) return;
    if (files.length === 0) choose({ "draft.sheets": "" });
    onClose();
  };
  const remedy = (remedy: Remedy) => {
    if (remedy.kind === "choose_column") setColumns(withColumn(columns, remedy.key, remedy.heading));
    else setKeepsLatest(true);
  };
  return (
    <Dialog title={t("Add characters", "キャラクターを取り込む")} onClose={onClose}>
      {files.length === 0 && (
        <label class="field">
          <span>{t("Sheets, a table or one-line builds", "シート、表、または一行のビルド")}</span>
          <textarea
            rows={7}
            value={pasted}
            placeholder={sheetExample()}
            onInput={(event) => choose({ "draft.sheets": event.currentTarget.value })}
          />
        </label>
      )}
      <Action className="primary" isOff={sheets.length === 0 || !reading.isCurrent} onPress={add}>
        {t(`Add ${sheets.length} to my characters`, `${sheets.length}人を追加する`)}
      </Action>
      {read.length > sheets.length && (
        <p class="quiet">
          {t(
            `Already among your characters: ${read.length - sheets.length}`,
            `${read.length - sheets.length}人は追加済みです。`,
          )}
        </p>
      )}
      <Problems problems={reading.problems} />
      {reading.value && !reading.problems && <ReadAs reading={reading.value} onRemedy={remedy} />}
    </Dialog>
  );
}
