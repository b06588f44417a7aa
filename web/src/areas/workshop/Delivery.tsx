// A technique that has come in a link, before it is added.

import { useMemo } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Facts } from "../../ui/Facts";
import { Problems } from "../../ui/Problems";
import { files, inForce, offerUndo } from "../../work/current";
import { RULES, textOf, writeText } from "../../work/texts";
import { leaveLink } from "../../work/visit";
import { open } from "./Workshop";

export function Delivery({ parcel }: { parcel: string }) {
  const rules = inForce.value.duel;
  const { value: added, problems, isCurrent } = useAnswer("receive", rules, { parcel });
  const tried = useMemo(
    () => files.value.map((file) => (added && file.name === rules ? { name: rules, text: added.text } : file)),
    [files.value, rules, added],
  );
  const before = useAnswer("catalogue", rules, {}).value;
  const after = useAnswer("catalogue", { files: tried, rules }, {}).value;
  const [known, all] = [before, after].map((catalogue) => [
    ...(catalogue?.techniques ?? []),
    ...(catalogue?.others ?? []),
  ]);
  const brought = before ? all.filter(({ name }) => known.every((other) => other.name !== name)) : [];
  const add = () => {
    if (!added) return;
    const addition = writeText(
      RULES,
      rules,
      { from: textOf(RULES, rules) ?? "", to: added.text },
      t(`adding ${added.name}`, `${added.name}の追加`),
    );
    leaveLink();
    open(added.name);
    offerUndo(t(`Added ${added.name}.`, `${added.name}を追加しました。`), addition);
  };
  return (
    <section class="banner">
      <div class="grow">
        <p>
          {t(
            "Someone has sent you this. Adding it changes nothing else in your rules.",
            "術が届きました。追加しても、自分のルールのほかの部分は変わりません。",
          )}
        </p>
        {brought.map((listing) => (
          <div key={listing.name}>
            <b class="title">{listing.label}</b>
            <Facts article={listing} />
          </div>
        ))}
        <Problems problems={problems?.map((problem) => ({ ...problem, place: null }))} />
        {problems && <pre>{parcel}</pre>}
        <div class="row">
          <Action className="primary" isOff={!isCurrent || problems !== undefined} onPress={add}>
            {t("Add to my rules", "自分のルールに追加")}
          </Action>
          <Action onPress={leaveLink}>{t("Leave it", "追加しない")}</Action>
        </div>
      </div>
    </section>
  );
}
