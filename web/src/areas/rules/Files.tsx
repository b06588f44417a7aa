import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { TextFile } from "../../core/protocol";
import { Editor } from "../../editor/Editor";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { download } from "../../ui/files";
import { NameDialog } from "../../ui/NameDialog";
import { DropZone, Upload } from "../../ui/Upload";
import { files, inForce, update } from "../../work/current";
import type { Game } from "../../work/format";
import { BUILT_IN, blankRules } from "../../work/starter";
import { addText, deleteText, RULES } from "../../work/texts";
import { choose, chosen } from "../../work/view";
import { bundledFile } from "./bundled";
import { RulesEditor } from "./RulesEditor";

function withExtension(name: string): string {
  return /\.rules$/i.test(name) ? name : `${name}.rules`;
}

function take(incoming: TextFile[]): void {
  for (const { name: given, text } of incoming) {
    const name = addText(RULES, { name: withExtension(given), text });
    if (name !== given) notify(t(`${given} was added as ${name}.`, `${given} は ${name} という名前で追加しました。`));
    choose({ "rules.file": name });
  }
}

/** Under its own game, which the core knows; a file with errors goes under the one on show. */
async function putInForce(name: string, onShow: Game): Promise<void> {
  const game = (await ask("catalogue", name, {})).value?.game ?? onShow;
  update((work) => {
    work.inForce[game] = name;
    work.view["rules.game"] = game;
  });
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
    <DropZone onFiles={take}>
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
        <Upload onFiles={take} />
        <Action isOff={!file} onPress={() => file && download(file.name, file.text)}>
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
