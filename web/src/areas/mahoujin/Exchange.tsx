import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import { failure, type Problem } from "../../core/protocol";
import { lang, t } from "../../lang";
import { Action } from "../../ui/Action";
import { Choice, Field, type Options, Switch, Tabs } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { Report } from "../../ui/Report";
import { Save } from "../../ui/Save";
import { inForce } from "../../work/current";
import { chosen, chosenOf, type ViewKey } from "../../work/view";

type Kind = "attack" | "defend" | "hazard";
type Term = keyof ReturnType<typeof labels>;

function labels(kind: Kind) {
  const isAttack = kind === "attack";
  return {
    unit: t("Unit (判定単位)", "判定単位"),
    elements: t("Elements extracted", "抽出された成功要素"),
    power: isAttack ? t("Power (根源力)", "根源力") : t("Attacker's power", "相手の根源力"),
    weapon: isAttack ? t("Weapon", "武器") : t("Attacker's weapon", "相手の武器"),
    armour: t("Armour", "鎧"),
    npc: t("NPC's power", "NPCの根源力"),
    share: t("Share, in tenths", "配分比（10分の）"),
    count: t("How many", "人数"),
    opposing: t("Their elements", "相手の成功要素"),
    difficulty: t("Difficulty", "難易度"),
    damage: t("Damage on a failure", "失敗時のダメージ"),
    scale: t("Multiplier", "倍率"),
    level: t("Level", "レベル"),
    dice: t("Faces rolled", "出目"),
  };
}

/** The fields that the form shows, for the character and for what they face. */
function fieldsOf(kind: Kind, isAgainstNpc: boolean): [own: Term[], other: Term[]] {
  const foe: Term[] = isAgainstNpc ? ["npc", "share", "count"] : ["opposing"];
  const forms: Record<Kind, [Term[], Term[]]> = {
    attack: [
      ["elements", "unit", "power", "weapon"],
      [...foe, "difficulty", "scale"],
    ],
    defend: [
      ["elements", "unit", "armour"],
      [...foe, ...(isAgainstNpc ? [] : (["power"] as const)), "weapon", "difficulty", "scale"],
    ],
    hazard: [["elements"], ["difficulty", "damage", "scale"]],
  };
  return forms[kind];
}

/** The core names a term by its key in a test, which the form does not show. */
function inFormWords(problem: Problem, kind: Kind): Problem {
  const words: Record<string, string> = { ...labels(kind), [kind]: t(kind, "判定") };
  const keys = lang.value === "ja" ? / ?\b([a-z]+)\b ?/g : /`([a-z]+)`/g;
  const message = problem.message.replace(keys, (whole, key) =>
    Object.hasOwn(words, key) ? t(`“${words[key]}”`, words[key]) : whole,
  );
  return { ...problem, message };
}

