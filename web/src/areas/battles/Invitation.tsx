import { t } from "../../lang";
import { helping } from "../../shell/Help";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { addCharacters, edit, titleOf } from "../../work/characters";
import { characters, own } from "../../work/current";
import { chosen } from "../../work/view";
import { makeCharacter } from "./Collection";
import { Entry } from "./Entry";

export function Invitation() {
  const kept = own.store.work.value.characters;
  const options: Options = [
    ["", t("Choose…", "選ぶ…")],
    ...kept.map((each): Options[number] => [each.id, titleOf(each)]),
  ];
  const bring = (id: string) => edit(addCharacters(kept.filter((each) => each.id === id))[0]);
  return (
    <section class="card invitation" aria-label={t("Invitation", "大会の案内")}>
      <h2>{chosen("events.title") || t("An invitation to an event", "大会へのご招待")}</h2>
      <p class="message">{chosen("events.message")}</p>
      <p class="quiet">
        {t(
          "Make a character under this event's rules. Then copy its entry, and send that to the host.",
          "この大会のルールでキャラクターを作り、「エントリーをコピー」して主催者に送ってください。",
        )}
      </p>
      <div class="row">
        <Action className="primary" onPress={makeCharacter}>
          {t("Make my entry", "出場キャラクターを作る")}
        </Action>
        <Action onPress={() => (helping.value = { chapter: "rulebook", anchor: "" })}>
          {t("Read the rules", "大会のルールを読む")}
        </Action>
      </div>
      <Select
        label={t("Or start from one of mine", "手持ちのキャラクターから作る")}
        options={options}
        value=""
        onPick={bring}
      />
      {characters.value.map((character) => (
        <Entry key={character.id} character={character} />
      ))}
    </section>
  );
}
