import type { NpcsJson, PlayedScene } from "../../core/protocol";
import { t } from "../../lang";
import { type Options, Select } from "../../ui/controls";
import type { Entry } from "./records";

const MOST_LISTED = 20;

/** The members, counted from 1, who are alive and in the scene. */
function present({ left, absent }: NpcsJson): number[] {
  return left.flatMap((elements, index) => (elements > 0 && !absent[index] ? [index + 1] : []));
}

/** The ways to name some of a group, from all of it down. */
function waysToName(group: NpcsJson): Options {
  const { name, left } = group;
  const members = present(group);
  if (left.length === 1) return [[name, name]];
  const counts = [
    ...new Set([
      members.length,
      ...members
        .slice(0, MOST_LISTED)
        .map((_, index) => index + 1)
        .reverse(),
    ]),
  ];
  return [
    ...counts.map((count): Options[number] => [
      `${name}×${count}`,
      count === members.length ? t(`All ${count}`, `全員（${count}人）`) : t(`${count} of them`, `${count}人`),
    ]),
    ...members
      .slice(0, MOST_LISTED)
      .map((member): Options[number] => [`${name}${member}`, t(`Only ${name} ${member}`, `${name}${member}だけ`)]),
  ];
}

/** A whole group defends against a 絶技 or attacks, and a plain blow hits one. */
export function usualWay(group: NpcsJson, { kind, details }: Entry): string {
  if (group.left.length === 1) return group.name;
  return `${group.name}×${kind === "defend" || details.art ? present(group).length : 1}`;
}

export function isOf(group: NpcsJson, mention: string): boolean {
  return waysToName(group).some(([way]) => way === mention);
}

export function groupsIn({ npcs }: PlayedScene): NpcsJson[] {
  return npcs.filter((group) => present(group).length > 0);
}

interface Props {
  entry: Entry;
  played: PlayedScene;
  onChange(others: string[]): void;
}

export function Opponents({ entry, played, onChange }: Props) {
  const { kind, subject, others } = entry;
  const players = played.characters.filter(
    ({ name, dead, absent }) => kind === "attack" && name !== subject && !dead && !absent,
  );
  const toggle = (name: string, held: string | undefined, added: string) => (
    <button
      type="button"
      key={name}
      aria-pressed={held !== undefined}
      onClick={() => onChange(held ? others.filter((other) => other !== held) : [...others, added])}
    >
      {name}
    </button>
  );
  const groups = groupsIn(played).map((group) => ({ group, held: others.find((other) => isOf(group, other)) }));
  return (
    <>
      <fieldset class="row compact" aria-label={t("Against", "相手")}>
        <span class="quiet">{t("Against", "相手")}</span>
        {groups.map(({ group, held }) => toggle(group.name, held, usualWay(group, entry)))}
        {players.map(({ name }) =>
          toggle(
            name,
            others.find((other) => other === name),
            name,
          ),
        )}
      </fieldset>
      <div class="fields">
        {groups.map(
          ({ group, held }) =>
            held &&
            group.left.length > 1 && (
              <Select
                key={group.name}
                label={t(`How many of ${group.name}`, `${group.name}の人数`)}
                options={waysToName(group)}
                value={held}
                onPick={(way) => onChange(others.map((other) => (other === held ? way : other)))}
              />
            ),
        )}
      </div>
    </>
  );
}
