// Completion, hover and templates, all from the core's `ide` module.

import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  completionStatus,
  snippet,
} from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { ask } from "../core/ask";
import { files } from "../work/current";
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
  if (!value || completionStatus(view.state)) return null;
  const { from, to } = spanOf(doc, value[0]);
  const dom = Object.assign(document.createElement("div"), { className: "meaning", textContent: value[1].join("\n") });
  return { pos: from, end: to, create: () => ({ dom }) };
}

export function assistance(file: string): Extension {
  return [
    autocompletion({ icons: false, override: [(context) => complete(file, context)] }),
    hoverTooltip((view, offset) => hover(file, view, offset), {
      hideOn: (change) => change.docChanged || completionStatus(change.state) !== null,
    }),
    EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  ];
}

/** Adds a whole declaration at the end of the file, and says whether there is one to add. */
export async function addTemplate(view: EditorView, file: string, spellings: string[]): Promise<boolean> {
  const { doc } = view.state;
  const gap = "\n\n".slice(/\n{0,2}$/.exec(doc.toString())?.[0].length);
  const longer = view.state.toText(doc + gap);
  const withGap = files.peek().map((each) => (each.name === file ? { name: file, text: longer.toString() } : each));
  const { value } = await ask("complete", { files: withGap, rules: file }, { at: positionAt(longer, longer.length) });
  const template = value?.[1].find(({ kind, label }) => kind === "snippet" && spellings.includes(label));
  if (!template) return false;
  snippet(`${gap}${template.text}\n`)(view, null, view.state.doc.length, view.state.doc.length);
  view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
  view.focus();
  return true;
}
