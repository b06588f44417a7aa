import type { TextFile } from "../../core/protocol";
import { t } from "../../lang";
import type { Game } from "../../work/format";

const texts = import.meta.glob<string>(
  ["../../../../rules/homebrew/*.rules", "../../../../rules/{setsugekka,mahoujin}.rules"],
  {
    query: "?raw",
    import: "default",
    eager: true,
  },
);

/** A built-in rules file or a pack, in English. The core translates it. */
export function bundledFile(path: string): TextFile {
  return { name: path, text: texts[`../../../../rules/${path}`] ?? "" };
}

export interface Pack extends TextFile {
  title: string;
  summary: string;
}

export function packs(game: Game): Pack[] {
  const described = {
    duel: [
      [
        "elements",
        t("Elements", "属性"),
        t("Fire, ice and lightning, which leave something behind.", "炎・氷・雷。あとに効果が残る術です。"),
      ],
      [
        "dojo",
        t("Dojo", "道場"),
        t("Several hits, stances, and costs that change.", "連撃や構え、消費行動力が変わる術です。"),
      ],
      [
        "shadows",
        t("Shadows", "影"),
        t("Dirty tricks that meddle with the opponent's turn.", "相手の行動を邪魔する状態と、新しい系統です。"),
      ],
      ["mirrors", t("Mirrors", "鏡"), t("Copying, echoes and passives.", "術の物真似や連続発動、常時効果です。")],
      [
        "rebalanced",
        t("Rebalanced", "バランス調整"),
        t("Four changes that make every technique worth playing.", "4か所の変更で、どの術にも出番ができます。"),
      ],
      [
        "marathon",
        t("Marathon", "長期戦"),
        t(
          "Longer battles and a fourth stat. Characters need new stats.",
          "長い戦いと四つ目の能力値。キャラクターの能力値は振り直しになります。",
        ),
      ],
    ],
    combat: [
      [
        "house-mahoujin",
        t("House rules", "ハウスルール"),
        t("A harder great success, and one more 絶技.", "大成功が出にくくなり、絶技が一つ増えます。"),
      ],
    ],
  };
  return described[game].map(([stem, title, summary]) => ({
    name: `${stem}.rules`,
    text: bundledFile(`homebrew/${stem}.rules`).text,
    title,
    summary,
  }));
}
