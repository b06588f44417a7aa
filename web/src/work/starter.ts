import sampleScene from "../../../rules/scenes/mountain-pass.txt?raw";
import { t } from "../lang";
import { type Game, VERSION, type Work } from "./format";

export const BUILT_IN: Record<Game, string> = { duel: "setsugekka", combat: "mahoujin" };

export function blankRules(game: Game, say = t): string {
  const remark = say(
    "Starts from the official rules, and lists only what differs.",
    "公式ルールを元に、変えたいところだけを書きます。",
  );
  return `# ${remark}\n${say("use", "読込")} "${BUILT_IN[game]}"\n\n`;
}

export function isBlank(text: string, game: Game): boolean {
  return text === blankRules(game, (en) => en) || text === blankRules(game, (_, ja) => ja);
}

/** What a set of rules is called, where its file is beside the point. */
export function rulesTitle(name: string): string {
  if (Object.values(BUILT_IN).includes(name)) return t("the official rules", "公式ルール");
  if (!name.endsWith(".rules")) return name;
  const [, date] = /^event-([\d-]+)\//.exec(name) ?? [];
  if (date) return t(`the rules of ${date}`, `${date}の大会のルール`);
  const [, link, stem] = /^(?:link-(\d+)\/)?(?:.*\/)?(.*?)(?:\.rules)?$/s.exec(name) ?? [];
  const isUntitled = stem === "my" || stem === "my-mahoujin";
  if (!link) return isUntitled ? t("house rules", "ハウスルール") : stem;
  return t(`${isUntitled ? "rules" : stem} received (${link})`, `受け取った${isUntitled ? "ルール" : stem}（${link}）`);
}

/** The rulebook's own battle. */
export function starter(): Work {
  const kasumi = ["煙玉", "毒矢", "雪", "煙玉", "吸収", "隔絶", "魔弾"];
  return {
    version: VERSION,
    files: [
      { name: "my.rules", text: blankRules("duel") },
      { name: "my-mahoujin.rules", text: blankRules("combat") },
    ],
    inForce: { duel: "my.rules", combat: "my-mahoujin.rules" },
    characters: [
      { id: "izayoi", name: t("Izayoi", "十六夜"), stats: [2, 4, 3], techniques: ["短刀", "月", "短刀"], notes: "" },
      { id: "kasumi", name: t("Kasumi", "霞"), stats: [4, 3, 2], techniques: kasumi, notes: "" },
    ],
    event: { thread: "", files: [] },
    scenes: [{ name: "mountain-pass.txt", text: sampleScene }],
    view: {},
  };
}
