import type { PlayedScene } from "../../core/protocol";
import { t } from "../../lang";

/** Who has what left. It stays at the top of the screen. */
export function Board({ played, isStale }: { played: PlayedScene; isStale: boolean }) {
  const gone = t("left", "退場");
  const dead = t("dead", "死亡");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section class="strip board" tabIndex={0} aria-label={t("Who has what left", "残りの成功要素")}>
      {isStale && (
        <p class="illegal">
          {t(
            "The scene has an error. These are the figures from before it.",
            "シーンにエラーがあります。表示はエラーの前の値です。",
          )}
        </p>
      )}
      {played.round !== null && <p class="quiet">{t(`Round ${played.round}`, `第${played.round}ラウンド`)}</p>}
      <ul>
        {played.characters.map(({ name, total, left, owed, dead: isDead, absent, named }) => (
          <li class="c0" key={name}>
            <b>{name}</b> {isDead ? dead : `${left}/${total}`}
            {absent && ` ${gone}`}
            {owed > 0 && !isDead && <span class="illegal">{t(` must stop ${owed}`, ` 要停止${owed}`)}</span>}
            <div class="gauge">
              <div style={{ width: `${isDead ? 0 : (100 * left) / Math.max(total, 1)}%` }} />
            </div>
            <p class="quiet elements">
              {named.map((element) =>
                element.stopped ? (
                  <s key={element.name}>{element.name}</s>
                ) : (
                  <span key={element.name}>{element.name}</span>
                ),
              )}
            </p>
          </li>
        ))}
        {played.npcs.map(({ name }, index) => (
          <li class="c1" key={name}>
            <b>{name}</b> {played.groups[index]}
          </li>
        ))}
      </ul>
    </section>
  );
}
