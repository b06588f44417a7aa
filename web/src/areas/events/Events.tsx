import sampleEntries from "../../../../rules/characters/dojo.csv?raw";
import { useAnswer } from "../../core/ask";
import type { TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Switch } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { DropZone, Upload } from "../../ui/Upload";
import { characters, event, inForce, update } from "../../work/current";
import { addText, deleteText, ENTRIES } from "../../work/texts";
import { chosen } from "../../work/view";
import { entriesOf, ReadAs, sheetExample } from "./ReadAs";
import { Tournament } from "./Tournament";

function take(files: TextFile[]): void {
  for (const file of files) addText(ENTRIES, file);
}

function writeThread(thread: string): void {
  update((work) => Object.assign(work.event, { thread }));
}

export function Events() {
  const { thread, files } = event.value;
  const entries = entriesOf(thread, files, chosen("events.collection") ? characters.value : []);
  const { value, problems } = useAnswer("read", inForce.value.duel, { entries });
  const reading = problems ? undefined : value;
  const count = reading?.entrants.length ?? 0;
  return (
    <div class="split">
      <DropZone onFiles={take}>
        <h2>{t("Entries", "エントリー")}</h2>
        <label class="field">
          <span>
            {t(
              "Paste a thread, sheets or a table, or drop files here",
              "スレッドやシート、表を貼り付けるか、ここにファイルをドロップ",
            )}
          </span>
          <textarea
            rows={8}
            value={thread}
            placeholder={sheetExample()}
            onInput={(typing) => writeThread(typing.currentTarget.value)}
          />
        </label>
        <div class="row">
          <Upload onFiles={take} />
          <Action onPress={() => take([{ name: "dojo.csv", text: sampleEntries }])}>
            {t("Add sample entries", "見本を追加")}
          </Action>
        </div>
        <ul class="entrants">
          {files.map(({ name }) => (
            <li key={name}>
              <span class="grow">{name}</span>
              <Action label={t(`Delete ${name}`, `${name}を削除`)} onPress={() => deleteText(ENTRIES, name)}>
                ×
              </Action>
            </li>
          ))}
        </ul>
        <Switch name="events.collection" label={t("Enter my characters too", "自分のキャラクターも参加させる")} />
        <h2>{t(`How they were read (${count})`, `読み取り結果（${count}人）`)}</h2>
        <Problems problems={problems} />
        {reading && <ReadAs reading={reading} />}
      </DropZone>
      <div>
        <Tournament entries={entries} count={count} refused={reading?.rejected.length ?? 0} />
      </div>
    </div>
  );
}
