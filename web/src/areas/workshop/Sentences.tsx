// A declaration as sentences. The core words them, and says what may go in each slot.

import { useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Line, Piece } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Dialog } from "../../ui/Dialog";
import { Problems } from "../../ui/Problems";
import { files, inForce } from "../../work/current";
import { RULES, textOf, writeText } from "../../work/texts";

/** Longer labels each take a line. */
const SHORT_LABEL = 9;

interface Asked {
  slot: number;
  title: string;
}

export function Sentences({ name }: { name: string }) {
  const [asked, setAsked] = useState<Asked>();
  const { value: form, isCurrent } = useAnswer("form", inForce.value.duel, { name });
  const piece = ({ text, slot, is_verbatim }: Piece, index: number) => {
    if (slot === null) return is_verbatim ? <code key={index}>{text}</code> : <span key={index}>{text}</span>;
    return (
      <Action key={index} onPress={() => isCurrent && setAsked({ slot, title: text })}>
        {text}
      </Action>
    );
  };
  const line = ({ depth, pieces, menu }: Line, index: number) => {
    const title = pieces.map(({ text }) => text).join(" ");
    return (
      <li key={index} style={{ "--depth": depth }}>
        {pieces.map(piece)}
        {menu !== null && (
          <Action
            className="more"
            label={t(`More for “${title}”`, `「${title}」の操作`)}
            onPress={() => isCurrent && setAsked({ slot: menu, title })}
          >
            ⋯
          </Action>
        )}
      </li>
    );
  };
  return (
    <>
      {form?.is_amended && (
        <p class="problem warning">
          {t(
            "Part of this is changed elsewhere in the rules. The summary above shows what is in force.",
            "この一部は、ルールの別の場所で変更されています。実際に適用される内容は上の説明のとおりです。",
          )}
        </p>
      )}
      <ol class="card sentences" aria-busy={!isCurrent}>
        {form?.lines.map(line)}
      </ol>
      {asked && form?.file && <Choices name={name} file={form.file} {...asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function Choices({ name, file, slot, title, onClose }: Asked & { name: string; file: string; onClose(): void }) {
  // A slot's number holds only for the text that it was read from.
  const [{ basis, from }] = useState(() => ({
    basis: { files: files.peek(), rules: inForce.peek().duel },
    from: textOf(RULES, file) ?? "",
  }));
  const { value: choices, problems } = useAnswer("choices", basis, { name, slot });
  const take = (label: string, to: string) => {
    writeText(RULES, file, { from, to }, label);
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <Problems problems={problems} />
      {choices?.length === 0 && <p>{t("Nothing else can go here.", "ここに入れられるものは、ほかにありません。")}</p>}
      <div class="row choices">
        {choices?.map(({ label, text }, index) => (
          <Action key={index} className={label.length > SHORT_LABEL ? "long" : ""} onPress={() => take(label, text)}>
            {label}
          </Action>
        ))}
      </div>
    </Dialog>
  );
}
