import { ask, useAnswer } from "../../core/ask";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { files, inForce } from "../../work/current";
import type { Game } from "../../work/format";
import { rulesTitle } from "../../work/starter";
import { addText, RULES, textOf } from "../../work/texts";
import { choose } from "../../work/view";
import { type Pack, packs } from "./bundled";
import { rewrite } from "./rewrite";

export function Packs({ game }: { game: Game }) {
  const file = inForce.value[game];
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  const uses = useAnswer("uses", file, {}).value;
  const bundled = packs(game).filter(({ name }) => folder + name !== file);
  const neighbours = files.value.filter(
    ({ name }) => name.startsWith(folder) && !Object.values(inForce.value).includes(name),
  );
  const own: Pack[] = neighbours
    .map(({ name, text }) => ({ name: name.slice(folder.length), text, title: rulesTitle(name), summary: "" }))
    .filter(({ name }) => bundled.every((pack) => pack.name !== name));
  const isLocal = (name: string) => /^[^/\\]+\.rules$/i.test(name);
  const missing = uses?.filter((name) => isLocal(name) && textOf(RULES, folder + name) === undefined) ?? [];
  /** A copy that the user already has is theirs, and is not replaced. */
  const copy = async ({ name, text }: Pack) => {
    const isNew = () => textOf(RULES, folder + name) === undefined;
    const translated = isNew() ? (await ask("translate", file, { bundled: { name, text } })).value : undefined;
    return isNew() ? addText(RULES, { name: folder + name, text: translated ?? text }) : folder + name;
  };
  const toggle = async (pack: Pack, is_used: boolean) => {
    if (is_used) await copy(pack);
    rewrite("use", file, { pack: pack.name, is_used }, pack.title);
  };
  return (
    <>
      <h2>{t("Packs", "追加パック")}</h2>
      <p class="quiet">
        {t(
          "A pack adds to the rules in force. You get a copy to change.",
          "パックは、適用中のルールに追加するものです。コピーは自由に書き換えられます。",
        )}
      </p>
      {missing.map((pack) => (
        <div class="problem row" key={pack}>
          <p class="grow">
            {t(`${pack} is used, and is not there.`, `${pack} を使う設定ですが、ファイルがありません。`)}
          </p>
          <Action onPress={() => rewrite("use", file, { pack, is_used: false }, pack)}>
            {t("Stop using it", "使うのをやめる")}
          </Action>
        </div>
      ))}
      <ul class="cards">
        {[...bundled, ...own].map((pack) => {
          const isUsed = uses?.includes(pack.name) ?? false;
          return (
            <li class="card" key={pack.name}>
              <div class="row">
                <h3 class="grow">{pack.title}</h3>
                {isUsed && <span class="passes">{t("✓ In use", "✓ 使用中")}</span>}
                <Action
                  label={t(`Read ${pack.title}`, `${pack.title}を読む`)}
                  onPress={async () => choose({ "rules.pane": "files", "rules.file": await copy(pack) })}
                >
                  {t("Read", "読む")}
                </Action>
                <button
                  type="button"
                  aria-label={t(`Use ${pack.title}`, `${pack.title}を使う`)}
                  aria-pressed={isUsed}
                  onClick={() => toggle(pack, !isUsed)}
                >
                  {t("Use", "使う")}
                </button>
              </div>
              <p>{pack.summary}</p>
            </li>
          );
        })}
      </ul>
    </>
  );
}