export function Exchange() {
  const rules = inForce.value.combat;
  const [roll, setRoll] = useState<{ seed: number; terms: string }>();
  const kind = chosenOf<Kind>("exchange.kind", ["attack", "defend", "hazard"]);
  const keyOf = (term: Term | "against" | "two_hands" | "art"): ViewKey =>
    term === "unit" ? "exchange.unit" : `exchange.${term}@${kind}`;
  const arts = useAnswer("catalogue", rules, {}).value?.techniques ?? [];
  const art = kind === "attack" ? arts.find(({ name }) => name === chosen(keyOf("art"))) : undefined;
  const [own, other] = fieldsOf(kind, chosen(keyOf("against")) !== "pc");
  const artFields: Term[] = art ? ["level", "dice"] : [];
  // The number extracted is the SD's last word, so armour and two hands count only in the table.
  const isFinal = chosen(keyOf("elements")).trim() !== "";

  const typed = [...own, ...other, ...artFields].map((term): [string, string] => [
    term,
    term === "armour" && isFinal ? "" : chosen(keyOf(term)).trim(),
  ]);
  const terms: [string, string][] = [["exchange", kind], ...typed.filter(([, text]) => text !== "")];
  if (art) terms.push(["art", art.name]);
  if (kind === "attack" && !isFinal && chosen(keyOf("two_hands"))) terms.push(["two_hands", "true"]);
  const job = { terms, seed: roll?.terms === String(terms) ? roll.seed : null };
  const lacksDifficulty = kind === "hazard" && !chosen(keyOf("difficulty")).trim();
  const { value, problems: refusals } = useAnswer("exchange", rules, job);
  const inKeys = lacksDifficulty ? failure(t("Give the difficulty.", "難易度を入力してください。")).problems : refusals;
  const problems = inKeys?.map((problem) => (problem.place ? problem : inFormWords(problem, kind)));
  const result = problems ? undefined : value;

  const hints: Partial<Record<Term, string>> = {
    difficulty: kind === "hazard" ? "" : t("worked out, or +2", "自動（+2 で増減）"),
    elements: t("empty: a table", "空欄なら早見表"),
    count: "1",
    scale: "1",
    dice: "3,5",
  };
  const fields = (shown: Term[]) => (
    <div class="fields">
      {shown.map((term) => (
        <Field
          key={term}
          name={keyOf(term)}
          label={labels(kind)[term]}
          hint={hints[term]}
          isNumeric={!["scale", "dice", "difficulty"].includes(term)}
        />
      ))}
    </div>
  );
  const kinds: Options = [
    ["attack", t("Attack", "攻撃")],
    ["defend", t("Defence", "防御")],
    ["hazard", t("Hazard", "簡易戦闘")],
  ];
  const foes: Options = [
    ["npc", "NPC"],
    ["pc", "PC"],
  ];
  const artOptions: Options = [
    ["", t("None", "使わない")],
    ...arts.map(({ name, label }): Options[number] => [name, label]),
  ];
  const isReversed = kind === "defend" && other.includes("opposing");
  const damage = result?.damage ?? t(`${result?.mean?.toFixed(2)} on average`, `平均${result?.mean?.toFixed(2)}`);
  return (
    <>
      <p class="strip judgement" role="status">
        {problems?.[0].message ??
          (result?.grade
            ? `${isReversed ? t("The attack: ", "攻撃側：") : ""}${result.grade}　${t("damage", "ダメージ")} ${damage}`
            : t("See the table", "早見表を表示しています"))}
      </p>
      <div class="split">
        <div>
          <Tabs name="exchange.kind" label={t("Kind", "種類")} options={kinds} />
          <div class="card">
            <h2>{t("The character", "判定するPC")}</h2>
            {fields(own)}
            {kind === "attack" && (
              <Switch name={keyOf("two_hands")} label={t("Weapon in both hands", "武器を両手で持つ")} />
            )}
            {kind !== "hazard" && (
              <p class="quiet">
                {t(
                  "The elements extracted include armour and two hands. Leave them empty for a table that counts those for you.",
                  "抽出された成功要素は、鎧や両手持ちのぶんを含めた数です。空欄にすると、それらを見込んだ早見表が出ます。",
                )}
              </p>
            )}
            {kind === "attack" && <Choice name={keyOf("art")} label="絶技" options={artOptions} />}
            {fields(artFields)}
          </div>
          <div class="card">
            <h2>{t("What they face", "相手")}</h2>
            {kind !== "hazard" && <Tabs name={keyOf("against")} label={t("Against", "相手の種類")} options={foes} />}
            {fields(other)}
          </div>
        </div>
        <div>
          <h2>{t("The working", "計算の内訳")}</h2>
          <Problems problems={problems} />
          {result?.grade && art && !chosen(keyOf("dice")).trim() && (
            <div class="row">
              <Action
                className="primary"
                onPress={() => setRoll({ seed: crypto.getRandomValues(new Uint32Array(1))[0], terms: String(terms) })}
              >
                {t("Roll the dice", "ダイスを振る")}
              </Action>
              <Action isOff={job.seed === null} onPress={() => setRoll(undefined)}>
                {t("Show the odds", "確率を見る")}
              </Action>
            </div>
          )}
          {result && <Report shown={result.shown} />}
          {result && (
            <Save
              stem="exchange"
              formats={["txt", "md", "json"]}
              files={async (format) => (await ask("exchange", rules, job, [format])).value?.shown.files}
            />
          )}
        </div>
      </div>
    </>
  );
}
