// Completion, hover and templates, all from the core's `ide` module.

import { autocompletion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { ask } from "../core/ask";
import { positionAt, spanOf } from "./positions";

async function complete(file: string, context: CompletionContext): Promise<CompletionResult | null> {
  const { doc } = context.state;
  const isInvited = /[\p{L}_."]$/u.test(doc.sliceString(Math.max(context.pos - 2, 0), context.pos));
  if (!context.explicit && !isInvited) return null;
  const { value } = await ask("complete", file, { at: positionAt(doc, context.pos) });
  if (!value) return null;
  const [range, completions] = value;
  const options = completions.map(({ label, text, filter, kind, detail, documentation }) => ({
    label: filter,
    displayLabel: label,
    detail,
    info: documentation || undefined,
    apply: kind === "snippet" ? snippet(text) : text,
  }));
  return { from: spanOf(doc, range).from, options };
}

async function hover(file: string, view: EditorView, offset: number): Promise<Tooltip | null> {
  const { doc } = view.state;
  const { value } = await ask("hover", file, { at: positionAt(doc, offset) });
  if (!value) return null;
  const { from, to } = spanOf(doc, value[0]);
  const dom = Object.assign(document.createElement("div"), { className: "meaning", textContent: value[1].join("\n") });
  return { pos: from, end: to, create: () => ({ dom }) };
}

export function assistance(file: string): Extension {
  return [
    autocompletion({ icons: false, override: [(context) => complete(file, context)] }),
    hoverTooltip((view, offset) => hover(file, view, offset)),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  ];
}

/** Adds a whole declaration at the end of the file, and says whether there is one to add. */
export async function addTemplate(view: EditorView, file: string, keyword: string): Promise<boolean> {
  const gap = "\n\n".slice(/\n{0,2}$/.exec(view.state.doc.toString())?.[0].length);
  view.dispatch({ changes: { from: view.state.doc.length, insert: gap }, annotations: isolateHistory.of("before") });
  const { value } = await ask("complete", file, { at: positionAt(view.state.doc, view.state.doc.length) });
  const template = value?.[1].find(({ kind, label }) => kind === "snippet" && label === keyword);
  if (!template) return false;
  const end = view.state.doc.length;
  snippet(`${template.text}\n`)(view, null, end, end);
  view.focus();
  return true;
}
