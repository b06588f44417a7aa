// A link to a character, pasted among the entries, becomes an entry.

import { ask } from "../../core/ask";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { sheetOf, titleOf } from "../../work/characters";
import { offerUndo, update } from "../../work/current";
import { fromFragment } from "../../work/link";
import { addFile } from "../../work/names";
import type { TextEdit } from "../../work/texts";

const LINK = /(?:https?|file):[^\s#]*#([vp]\d+\.[\w-]+)/g;

/** Of the links that the edit has brought. One that is not a single character's stays as it is. */
export async function enterLinks({ from, to }: TextEdit): Promise<void> {
  for (const [link, fragment] of to.matchAll(LINK)) {
    if (from.includes(link)) continue;
    const linked = await fromFragment(fragment);
    const [character, other] = typeof linked === "object" && "work" in linked ? linked.work.characters : [];
    const text = character && !other && (await ask("write", "", { sheets: [sheetOf(character)] })).value;
    if (!text) {
      notify(
        t(
          "A link was not entered: it is cut short, or is not for one character. Ask for one made with Share, One character.",
          "エントリーにできないリンクがあります。途中で切れているか、キャラクター1人のリンクではありません。「共有」の「キャラクター1人」で作り直してもらってください。",
        ),
        { lasts: true },
      );
      continue;
    }
    const name = titleOf(character);
    const entering = update(t("adding entries", "エントリーの追加"), ({ event }) => {
      event.thread = event.thread.replace(link, "").replace(/^\s+$/, "");
      addFile(event.files, { name: `${name}.csv`, text });
    });
    offerUndo(t(`Entered ${name} from a link.`, `リンクから${name}をエントリーしました。`), entering);
  }
}
