import { startCompletion } from "@codemirror/autocomplete";
import { undo } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import { useRef, useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Position, TextFile } from "../../core/protocol";
import { addTemplate, assistance } from "../../editor/assistance";
import { Editor } from "../../editor/Editor";
import { Findings } from "../../editor/Findings";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { RULES, writeText } from "../../work/texts";
import { rewrite } from "./rewrite";

export function RulesEditor({ file: { name, text }, hasTemplates }: { file: TextFile; hasTemplates: boolean }) {
  const editor = useRef<EditorView | null>(null);
  const [cursor, setCursor] = useState<Position>();
  const checked = useAnswer("check", name, {});
  const meaning = useAnswer("hover", name, cursor && { at: cursor }).value?.[1];
  const templates = {
    technique: t("Technique", "術"),
    status: t("Status", "状態"),
    test: t("Test", "テスト"),
    property: t("Property", "性質"),
  };
  const add = async (keyword: string) => {
    if (editor.current && !(await addTemplate(editor.current, name, keyword))) {
      notify(
        t(
          "That template does not fit here. Mend any errors first.",
          "ここにはひな形を追加できません。エラーがあれば先に直してください。",
        ),
      );
    }
  };
  const command = (run: (view: EditorView) => void) => () => {
    editor.current?.focus();
    if (editor.current) run(editor.current);
  };
  return (
    <>
      <div class="row compact">
        {hasTemplates &&
          Object.entries(templates).map(([keyword, label]) => (
            <Action key={keyword} onPress={() => add(keyword)}>
              ＋{label}
            </Action>
          ))}
        <Action onPress={command(startCompletion)}>{t("Suggest", "候補")}</Action>
        <Action onPress={() => rewrite("format", name, {})}>{t("Tidy", "整形")}</Action>
        <Action onPress={command(undo)}>{t("Undo typing", "取り消し")}</Action>
      </div>
      <Editor
        label={name}
        text={text}
        checked={checked.isCurrent ? checked.value : undefined}
        extensions={assistance(name)}
        handle={editor}
        onType={(typed) => writeText(RULES, name, typed)}
        onCursor={setCursor}
      />
      <Findings findings={checked.value?.findings.problems ?? []} isCurrent={checked.isCurrent} editor={editor} />
      <p class="meaning quiet">
        {meaning?.join("\n") ??
          t("Put the cursor on a word to see what it means.", "単語にカーソルを置くと、ここに意味が表示されます。")}
      </p>
    </>
  );
}
