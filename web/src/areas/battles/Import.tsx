import { useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Dialog } from "../../ui/Dialog";
import { Problems } from "../../ui/Problems";
import { addCharacters } from "../../work/characters";
import { inForce } from "../../work/current";
import { entriesOf } from "../events/entries";
import { ReadAs, sheetExample } from "../events/ReadAs";

export function Import({ files, onClose }: { files: TextFile[]; onClose(): void }) {
  const [pasted, setPasted] = useState("");
  const reading = useAnswer("read", inForce.value.duel, { entries: entriesOf(pasted, files, []) });
  const sheets = reading.problems ? [] : (reading.value?.entrants.map((entrant) => entrant.sheet) ?? []);
  const add = () => {
    addCharacters(sheets);
    onClose();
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
            onInput={(event) => setPasted(event.currentTarget.value)}
          />
        </label>
      )}
      <Action className="primary" isOff={sheets.length === 0 || !reading.isCurrent} onPress={add}>
        {t(`Add ${sheets.length} to my characters`, `${sheets.length}人を追加する`)}
      </Action>
      <Problems problems={reading.problems} />
      {reading.value && !reading.problems && <ReadAs reading={reading.value} />}
    </Dialog>
  );
}
