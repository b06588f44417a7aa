import { defaultKeymap, history, historyField, historyKeymap } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Checked, Position } from "../core/protocol";
import { store } from "../work/current";
import { marks, withMarks } from "./marks";
import { positionAt } from "./positions";

const fromOutside = Annotation.define<boolean>();

/** By store and then by label, so that undo outlasts a look at another pane. */
const histories = new WeakMap<object, Map<string, unknown>>();
const KEPT_FIELDS = { history: historyField };

interface Props {
  label: string;
  text: string;
  /** What the core found in this very text. */
  checked?: Checked;
  extensions?: Extension;
  handle?: RefObject<EditorView | null>;
  /** Without it, the text cannot be changed. */
  onType?(text: string): void;
  onCursor?(at: Position): void;
}

/** Give it a `key` for each document, so that undo never crosses from one to another. */
export function Editor(props: Props) {
  const { label, text, checked } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  const [isComposing, setComposing] = useState(false);
  latest.current = props;

  useLayoutEffect(() => {
    const { label, text, extensions = [], handle, onType } = latest.current;
    const shelf = histories.get(store.peek()) ?? new Map();
    histories.set(store.peek(), shelf);
    const config = {
      doc: text,
      extensions: [
        extensions,
        marks,
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap]),
        EditorView.lineWrapping,
        EditorState.readOnly.of(!onType),
        EditorView.contentAttributes.of(() => ({ "aria-label": latest.current.label, tabindex: "0" })),
        EditorView.domEventObservers({
          compositionstart: () => setComposing(true),
          compositionend: () => setComposing(false),
        }),
        EditorView.updateListener.of(({ state, docChanged, selectionSet, transactions }) => {
          const isTyped = docChanged && !transactions.some((change) => change.annotation(fromOutside));
          if (isTyped) latest.current.onType?.(state.doc.toString());
          if (selectionSet) latest.current.onCursor?.(positionAt(state.doc, state.selection.main.head));
        }),
      ],
    };
    const kept = shelf.get(label);
    const state = kept ? EditorState.fromJSON(kept, config, KEPT_FIELDS) : EditorState.create(config);
    const made = new EditorView({ parent: parent.current ?? undefined, state });
    view.current = made;
    if (handle) handle.current = made;
    return () => {
      if (onType) shelf.set(label, made.state.toJSON(KEPT_FIELDS));
      made.destroy();
    };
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
