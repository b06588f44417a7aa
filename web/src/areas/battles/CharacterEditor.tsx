import { useEffect, useRef } from "preact/hooks";
import { useAnswer } from "../../core/ask";
import type { Appraisal, Catalogue } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Input } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { CopyButton } from "../../ui/Save";
import { addCharacters, buildOf, edit, editCharacter } from "../../work/characters";
import { inForce } from "../../work/current";
import type { Character } from "../../work/format";
import { choose } from "../../work/view";

import { TechniqueList, TechniquePicker } from "./Techniques";

export interface Making {
  character: Character;
  catalogue: Catalogue;
  appraisal: Appraisal;
}

export function CharacterEditor({ character }: { character: Character }) {
  const rules = inForce.value.duel;
  const catalogue = useAnswer("catalogue", rules, {});
  const { stats, techniques } = character;
  const appraised = useAnswer("appraise", rules, { sheets: [{ name: "", stats, techniques, notes: "" }] });
  const appraisal = appraised.value?.[0];
  const making = catalogue.value && appraisal && { character, catalogue: catalogue.value, appraisal };
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const write = (change: Partial<Character>) => editCharacter(character.id, (own) => Object.assign(own, change));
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
      <Problems problems={appraised.problems} />
      {making && (
        <>
          <Stats {...making} />
          <TechniqueList {...making} />
          <Problems problems={making.appraisal.problems} />
          <TechniquePicker {...making} />
        </>
      )}
      <label class="field">
        <span>{t("Notes", "設定")}</span>
        <textarea rows={3} value={character.notes} onInput={(event) => write({ notes: event.currentTarget.value })} />
      </label>
      <div class="row">
        <code class="grow">{buildOf(character)}</code>
        <CopyButton text={async () => buildOf(character)} />
        <Action onPress={() => edit(addCharacters([character])[0])}>{t("Duplicate", "複製")}</Action>
      </div>
    </>
  );
}

function Stats({ character, catalogue, appraisal }: Making) {
  const values = catalogue.stats.map((_, stat) => character.stats[stat] ?? 0);
  const write = (stats: number[]) => editCharacter(character.id, (own) => Object.assign(own, { stats }));
  return (
    <div class="card">
      <div class="row">
        <h3 class="grow">{t("Stats", "能力値")}</h3>
        <span class="chip">{t(`life ${appraisal.life ?? "?"}`, `生命力 ${appraisal.life ?? "?"}`)}</span>
        <span class="chip" role="status">
          {t(`points left: ${appraisal.points_left}`, `残り${appraisal.points_left}ポイント`)}
        </span>
      </div>
      {catalogue.stats.map(({ label, min, max }, stat) => (
        <div class={`stat c${stat}`} key={label}>
          <b>{label}</b>
          <Action
            label={t(`Lower ${label}`, `${label}を下げる`)}
            isOff={values[stat] <= min}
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
            isOff={values[stat] >= max || appraisal.points_left <= 0}
            onPress={() => write(values.with(stat, values[stat] + 1))}
          >
            ＋
          </Action>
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
