import sampleEntries from "../../../../rules/characters/dojo.csv?raw";
import { ask, useAnswer } from "../../core/ask";
import type { Remedy } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Switch } from "../../ui/controls";
import { download, readEntries } from "../../ui/files";
import { Problems } from "../../ui/Problems";
import { DropZone, Upload } from "../../ui/Upload";
import { event, inForce, update } from "../../work/current";
import type { Work } from "../../work/format";
import { edited, type TextEdit } from "../../work/texts";
import { choose, chosen } from "../../work/view";
import { Announcement } from "./Announcement";
import { Columns } from "./Columns";
import { enterLinks } from "./characterLinks";
import { addEntryFiles, chooseColumns, chosenColumns, deleteEntryFile, eventEntries, withColumn } from "./entries";
import { PastEvents } from "./PastEvents";
import { ReadAs, sheetExample } from "./ReadAs";
import { Spectator, Tournament } from "./Tournament";

function writeThread(edit: TextEdit): void {
  const write = ({ event }: Work) => Object.assign(event, { thread: edited(event.thread, edit) });
  update(t("the edit to the entries", "エントリーの編集"), write, true);
  enterLinks(edit);
}

function remedy(remedy: Remedy): void {
  if (remedy.kind === "choose_column") chooseColumns(withColumn(chosenColumns(), remedy.key, remedy.heading));
  else choose({ "events.latest": "on" });
}

async function saveRoster(as_csv: boolean): Promise<void> {
  const { value, problems } = await ask("tidy", inForce.value.duel, { entries: eventEntries(), as_csv });
  if (problems) notify(problems[0].message);
  else download(as_csv ? "entrants.csv" : "entrants.txt", value);
}

export function Events() {
  return chosen("link.kind") === "results" ? <Spectator entries={eventEntries()} /> : <Hosting />;
}

function Hosting() {
  const { thread, files } = event.value;
  const entries = eventEntries();
  const { value, problems } = useAnswer("read", inForce.value.duel, { entries });
  const reading = problems ? undefined : value;
  const count = reading?.entrants.length ?? 0;
  return (
    <div class="split">
      <DropZone onFiles={addEntryFiles} read={readEntries}>
        <Announcement />
        <h2>{t("Entries", "エントリー")}</h2>
        <label class="field">
          <span>
            {t(
              "Paste a thread, sheets, a table or links to characters, or drop files or workbooks here",
              "スレッドやシート、表、キャラクターのリンクを貼り付けるか、ここにファイル（Excelも可）をドロップ",
            )}
          </span>
          <textarea
            rows={8}
            value={thread}
            placeholder={sheetExample()}
            onInput={(typing) => writeThread({ from: event.peek().thread, to: typing.currentTarget.value })}
          />
        </label>
        <div class="row">
          <Upload onFiles={addEntryFiles} read={readEntries} />
          <Action onPress={() => addEntryFiles([{ name: "dojo.csv", text: sampleEntries }])}>
            {t("Add sample entries", "見本を追加")}
          </Action>
        </div>
        <ul class="entrants">
          {files.map(({ name }) => (
            <li key={name}>
              <span class="grow">{name}</span>
              <Action label={t(`Delete ${name}`, `${name}を削除`)} onPress={() => deleteEntryFile(name)}>
                ×
              </Action>
            </li>
          ))}
        </ul>
        <Switch name="events.collection" label={t("Enter my characters too", "自分のキャラクターも参加させる")} />
        <Switch
          name="events.latest"
          label={t("Keep only the last entry under each name", "同じ名前は最後のエントリーだけ使う")}
        />
        <Columns reading={value} />
        <h2>{t(`How they were read (${count})`, `読み取り結果（${count}人）`)}</h2>
        <Problems problems={problems} onRemedy={remedy} />
        {reading && <ReadAs reading={reading} onRemedy={remedy} />}
        {count > 0 && (
          <div class="row">
            <Action onPress={() => saveRoster(true)}>{t("Save them as CSV", "名簿をCSVで保存")}</Action>
            <Action onPress={() => saveRoster(false)}>{t("Save them as sheets", "名簿をシートで保存")}</Action>
          </div>
        )}
      </DropZone>
      <div>
        <Tournament entries={entries} count={count} refused={reading?.rejected.length ?? 0} />
        <PastEvents />
      </div>
    </div>
  );
}
