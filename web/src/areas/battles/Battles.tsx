import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { type Options, Select, Tabs } from "../../ui/controls";
import { fighters, titleOf } from "../../work/characters";
import { characters, own, store } from "../../work/current";
import type { Character } from "../../work/format";
import { choose, chosen } from "../../work/view";
import { Bout } from "./Bout";
import { CharacterEditor } from "./CharacterEditor";
import { Coach } from "./Coach";
import { Collection } from "./Collection";
import { Invitation } from "./Invitation";
import { Welcome } from "./Welcome";

export function characterOptions(): Options {
  return characters.value.map((character) => [character.id, titleOf(character)]);
}

export function FighterPicker() {
  const [a, b] = fighters() ?? [];
  if (!a || !b) return <p>{t("Make a character to begin.", "まずキャラクターを作りましょう。")}</p>;
  const seat = (first: string, second: string) => choose({ "battles.a": first, "battles.b": second });
  return (
    <div class="versus">
      <Select
        label={t("Fighter A", "対戦者A")}
        options={characterOptions()}
        value={a.id}
        onPick={(id) => seat(id, b.id)}
      />
      <Action label={t("Swap sides", "左右を入れ替える")} onPress={() => seat(b.id, a.id)}>
        ⇄
      </Action>
      <Select
        label={t("Fighter B", "対戦者B")}
        options={characterOptions()}
        value={b.id}
        onPick={(id) => seat(a.id, id)}
      />
    </div>
  );
}

/** After a draw, for the first of the two. */
function adviceAfter(pair: [Character, Character], winner: number | null) {
  const [loser, other] = winner === 0 ? pair.toReversed() : pair;
  const label = t(`How could ${titleOf(loser)} win?`, `${titleOf(loser)}が勝つには？`);
  return loser !== other && <Coach desk="loss" label={label} character={loser} against={[other]} />;
}

export function Battles() {
  const pair = fighters();
  const editing = characters.value.find((character) => character.id === chosen("battles.editing"));
  const panes: Options = [
    ["battle", t("Battle", "対戦")],
    ["characters", t("Characters", "キャラクター")],
  ];
  return (
    <>
      {!editing && store.value === own.store && !chosen("battles.is_introduced") && <Welcome />}
      {!editing && chosen("link.kind") === "invitation" && <Invitation />}
      <Tabs name="battles.pane" className="narrow-only" label={t("Show", "表示")} options={panes} />
      <div class="split" data-shown={chosen("battles.pane") === "characters" ? "first" : "second"}>
        <div>{editing ? <CharacterEditor key={editing.id} character={editing} /> : <Collection />}</div>
        <div class="pinned">
          <h2>{t("The battle", "対戦")}</h2>
          <FighterPicker />
          {pair && <Bout fighters={pair} afterwards={(winner) => adviceAfter(pair, winner)} />}
        </div>
      </div>
    </>
  );
}
