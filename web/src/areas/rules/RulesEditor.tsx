import { startCompletion } from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Position, TextFile } from "../../core/protocol";
import { addTemplate, assistance } from "../../editor/assistance";
import { Editor } from "../../editor/Editor";
import { Findings } from "../../editor/Findings";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { UndoRedo } from "../../ui/UndoRedo";
import { RULES, writeText } from "../../work/texts";
import { recipes } from "./recipes";

/** Each is its keyword too, which comes in the file's own spelling. */
const TEMPLATES = [
  ["Technique", "術"],
  ["Status", "状態"],
  ["Test", "テスト"],
  ["Property", "性質"],
];

export function RulesEditor({ file: { name, text }, hasTemplates }: { file: TextFile; hasTemplates: boolean }) {
  const editor = useRef<EditorView | null>(null);
  const [cursor, setCursor] = useState<Position>();
  const checked = useAnswer("check", name, {});
  const meaning = useAnswer("hover", name, cursor && { at: cursor }).value?.[1];
  const add = async (spellings: string[]) => {
    if (editor.current && !(await addTemplate(editor.current, name, spellings))) {
      notify(
        t(
          "That template does not fit here. Mend any errors first.",
          "ここにはひな形を追加できません。エラーがあれば先に直してください。",
        ),
      );
    }
  };
  const tidy = async () => {
    const { value } = await ask("format", name, {});
    if (typeof value === "string") writeText(RULES, name, { from: text, to: value }, t("tidying", "整形"));
    // What is on show may be of the text before the last keys.
    const checkedNow = await ask("check", name, {});
    if (checkedNow.value?.findings.problems.some(({ is_error }) => is_error))
      notify(
        t("The parts with errors cannot be tidied.", "エラーのある部分は整形できません。先にエラーを直してください。"),
      );
    else if ((value ?? text) === text) notify(t("It is tidy already.", "すでに整っています。"));
  };
  const command = (run: (view: EditorView) => void) => () => {
    editor.current?.focus();
    if (editor.current) run(editor.current);
  };
  return (
    <>
      <div class="row compact">
        {hasTemplates &&
          TEMPLATES.map(([en, ja]) => (
            <Action key={en} onPress={() => add([en.toLowerCase(), ja])}>
              ＋{t(en, ja)}
            </Action>
          ))}
        <Action onPress={command(startCompletion)}>{t("Suggest", "候補")}</Action>
        <Action onPress={tidy}>{t("Tidy", "整形")}</Action>
        <UndoRedo inWords />
      </div>
      {hasTemplates && <RecipePicker editor={editor} />}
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

function RecipePicker({ editor }: { editor: RefObject<EditorView | null> }) {
  const all = recipes();
  const options: Options = [
    ["", t("Choose one…", "選んでください")],
    ...all.map(({ title }): Options[number] => [title, title]),
  ];
  const add = (title: string) => {
    const recipe = all.find((recipe) => recipe.title === title);
    const view = editor.current;
    if (!recipe || !view) return;
    const end = view.state.doc.length;
    view.dispatch({
      changes: { from: end, insert: `\n${recipe.text}` },
      selection: { anchor: end + 1 },
      effects: EditorView.scrollIntoView(end + 1, { y: "center" }),
    });
    view.focus();
  };
  return (
    <Select
      label={t("Add a mechanic from the cookbook", "定番のしくみを追加")}
      options={options}
      value=""
      onPick={add}
    />
  );
}
