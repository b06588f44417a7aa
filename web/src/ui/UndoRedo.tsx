import { t } from "../lang";
import { journal, redo, undo } from "../work/current";
import { Action } from "./Action";

export function UndoRedo({ inWords = false }: { inWords?: boolean }) {
  const { done, undone } = journal.value;
  const [back, again] = [t("Undo", "取り消し"), t("Redo", "やり直し")];
  return (
    <>
      <Action label={back} repeats isOff={done.value.length === 0} onPress={undo}>
        {inWords ? back : "↶"}
      </Action>
      <Action label={again} repeats isOff={undone.value.length === 0} onPress={redo}>
        {inWords ? again : "↷"}
      </Action>
    </>
  );
}
