import { useState } from "preact/hooks";
import { ask } from "../../core/ask";
import type { PlayedScene, Problem, TextFile } from "../../core/protocol";
import { t } from "../../lang";
import { Input, type Options, Select } from "../../ui/controls";
import { Problems } from "../../ui/Problems";
import { inForce } from "../../work/current";
import { SCENES, textOf, writeText } from "../../work/texts";
import { DETAILS, type Entry, RECORDS, type RecordKind, spelt, written } from "./records";

const BLANK = { subject: "", other: "", named: [], unnamed: "", details: {} };

/** Adds a record to the scene, once the core has agreed that it can happen. */
export function Composer({ scene, played }: { scene: TextFile; played: PlayedScene }) {
  const [entry, setEntry] = useState<Entry>({ ...BLANK, kind: played.characters.length > 0 ? "attack" : "pc" });
  const [problems, setProblems] = useState<Problem[]>();
  const { kind } = entry;
  const change = (part: Partial<Entry>) => setEntry({ ...entry, ...part });
  const hasActor = kind !== "note" && kind !== "pc" && kind !== "npc";
  const actor = hasActor
    ? (played.characters.find(({ name }) => name === entry.subject) ?? played.characters[0])
    : undefined;
  const record = written({ ...entry, subject: actor?.name ?? entry.subject });

  const add = async (event: Event) => {
    event.preventDefault();
    const before = scene.text;
    const text = `${before}${before.endsWith("\n") ? "" : "\n"}${record}`;
    const answer = await ask("scene", inForce.value.combat, { scene: { name: scene.name, text } });
    setProblems(answer.problems?.map((problem) => ({ ...problem, place: null })));
    if (answer.problems || textOf(SCENES, scene.name) !== before) return;
    writeText(SCENES, scene.name, text);
    setEntry({ ...BLANK, kind, subject: actor?.name ?? "" });
  };
  const toggle = (name: string) =>
    change({
      named: entry.named.includes(name) ? entry.named.filter((held) => held !== name) : [...entry.named, name],
    });
  const kinds: Options = RECORDS.map((each) => [each, spelt(each)]);
  const actors: Options = played.characters.map(({ name }) => [name, name]);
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
        {hasActor ? (
          <Select
            label={t("Who", "誰が")}
            options={actors}
            value={actor?.name ?? ""}
            onPick={(subject) => change({ subject, named: [] })}
          />
        ) : (
          <Input
            label={kind === "note" ? t("Text", "本文") : t("Name", "名前")}
            value={entry.subject}
            onType={(subject) => change({ subject })}
          />
        )}
        {hasActor && kind !== "stop" && (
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
        {hasActor && (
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
          .filter((element) => !element.stopped)
          .map(({ name }) => (
            <button type="button" key={name} aria-pressed={entry.named.includes(name)} onClick={() => toggle(name)}>
              {name}
            </button>
          ))}
      </div>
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
