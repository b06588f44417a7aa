import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Checked, PlayedScene, Problem, TextFile } from "../../core/protocol";
import { Editor } from "../../editor/Editor";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Select } from "../../ui/controls";
import { download } from "../../ui/files";
import { NameDialog } from "../../ui/NameDialog";
import { Problems } from "../../ui/Problems";
import { CopyButton, Save } from "../../ui/Save";
import { DropZone, Upload } from "../../ui/Upload";
import { inForce, scenes } from "../../work/current";
import { currentScene } from "../../work/scenes";
import { addText, deleteText, SCENES, writeText } from "../../work/texts";
import { choose } from "../../work/view";
import { Board } from "./Board";
import { Composer } from "./Composer";

const NO_ONE: PlayedScene = {
  log: [],
  characters: [],
  npcs: [],
  groups: [],
  round: null,
  last: "",
  is_pending: false,
  rolled: [],
  problems: [],
  files: [],
};

function take(files: TextFile[]): void {
  for (const file of files) choose({ "mahoujin.scene": addText(SCENES, file) });
}

/** Each scene has a seed of its own, or all would roll the same dice. */
function begin(name: string): void {
  const [seed] = crypto.getRandomValues(new Uint16Array(1));
  take([
    {
      name: name.endsWith(".txt") ? name : `${name}.txt`,
      text: t(`unit: 200\nseed: ${seed}\n`, `判定単位：200\nシード：${seed}\n`),
    },
  ]);
}

/** Underlines each line that has a problem. */
function marksOf(problems: Problem[], file: string): Checked {
  const findings = problems.flatMap(({ place, is_error, message }) => {
    if (place?.file !== file) return [];
    const [start, end] = [0, Number.MAX_SAFE_INTEGER].map((character) => ({ line: place.line - 1, character }));
    return [{ range: { start, end }, is_error, code: "", message, fixes: [] }];
  });
  return { findings: { problems: findings, tests: [] }, highlights: [] };
}

export function Scenes() {
  const [isNaming, setNaming] = useState(false);
  const scene = currentScene();
  return (
    <DropZone onFiles={take}>
      <div class="row">
        {scene && (
          <div class="grow">
            <Select
              label={t("Scene", "シーン")}
              options={scenes.value.map(({ name }) => [name, name])}
              value={scene.name}
              onPick={(name) => choose({ "mahoujin.scene": name })}
            />
          </div>
        )}
        <Action onPress={() => setNaming(true)}>{t("New scene", "新しいシーン")}</Action>
        <Upload onFiles={take} />
      </div>
      {scene && <Scene key={scene.name} scene={scene} />}
      {isNaming && (
        <NameDialog title={t("New scene", "新しいシーン")} onName={begin} onClose={() => setNaming(false)} />
      )}
    </DropZone>
  );
}

function Scene({ scene }: { scene: TextFile }) {
  const { name, text } = scene;
  const rules = inForce.value.combat;

  const log = useRef<HTMLPreElement>(null);
  const { value: played, problems: refusals, isCurrent } = useAnswer("scene", rules, { scene });
  const problems = refusals ?? played?.problems;
  const told = played?.log.join("\n");
  useLayoutEffect(() => void (told && log.current?.scrollTo(0, log.current.scrollHeight)), [told]);
  return (
    <>
      {played && <Board played={played} isStale={problems?.some(({ is_error }) => is_error) ?? false} />}
      <div class="split even">
        <div>
          {(played || problems) && <Composer scene={scene} played={played ?? NO_ONE} />}
          <h2>{t("What has happened", "これまでの経過")}</h2>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
          <pre class="log" tabIndex={0} ref={log} aria-busy={!isCurrent}>
            {told}
          </pre>
          <div class="row">
            <CopyButton label={t("Copy the newest exchange", "最新の判定をコピー")} text={async () => played?.last} />
          </div>
          <Save
            stem="scene-log"
            formats={["html", "txt", "md", "json"]}
            files={async (format) => (await ask("scene", rules, { scene }, [format])).value?.files}
          />
        </div>
        <div>
          <h2>{t("The scene's file", "シーンのファイル")}</h2>
          <Editor
            label={name}
            text={text}
            checked={isCurrent ? marksOf(problems ?? [], name) : undefined}
            onType={(typed) => writeText(SCENES, name, typed)}
          />
          <Problems problems={problems} />
          <div class="row">
            <Action onPress={() => download(name, text)}>{t("Save file", "書き出す")}</Action>
            <Action onPress={() => deleteText(SCENES, name)}>{t("Delete", "削除")}</Action>
          </div>
        </div>
      </div>
    </>
  );
}
