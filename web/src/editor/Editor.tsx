import { defaultKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Checked, Position } from "../core/protocol";
import type { TextEdit } from "../work/texts";
import { marks, withMarks } from "./marks";
import { positionAt } from "./positions";

const fromOutside = Annotation.define<boolean>();

/** What the bars at the top and the bottom of a phone cover. */
const COVERED_PIXELS = { top: 70, bottom: 130 };

interface Props {
  label: string;
  text: string;
  /** What the core found in this very text. */
  checked?: Checked;
  extensions?: Extension;
  handle?: RefObject<EditorView | null>;
  /** Without it, the text cannot be changed. */
  onType?(edit: TextEdit): void;
  onCursor?(at: Position): void;
}

/** Give it a `key` for each document. It has no history of its own: the page's Undo serves. */
export function Editor(props: Props) {
  const { label, text, checked } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  const [isComposing, setComposing] = useState(false);
  latest.current = props;

  useLayoutEffect(() => {
    const { text, extensions = [], handle, onType } = latest.current;
    const config = {
      doc: text,
      extensions: [
        extensions,
        marks,
        lineNumbers(),
        EditorView.scrollMargins.of(() => COVERED_PIXELS),
        keymap.of([...defaultKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorState.readOnly.of(!onType),
        EditorView.contentAttributes.of(() => ({ "aria-label": latest.current.label, tabindex: "0" })),
        EditorView.domEventObservers({
          compositionstart: () => setComposing(true),
          compositionend: () => setComposing(false),
        }),
        EditorView.updateListener.of(({ startState, state, docChanged, selectionSet, transactions }) => {
          const isEdited = docChanged && !transactions.some((change) => change.annotation(fromOutside));
          const isTyping = transactions.every((change) => change.isUserEvent("input") || change.isUserEvent("delete"));
          if (isEdited)
            latest.current.onType?.({ from: startState.doc.toString(), to: state.doc.toString(), isTyping });
          if (selectionSet) latest.current.onCursor?.(positionAt(state.doc, state.selection.main.head));
        }),
      ],
    };
    const made = new EditorView({ parent: parent.current ?? undefined, ...config });
    view.current = made;
    if (handle) handle.current = made;
    return () => made.destroy();
  }, []);

  // Nothing touches the document while an IME is composing in it.
  useLayoutEffect(() => {
    if (view.current && !isComposing) takeText(view.current, text);
  }, [text, label, isComposing]);
  useEffect(() => {
    const editor = view.current;
    const isSameText = editor?.state.doc.eq(editor.state.toText(text));
    if (editor && checked && isSameText && !editor.compositionStarted)
      editor.dispatch(...withMarks(editor.state, checked));
  }, [checked, text, isComposing]);

  return <div class="editor" ref={parent} />;
}

/** Replaces only what differs, so that the cursor and the marks stay where they were. */
function takeText(view: EditorView, given: string): void {
  const old = view.state.doc.toString();
  const text = view.state.toText(given).toString();
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let from = 0;
  while (from < shorter && old[from] === text[from]) from++;
  let tail = 0;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: fromOutside.of(true) });
}
