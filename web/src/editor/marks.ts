// Colours, problems and the tests' outcomes, drawn over the text.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField, type Text, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Checked, Finding } from "../core/protocol";
import { spanOf } from "./positions";

const setMarks = StateEffect.define<DecorationSet>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function applyFix(view: EditorView, [, { range, newText }]: Finding["fixes"][number]): void {
  view.dispatch({ changes: { ...spanOf(view.state.doc, range), insert: newText } });
  view.focus();
}

function diagnostic(doc: Text, { range, is_error, message, fixes }: Finding): Diagnostic {
  const actions = fixes.map((fix) => ({
    name: fix[0],
    apply: (view: EditorView) => view.state.doc.eq(doc) && applyFix(view, fix),
  }));
  return { ...spanOf(doc, range), severity: is_error ? "error" : "warning", message, actions };
}

export function withMarks(state: EditorState, { findings, highlights }: Checked): TransactionSpec[] {
  const { doc } = state;
  const colours = highlights.flatMap(([range, kind]) => {
    const { from, to } = spanOf(doc, range);
    return from < to ? [Decoration.mark({ class: `token-${kind}` }).range(from, to)] : [];
  });
  const outcomes = findings.tests.map(({ range, passed, summary }) => {
    const attributes = { class: `test-line passed-${passed}`, "data-outcome": summary };
    return Decoration.line({ attributes }).range(doc.lineAt(spanOf(doc, range).from).from);
  });
  const problems = findings.problems.map((finding) => diagnostic(doc, finding));
  return [setDiagnostics(state, problems), { effects: setMarks.of(Decoration.set([...colours, ...outcomes], true)) }];
}
