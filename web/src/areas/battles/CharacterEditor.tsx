import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Catalogue, SheetCheck } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Input, type Options, Select } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { CopyButton } from "../../ui/Save";
import { addCharacters, buildOf, edit, editCharacter } from "../../work/characters";
import { characters, inForce } from "../../work/current";
import type { Character } from "../../work/format";
import { choose, chosen } from "../../work/view";

import { Coach } from "./Coach";
import { Entry } from "./Entry";
import { TechniqueList, TechniquePicker } from "./Techniques";

export interface Making {
  character: Character;
  catalogue: Catalogue;
  check: SheetCheck;
}

export function CharacterEditor({ character }: { character: Character }) {
  const rules = inForce.value.duel;
  const catalogue = useAnswer("catalogue", rules, {});
  const { stats, techniques } = character;
  const inspected = useAnswer("inspect", rules, { sheets: [{ name: "", stats, techniques, notes: "" }] });
  const check = inspected.value?.[0];
  const making = catalogue.value && check && { character, catalogue: catalogue.value, check };
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const write = (change: Partial<Character>) => editCharacter(character, (own) => Object.assign(own, change), true);
  return (
    <>
      <div class="row heading">
        <h2 class="grow" tabIndex={-1} ref={heading}>
          {t("Edit a character", "キャラクターの編集")}
        </h2>
        <Action className="primary" onPress={() => choose({ "battles.editing": "" })}>
          {t("Done", "完了")}
        </Action>
      </div>
      <Input label={t("Name", "名前")} value={character.name} onType={(name) => write({ name })} />
      <Input label={t("Player", "プレイヤー")} value={character.player ?? ""} onType={(player) => write({ player })} />
      <Problems problems={inspected.problems} />
      {making && (
        <>
          <Stats {...making} />
          <TechniqueList {...making} />
          <Problems problems={making.check.problems} />
          <div class="row narrow-only">
            <Action className="primary" onPress={() => choose({ "battles.pane": "battle" })}>
              {t("Watch it fight", "対戦させてみる")}
            </Action>
          </div>
          <TechniquePicker {...making} />
        </>
      )}
      <label class="field">
        <span>{t("Notes", "設定")}</span>
        <textarea rows={3} value={character.notes} onInput={(event) => write({ notes: event.currentTarget.value })} />
      </label>
      <details open={chosen("link.kind") === "invitation"}>
        <summary>{t("Enter it in an event", "大会にエントリーする")}</summary>
        <Entry character={character} />
      </details>
      {check?.problems.length === 0 && <Review character={character} />}
      <div class="row">
        <span class="grow quiet">
          {t("As one line, to send: ", "一行で送るなら：")}
          <code>{buildOf(character)}</code>
        </span>
        <CopyButton text={async () => buildOf(character)} />
        <Action onPress={() => edit(addCharacters([character])[0])}>{t("Duplicate", "複製")}</Action>
      </div>
    </>
  );
}

function Review({ character }: { character: Character }) {
  const others = characters.value.filter(({ id }) => id !== character.id);
  const [whom, setWhom] = useState("");
  const options: Options = [["", t("What the best players use", "上級者が使うビルド")]];
  if (others.length > 0) options.push(["others", t("My other characters", "手持ちのほかのキャラクター")]);
  const against = whom && others.length > 0 ? others : undefined;
  return (
    <>
      <h3>{t("How good is it?", "強さの診断")}</h3>
      <Select
        label={t("Try it against", "診断の相手")}
        options={options}
        value={against ? whom : ""}
        onPick={setWhom}
      />
      <Coach desk="editing" label={t("Review it", "診断する")} character={character} against={against} />
    </>
  );
}

function Stats({ character, catalogue, check }: Making) {
  const values = catalogue.stats.map((_, stat) => character.stats[stat] ?? 0);
  const write = (stats: number[]) => editCharacter(character, (own) => Object.assign(own, { stats }));
  return (
    <div class="card">
      <div class="row">
        <h3 class="grow">{t("Stats", "能力値")}</h3>
        <span class="chip">{t(`life ${check.life ?? "?"}`, `生命力 ${check.life ?? "?"}`)}</span>
        <span class="chip" role="status">
          {t(`points left: ${check.points_left}`, `残り${check.points_left}ポイント`)}
        </span>
      </div>
      {catalogue.stats.map(({ label, meaning, min, max }, stat) => (
        <div class={`stat c${stat}`} key={label}>
          <b>{label}</b>
          <Action
            label={t(`Lower ${label}`, `${label}を下げる`)}
            repeats
            isOff={values[stat] <= min}
            onRefuse={() => notify(t(`${label} cannot be below ${min}.`, `${label}は${min}より下げられません。`))}
            onPress={() => write(values.with(stat, values[stat] - 1))}
          >
            −
          </Action>
          <div class="gauge">
            <div style={{ width: `${(100 * values[stat]) / Math.max(max, 1)}%` }} />
          </div>
          <output aria-label={label}>{values[stat]}</output>
          <Action
            label={t(`Raise ${label}`, `${label}を上げる`)}
            repeats
            isOff={values[stat] >= max || check.points_left <= 0}
            onRefuse={() =>
              notify(
                values[stat] >= max
                  ? t(`${label} cannot be above ${max}.`, `${label}は${max}より上げられません。`)
                  : t(
                      "No points are left. Lower another stat first.",
                      "ポイントが残っていません。先にほかの能力値を下げてください。",
                    ),
              )
            }
            onPress={() => write(values.with(stat, values[stat] + 1))}
          >
            ＋
          </Action>
          <p class="quiet">{meaning}</p>
        </div>
      ))}
      {values.length !== character.stats.length && (
        <Action onPress={() => write(values)}>
          {t("Take the stats of these rules", "能力値をこのルールに合わせる")}
        </Action>
      )}
    </div>
  );
}
