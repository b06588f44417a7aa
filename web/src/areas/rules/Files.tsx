import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { TextFile } from "../../core/protocol";
import { Editor } from "../../editor/Editor";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { downloadAll, readRules } from "../../ui/files";
import { NameDialog } from "../../ui/NameDialog";
import { DropZone, Upload } from "../../ui/Upload";
import { files, inForce, update } from "../../work/current";
import type { Game } from "../../work/format";
import { addRules } from "../../work/merge";
import { addFile } from "../../work/names";
import { BUILT_IN, blankRules } from "../../work/starter";
import { deleteText, RULES } from "../../work/texts";
import { choose, chosen } from "../../work/view";
import { bundledFile } from "./bundled";
import { RulesEditor } from "./RulesEditor";

function withExtension(name: string): string {
  return /\.rules$/i.test(name) ? name : `${name}.rules`;
}

/** Files that come together may use each other, so all keep their names, if need be in a new folder. */
function take(incoming: TextFile[]): void {
  if (incoming.length === 0) return;
  const named = incoming.map(({ name, text }) => ({ name: withExtension(name), text }));
  let [{ name: opened }] = named;
  update(t(`adding ${opened}`, `${opened} の追加`), (work) => {
    opened = named.length > 1 ? addRules(work, named) + opened : addFile(work.files, named[0]);
  });
  const given = incoming[0].name;
  if (opened !== given)
    notify(t(`${given} was added as ${opened}.`, `${given} は ${opened} という名前で追加しました。`));
  choose({ "rules.file": opened });
}

/** Under its own game, which the core knows; a file with errors goes under the one on show. */
async function putInForce(name: string, onShow: Game): Promise<void> {
  const { value } = await ask("catalogue", name, {});
  const game = value ? (value.is_duel ? "duel" : "combat") : onShow;
  update(t(`putting ${name} in force`, `${name} の適用`), (work) => Object.assign(work.inForce, { [game]: name }));
  choose({ "rules.game": game });
}

async function saveWithAllItUses(name: string): Promise<void> {
  const { value: used = [] } = await ask("sources", name, {});
  const wanted = [...new Set([name, ...used])];
  downloadAll(wanted.flatMap((each) => files.peek().filter((file) => file.name === each)));
}

function OfficialRules({ game }: { game: Game }) {
  const text = useAnswer("translate", "", { bundled: bundledFile(`${BUILT_IN[game]}.rules`) }).value;
  return text ? <Editor key={text} label={t("The official rules", "公式ルール")} text={text} /> : null;
}

export function Files({ game }: { game: Game }) {
  const [isNaming, setNaming] = useState(false);
  const named = (wanted: string) => files.value.find((file) => file.name === wanted);
  const file =
    chosen("rules.file") === BUILT_IN[game] ? undefined : (named(chosen("rules.file")) ?? named(inForce.value[game]));
  const isInForce = (name: string) => Object.values(inForce.value).includes(name);
  const options: Options = files.value.map(({ name }) => [
    name,
    isInForce(name) ? t(`${name} (in force)`, `${name}（適用中）`) : name,
  ]);
  options.push([BUILT_IN[game], t("The official rules (read only)", "公式ルール（閲覧のみ）")]);
  return (
    <DropZone onFiles={take} read={readRules}>
      <h2>{t("Write rules", "ルールを書く")}</h2>
      <div class="row">
        <div class="grow">
          <Select
            label={t("File", "編集するファイル")}
            options={options}
            value={file?.name ?? BUILT_IN[game]}
            onPick={(name) => choose({ "rules.file": name })}
          />
        </div>
        {file && !isInForce(file.name) && (
          <Action onPress={() => putInForce(file.name, game)}>{t("Put in force", "このルールを適用")}</Action>
        )}
      </div>
      {file ? (
        <RulesEditor key={file.name} file={file} hasTemplates={game === "duel"} />
      ) : (
        <OfficialRules game={game} />
      )}
      <div class="row">
        <Action onPress={() => setNaming(true)}>{t("New file", "新しいファイル")}</Action>
        <Upload onFiles={take} read={readRules} />
        <Action isOff={!file} onPress={() => file && saveWithAllItUses(file.name)}>
          {t("Save file", "書き出す")}
        </Action>
        <Action isOff={!file || isInForce(file.name)} onPress={() => file && deleteText(RULES, file.name)}>
          {t("Delete", "削除")}
        </Action>
      </div>
      {isNaming && (
        <NameDialog
          title={t("New file", "新しいファイル")}
          onName={(name) => take([{ name: withExtension(name), text: blankRules(game) }])}
          onClose={() => setNaming(false)}
        />
      )}
    </DropZone>
  );
}
