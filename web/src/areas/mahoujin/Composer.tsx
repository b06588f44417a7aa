import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { PlayedScene, Problem, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Checkbox, Input, type Options, Select } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { UndoRedo } from "../../ui/UndoRedo";
import { inForce } from "../../work/current";
import { SCENES, writeText } from "../../work/texts";
import { choose, chosen, parsedOr } from "../../work/view";
import { hintOf, NUMERIC, purposeOf } from "./hints";
import { groupsIn, isOf, Opponents, usualWay } from "./Opponents";
import { Partners } from "./Partners";
import {
  ARROWS,
  blank,
  detailsOf,
  ENTRY,
  type Entry,
  type Key,
  labelOf,
  listsElements,
  RECORDS,
  type RecordKind,
  written,
} from "./records";

const MOST_MEMBERS_LISTED = 20;
/** The SD's own rulings, which most exchanges do without. */
const RULINGS: Key[] = ["extracted", "difficulty", "shift", "damage", "scale"];

/** Whom a record can be about, the likeliest first. None, if its subject is typed. */
function subjects(kind: RecordKind, { characters, npcs }: PlayedScene): string[] | undefined {
  const inOrder = characters.toSorted(
    (a, b) => Number(a.dead) - Number(b.dead) || (kind === "stop" ? b.owed - a.owed : 0),
  );
  const players = inOrder.map(({ name }) => name);
  if (kind in ARROWS || kind === "stop") return players;
  if (kind === "equip") return [...players, ...npcs.map(({ name }) => name)];
  if (kind !== "recover" && kind !== "leave" && kind !== "return") return undefined;
  const members = npcs.flatMap(({ name, left }) => [
    name,
    ...left.slice(0, left.length > 1 ? MOST_MEMBERS_LISTED : 0).map((_, index) => `${name}${index + 1}`),
  ]);
  return [...players, ...members];
}

/** What the form holds, less anyone who is no longer there to be named. */
function entryOn(played: PlayedScene): Entry {
  const draft = parsedOr(blank("attack"), ENTRY, chosen("draft.record"));
  const entry = played.characters.length === 0 && subjects(draft.kind, played)?.length === 0 ? blank("pc") : draft;
  const names = subjects(entry.kind, played);
  const subject = names && !names.includes(entry.subject) ? (names[0] ?? "") : entry.subject;
  const isThere = (other: string) =>
    groupsIn(played).some((group) => isOf(group, other)) ||
    played.characters.some(({ name }) => name === other && name !== subject);
  return { ...entry, subject, others: entry.others.filter((other) => entry.kind === "hazard" || isThere(other)) };
}

function setEntry(entry: Entry): void {
  choose({ "draft.record": JSON.stringify(entry) });
}

/** Adds the record if the core agrees that it can happen, and gives what the core says of it. */
async function append(scene: TextFile, entry: Entry): Promise<Problem[]> {
  const before = scene.text.endsWith("\n") ? scene.text : `${scene.text}\n`;
  const text = before + written(entry);
  const { value, problems } = await ask("scene", inForce.value.combat, { scene: { name: scene.name, text } });
  if (problems) return problems;
  const firstLine = before.split("\n").length;
  const said = value.problems.filter(({ is_error, place }) => is_error || (place?.line ?? 0) >= firstLine);
  if (said.some(({ is_error }) => is_error)) return said;
  // Faces that are written down stay as they were announced, whatever is changed above them.
  if (entry.kind === "attack" && value.rolled.length > 0) {
    return append(scene, { ...entry, details: { ...entry.details, dice: value.rolled.join(",") } });
  }
  writeText(SCENES, scene.name, { from: scene.text, to: text }, labelOf(entry.kind));
  // An exchange that still waits for elements stays in the form, for them to be added.
  if (!(entry.kind in ARROWS && value.is_pending))
    setEntry(blank(entry.kind, entry.kind in ARROWS ? entry.subject : ""));
  return said;
}

