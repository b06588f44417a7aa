import { useState } from "preact/hooks";
import { ask } from "../../core/ask";
import type { PlayedScene, Problem, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Input, type Options, Select } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { inForce } from "../../work/current";
import { SCENES, textOf, writeText } from "../../work/texts";
import { Partners } from "./Partners";
import { ARROWS, DETAILS, type Entry, listsElements, RECORDS, type RecordKind, spelt, written } from "./records";

const BLANK = { subject: "", other: "", named: [], unnamed: "", partners: [], details: {} };
const MOST_MEMBERS_LISTED = 20;

/** Whom a record can be about. None, if its subject is typed. */
function subjects(kind: RecordKind, { characters, npcs }: PlayedScene): string[] | undefined {
  const players = characters.map(({ name }) => name);
  if (kind in ARROWS || kind === "stop") return players;
  if (kind !== "recover" && kind !== "leave" && kind !== "return") return undefined;
  const members = npcs.flatMap(({ name, left }) => [
    name,
    ...left.slice(0, left.length > 1 ? MOST_MEMBERS_LISTED : 0).map((_, index) => `${name}${index + 1}`),
  ]);
  return [...players, ...members];
}

/** Adds a record to the scene, once the core has agreed that it can happen. */
export function Composer({ scene, played }: { scene: TextFile; played: PlayedScene }) {
  const [entry, setEntry] = useState<Entry>({ ...BLANK, kind: played.characters.length > 0 ? "attack" : "pc" });
  const [problems, setProblems] = useState<Problem[]>();
  const { kind } = entry;
  const change = (part: Partial<Entry>) => setEntry({ ...entry, ...part });
  const names = subjects(kind, played);
  const subject = names && !names.includes(entry.subject) ? (names[0] ?? "") : entry.subject;
  const actor = played.characters.find(({ name }) => listsElements(kind) && name === subject);
  const record = written({ ...entry, subject });
  const isExchange = kind in ARROWS;
  const others = played.characters.filter(({ name, dead, absent }) => name !== subject && !dead && !absent);
  const typedLabels: Partial<Record<RecordKind, string>> = {
    note: t("Text", "本文"),
    round: t("Number (empty for the next)", "番号（空欄なら次）"),
  };

  const add = async (event: Event) => {
    event.preventDefault();
    const before = scene.text;
    const text = `${before}${before.endsWith("\n") ? "" : "\n"}${record}`;
    const answer = await ask("scene", inForce.value.combat, { scene: { name: scene.name, text } });
    const errors = (answer.problems ?? answer.value.problems).filter(({ is_error }) => is_error);
    setProblems(errors.map((problem) => ({ ...problem, place: null })));
    if (errors.length > 0 || textOf(SCENES, scene.name) !== before) return;
    writeText(SCENES, scene.name, text);
    // An exchange that is only declared stays in the form, for its elements to be added.
    const isDeclared = isExchange && !entry.unnamed && entry.named.length === 0 && !entry.details.extracted;
    if (!isDeclared) setEntry({ ...BLANK, kind, subject: names ? subject : "" });
  };
  const toggle = (name: string) =>
    change({
      named: entry.named.includes(name) ? entry.named.filter((held) => held !== name) : [...entry.named, name],
    });
  const kinds: Options = RECORDS.map((each) => [each, spelt(each)]);

  return (
    <form class="card" onSubmit={add}>
      <h2>{t("What happens next", "次の出来事")}</h2>
      <div class="fields">
        <Select
          label={t("Record", "記録の種類")}
          options={kinds}
          value={kind}
          onPick={(picked) => setEntry({ ...BLANK, kind: picked as RecordKind })}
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
            label={typedLabels[kind] ?? t("Name", "名前")}
            value={entry.subject}
            onType={(typed) => change({ subject: typed })}
          />
        )}
        {isExchange && (
          <label class="field">
            <span>{t("Against", "相手")}</span>
            <input
              list="parties"
              value={entry.other}
              onInput={(event) => change({ other: event.currentTarget.value })}
            />
            <datalist id="parties">
              {[...played.npcs, ...played.characters].map(({ name }) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </label>
        )}
        {listsElements(kind) && (
          <Input
            label={t("Unnamed elements", "名前のない成功要素")}
            isNumeric
            value={entry.unnamed}
            onType={(unnamed) => change({ unnamed })}
          />
        )}
      </div>
      <div class="row compact">
        {actor?.named
          .filter((element) => element.stopped === (kind === "recover"))
          .map(({ name }) => (
            <button type="button" key={name} aria-pressed={entry.named.includes(name)} onClick={() => toggle(name)}>
              {name}
            </button>
          ))}
      </div>
      {isExchange && others.length > 0 && (
        <Partners
          candidates={others.map(({ name }) => name)}
          partners={entry.partners}
          onChange={(partners) => change({ partners })}
        />
      )}
      <div class="fields three">
        {DETAILS[kind].map((key) => (
          <Input
            key={key}
            label={spelt(key)}
            value={entry.details[key] ?? ""}
            onType={(text) => change({ details: { ...entry.details, [key]: text } })}
          />
        ))}
      </div>
      <div class="row">
        <pre class="grow">{record}</pre>
        <button type="submit" class="primary">
          {t("Add to the scene", "書き足す")}
        </button>
      </div>
      <Problems problems={problems} />
    </form>
  );
}
