import { t } from "../../lang";
import { helping } from "../../shell/Help";
import { Action } from "../../ui/Action";
import { choose } from "../../work/view";
import { makeCharacter } from "./Collection";

export function Welcome() {
  const close = () => choose({ "battles.is_introduced": "on" });
  return (
    <section class="card welcome" aria-label={t("Introduction", "はじめに")}>
      <p>
        {t(
          "Setsugekka is a duel with no luck in it. Make a character, put its techniques in order, and watch it fight by itself. If it loses, see why, and try again.",
          "雪月花は、運の要素がない一対一の対戦ゲームです。キャラクターを作って術（攻撃や守りの手段）を並べると、あとは自動で戦います。負けたら理由を見て、作り直しましょう。",
        )}
      </p>
      <div class="row compact">
        <Action className="primary" onPress={() => makeCharacter().then(close)}>
          {t("Make my own", "自分で作ってみる")}
        </Action>
        <Action onPress={() => (helping.value = { chapter: "rulebook", anchor: "" })}>
          {t("How to play", "遊び方")}
        </Action>
        <Action label={t("Hide the introduction", "この案内を閉じる")} onPress={close}>
          ×
        </Action>
      </div>
    </section>
  );
}
