import { Balance } from "../areas/balance/Balance";
import { Battles } from "../areas/battles/Battles";
import { Events } from "../areas/events/Events";
import { Mahoujin } from "../areas/mahoujin/Mahoujin";
import { Rules } from "../areas/rules/Rules";
import { lang, switchLanguage, t } from "../lang";
import { Notices } from "../ui/Notices";
import { UndoRedo } from "../ui/UndoRedo";
import { store } from "../work/current";
import { choose, chosenOf } from "../work/view";
import { Banners } from "./Banners";
import { Help, helping } from "./Help";
import { Keeping } from "./Keeping";
import { Share } from "./Share";
import { sharing } from "./sharing";

const AREAS = {
  battles: { crest: "戦", label: () => t("Battles", "対戦"), Area: Battles },
  rules: { crest: "律", label: () => t("Rules", "ルール"), Area: Rules },
  events: { crest: "会", label: () => t("Events", "大会"), Area: Events },
  balance: { crest: "衡", label: () => t("Balance", "バランス"), Area: Balance },
  mahoujin: { crest: "陣", label: () => "Aの魔法陣", Area: Mahoujin },
};
const NAMES = Object.keys(AREAS) as (keyof typeof AREAS)[];

export function App() {
  const current = chosenOf("area", NAMES);
  const { Area, label } = AREAS[current];
  // The guide begins with battles, and has a heading for each other area.
  const help = () => (helping.value = { chapter: "page", anchor: current === "battles" ? "" : label().toLowerCase() });
  const open = (area: string) => {
    choose({ area });
    scrollTo(0, 0);
  };
  return (
    <>
      <header class="masthead">
        <h1>
          <span class="snow">雪</span>
          <span class="moon">月</span>
          <span class="blossom">花</span>
          <small>Setsugekka</small>
        </h1>
        <nav aria-label={t("Areas", "メニュー")}>
          {NAMES.map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === current ? "page" : undefined}
              onClick={() => open(name)}
            >
              <span class="crest" aria-hidden="true">
                {AREAS[name].crest}
              </span>
              {AREAS[name].label()}
            </button>
          ))}
        </nav>
        <UndoRedo />
        <button type="button" onClick={() => (sharing.value = "screen")}>
          {t("Share", "共有")}
        </button>
        <button type="button" lang={lang.value === "ja" ? "en" : "ja"} onClick={switchLanguage}>
          {t("日本語", "English")}
        </button>
        <button type="button" aria-label={t("Help", "使い方")} onClick={help}>
          ?
        </button>
      </header>
      <main aria-label={label()}>
        <Banners />
        <Area key={store.value} />
        <Keeping />
        <Notices />
        {helping.value && <Help place={helping.value} />}
        {sharing.value && <Share kind={sharing.value} />}
      </main>
    </>
  );
}
