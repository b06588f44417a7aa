import type { EditorView } from "@codemirror/view";
import type { RefObject } from "preact";
import type { Finding } from "../core/protocol";
import { t } from "../lang";
import { Action } from "../ui/Action";
import { applyFix } from "./marks";
import { spanOf } from "./positions";

interface Props {
  findings: Finding[];
  /** A fix is only right for the text that it was made for. */
  isCurrent: boolean;
  editor: RefObject<EditorView | null>;
}

/** The problems as a list, since a finger cannot hover. */
export function Findings({ findings, isCurrent, editor }: Props) {
  const goTo = ({ range }: Finding) => {
    const view = editor.current;
    view?.dispatch({ selection: { anchor: spanOf(view.state.doc, range).from }, scrollIntoView: true });
    view?.focus();
  };
  return (
    <div role="status">
      {findings.map((finding, index) => (
        <div class={finding.is_error ? "problem" : "problem warning"} key={index}>
          <p>{finding.message}</p>
          <div class="row">
            <Action onPress={() => goTo(finding)}>
              {t(`Line ${finding.range.start.line + 1}`, `${finding.range.start.line + 1}行目`)}
            </Action>
            {finding.fixes.map((fix) => (
              <Action key={fix[0]} isOff={!isCurrent} onPress={() => editor.current && applyFix(editor.current, fix)}>
                {fix[0]}
              </Action>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