export function Composer({ scene, played }: { scene: TextFile; played: PlayedScene }) {
  const [problems, setProblems] = useState<Problem[]>();
  const arts = useAnswer("catalogue", inForce.value.combat, {}).value?.techniques ?? [];
  const entry = entryOn(played);
  const { kind, subject, details } = entry;
  const change = (part: Partial<Entry>) => setEntry({ ...entry, ...part });
  const names = subjects(kind, played);
  const actor = played.characters.find(({ name }) => listsElements(kind) && name === subject);
  const allies = played.characters.filter(
    ({ name, dead, absent }) => name !== subject && !dead && !absent && !entry.others.includes(name),
  );

  const add = async (event: Event) => {
    event.preventDefault();
    setProblems(await append(scene, entry));
  };
  const toggle = (name: string) =>
    change({
      named: entry.named.includes(name) ? entry.named.filter((held) => held !== name) : [...entry.named, name],
    });
  const pickArt = (art: string) => {
    const next = { ...entry, details: { ...details, art, level: art && (details.level || "1"), dice: "" } };
    const widened = (other: string) => {
      const group = groupsIn(played).find((group) => isOf(group, other));
      return group ? usualWay(group, next) : other;
    };
    setEntry({ ...next, others: entry.others.map(widened) });
  };
  const isAgainstPlayer = played.characters.some(({ name }) => entry.others.includes(name));
  const conditions: Partial<Record<Key, unknown>> = {
    opposing: isAgainstPlayer || details.opposing,
    level: details.art,
    dice: details.art,
  };
  const keys = detailsOf(kind).filter((key) => !(key in conditions) || conditions[key]);
  const isRuling = (key: Key) =>
    RULINGS.includes(key) && !(kind === "hazard" && (key === "difficulty" || key === "damage"));
  const artOptions: Options = [
    ["", t("None", "使わない")],
    ...arts.map(({ name, label }): Options[number] => [name, label]),
  ];
  const field = (key: Key) =>
    key === "art" ? (
      <Select key={key} label="絶技" options={artOptions} value={details.art ?? ""} onPick={pickArt} />
    ) : (
      <Input
        key={key}
        label={labelOf(key)}
        hint={hintOf(key, kind)}
        isNumeric={NUMERIC.includes(key)}
        value={details[key] ?? ""}
        onType={(text) => change({ details: { ...details, [key]: text } })}
      />
    );
  const pickKind = (picked: string) => {
    setProblems(undefined);
    setEntry(blank(picked as RecordKind));
  };

  return (
    <form class="card" onSubmit={add}>
      <h2>{t("What happens next", "次の出来事")}</h2>
      <div class="fields">
        <Select
          label={t("Record", "記録の種類")}
          options={RECORDS.map((each) => [each, labelOf(each)])}
          value={kind}
          onPick={pickKind}
        />
        {names ? (
          <Select
            label={t("Who", "誰が")}
            options={names.map((name) => [name, name])}
            value={subject}
            onPick={(picked) => change({ subject: picked, named: [], partners: [] })}
          />
        ) : (
          <Input
            label={NUMERIC.includes(kind) ? t("Number", "数") : kind === "note" ? t("Text", "本文") : t("Name", "名前")}
            hint={hintOf(kind, kind)}
            isNumeric={NUMERIC.includes(kind)}
            value={subject}
            onType={(typed) => change({ subject: typed })}
          />
        )}
      </div>
      <p class="quiet">{purposeOf(kind)}</p>
      {kind === "hazard" && (
        <Input
          label={t("The danger", "危険の内容")}
          hint={t("such as a rockfall", "例：落石")}
          value={entry.others[0] ?? ""}
          onType={(typed) => change({ others: [typed] })}
        />
      )}
      {(kind === "attack" || kind === "defend") && (
        <Opponents entry={entry} played={played} onChange={(others) => change({ others })} />
      )}
      {listsElements(kind) && (
        <>
          <fieldset class="row compact" aria-label={t("Elements", "成功要素")}>
            {actor && actor.named.length > 0 && <span class="quiet">{t("Elements", "成功要素")}</span>}
            {actor?.named
              .filter((element) => element.stopped === (kind === "recover"))
              .map(({ name }) => (
                <button type="button" key={name} aria-pressed={entry.named.includes(name)} onClick={() => toggle(name)}>
                  {name}
                </button>
              ))}
          </fieldset>
          <Input
            label={t("Unnamed elements", "名前のない成功要素")}
            hint={t("how many", "個数")}
            isNumeric
            value={entry.unnamed}
            onType={(unnamed) => change({ unnamed })}
          />
        </>
      )}
      {kind in ARROWS && allies.length > 0 && (
        <Partners
          candidates={allies.map(({ name }) => name)}
          partners={entry.partners}
          onChange={(partners) => change({ partners })}
        />
      )}
      <div class="fields">{keys.filter((key) => !isRuling(key)).map(field)}</div>
      {(kind === "pc" || kind === "equip") && (
        <Checkbox
          label={t("Weapon in both hands", "武器を両手で持つ")}
          isOn={entry.isTwoHanded}
          onToggle={(isTwoHanded) => change({ isTwoHanded })}
        />
      )}
      {keys.some(isRuling) && (
        <details>
          <summary>{t("The SD's rulings", "SDの裁定（難易度、前提変換、倍率など）")}</summary>
          <div class="fields">{keys.filter(isRuling).map(field)}</div>
        </details>
      )}
      <pre>{written(entry)}</pre>
      <div class="row">
        <button type="submit" class="primary">
          {t("Add to the scene", "書き足す")}
        </button>
        <UndoRedo inWords />
      </div>
      <Problems problems={problems} />
    </form>
  );
}
