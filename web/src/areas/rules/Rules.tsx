import { t } from "../../lang";
import { type Options, Tabs } from "../../ui/controls";
import { inForce } from "../../work/current";
import { chosenOf } from "../../work/view";
import { Workshop } from "../workshop/Workshop";
import { Files } from "./Files";
import { Numbers } from "./Numbers";
import { Headline, Outcome, useTests } from "./Outcome";
import { Packs } from "./Packs";

export function Rules() {
  const game = chosenOf("rules.game", ["duel", "combat"] as const);
  const pane = chosenOf("rules.pane", [
    "numbers",
    "files",
    "packs",
    "outcome",
    ...(game === "duel" ? ["workshop"] : []),
  ]);
  const rules = inForce.value[game];
  useTests(rules);
  const games: Options = [
    ["duel", "雪月花"],
    ["combat", "Aの魔法陣"],
  ];
  const panes: Options = [
    ["numbers", t("Numbers", "数値")],
    ["files", t("Files", "ファイル")],
    ["packs", t("Packs", "追加パック")],
    ["outcome", t("Results", "結果")],
  ];
  if (game === "duel") panes.splice(1, 0, ["workshop", t("Workshop", "工房")]);
  return (
    <>
      <div class="row toolbar">
        <Tabs name="rules.game" label={t("Game", "ゲーム")} options={games} />
        <Tabs name="rules.pane" className="last-narrow-only" label={t("Show", "表示")} options={panes} />
      </div>
      {pane === "workshop" ? (
        <Workshop />
      ) : (
        <>
          <Headline game={game} />
          <div class="split even" data-shown={pane === "outcome" ? "second" : "first"}>
            <div key={game}>
              {pane === "files" ? (
                <Files game={game} />
              ) : pane === "packs" ? (
                <Packs game={game} />
              ) : (
                <Numbers game={game} />
              )}
            </div>
            <div class="pinned">
              <Outcome game={game} />
            </div>
          </div>
        </>
      )}
    </>
  );
}
