import { useLayoutEffect, useRef } from "preact/hooks";
import { ask } from "../../core/ask";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Input } from "../../ui/controls";
import { Facts } from "../../ui/Facts";
import { type Copy, editCharacter, editList, sheetOf } from "../../work/characters";
import { inForce } from "../../work/current";
import type { Making } from "./CharacterEditor";

export function TechniqueList({ character, catalogue, check }: Making) {
  const list = useRef<HTMLOListElement>(null);
  const focusAfterMove = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (focusAfterMove.current) list.current?.querySelector<HTMLElement>(focusAfterMove.current)?.focus();
    focusAfterMove.current = undefined;
  });
  const change = (edit: (list: Copy[]) => void, isTyping = false) =>
    editCharacter(character, (own) => editList(own, edit), isTyping);
  const move = (from: number, to: number) => {
    focusAfterMove.current = `li:nth-child(${to + 1}) .${to < from ? "up" : "down"}`;
    change((techniques) => techniques.splice(to, 0, ...techniques.splice(from, 1)));
  };
  return (
    <div class="card">
      <h3>{t("Techniques, in the order they are tried", "術（上から順に試します）")}</h3>
      <ol class="techniques" ref={list}>
        {character.techniques.map((name, place) => {
          const technique = catalogue.techniques.find((known) => known.name === name);
          const label = technique?.label ?? name;
          const ownName = character.own_names?.[place] ?? "";
          return (
            <li class={`c${technique?.school ?? 7}`} key={place}>
              <details class="grow">
                <summary>{ownName ? t(`${ownName} (${label})`, `${ownName}（${label}）`) : label}</summary>
                <Input
                  label={t("Your own name for it", "技名（自由に付けられます）")}
                  value={ownName}
                  onType={(typed) => change((list) => list.splice(place, 1, { name, ownName: typed }), true)}
                />
                {technique && <Facts article={technique} catalogue={catalogue} />}
              </details>
              <Action
                className="up"
                label={t(`Move ${label} up`, `${label}を上へ`)}
                isOff={place === 0}
                onPress={() => move(place, place - 1)}
              >
                ↑
              </Action>
              <Action
                className="down"
                label={t(`Move ${label} down`, `${label}を下へ`)}
                isOff={place === character.techniques.length - 1}
                onPress={() => move(place, place + 1)}
              >
                ↓
              </Action>
              <Action
                label={t(`Remove ${label}`, `${label}を外す`)}
                onPress={() => change((list) => list.splice(place, 1))}
              >
                ×
              </Action>
            </li>
          );
        })}
      </ol>
      {character.techniques.length === 0 && (
        <p class="quiet">{t("None yet. Pick from those below.", "まだありません。下から選んでください。")}</p>
      )}
      <Slots check={check} />
    </div>
  );
}

function Slots({ check: { slots, slots_used } }: Pick<Making, "check">) {
  const left = slots - slots_used;
  return (
    <p class="slots" role="status">
      <span aria-hidden="true">{"●".repeat(Math.min(slots_used, slots)) + "○".repeat(Math.max(left, 0))} </span>
      {t(`slots left: ${left} of ${slots}`, `術の枠：残り${left}（全${slots}）`)}
    </p>
  );
}

export function TechniquePicker({ character, catalogue, check }: Making) {
  const { slots, slots_used, fits } = check;
  const sayWhyNot = async (name: string) => {
    const sheet = { ...sheetOf(character), techniques: [...character.techniques, name] };
    const { value } = await ask("inspect", inForce.value.duel, { sheets: [sheet] });
    const why = value?.[0].problems.at(-1)?.message;
    if (why) notify(t(`It cannot be added: ${why}`, `加えられません：${why}`), { topic: "refusal" });
  };
  return (
    <div>
      <div class="row strip">
        <h3 class="grow">{t("Add a technique", "術を加える")}</h3>
        <span class="chip">{t(`slots left: ${slots - slots_used}`, `残り${slots - slots_used}枠`)}</span>
      </div>
      <ul class="cards">
        {catalogue.techniques.map((technique, id) => {
          const { name, label, school, size } = technique;
          const copies = character.techniques.filter((held) => held === name).length;
          return (
            <li class={`card schooled c${school ?? 7}`} key={name}>
              <div class="row">
                <b class="title">{label}</b>
                <span class="grow quiet">
                  {size !== 1 && t(`${size} slots `, `${size}枠 `)}
                  {copies > 0 && t(`(holds ${copies})`, `（${copies}つ習得）`)}
                </span>
                <Action
                  label={t(`Add ${label}`, `${label}を加える`)}
                  isOff={!fits[id]}
                  onPress={() => editCharacter(character, (own) => own.techniques.push(name))}
                  onRefuse={() => sayWhyNot(name)}
                >
                  ＋
                </Action>
              </div>
              <Facts article={technique} catalogue={catalogue} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}
