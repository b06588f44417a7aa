import type { RosterRead } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { type Options, Select } from "../../ui/controls";
import { chooseColumns, chosenColumns, withColumn } from "./entries";

/** No heading can be this, since headings are trimmed. */
const AUTOMATIC = " ";

/** Says which column of a table holds what, where the headings leave a doubt. */
export function Columns({ reading }: { reading?: RosterRead }) {
  const choices = chosenColumns();
  const headings = reading?.headings ?? [];
  if (headings.length === 0 && choices.length === 0) return null;
  const keys: Options = [
    ["名前", t("Name", "名前")],
    ["PL", t("Player", "プレイヤー")],
    ...(reading?.stats ?? []),
    ["術", t("Techniques", "術")],
    ["設定", t("Notes", "設定")],
  ];
  const options: Options = [
    [AUTOMATIC, t("(by its heading)", "（見出しから判断）")],
    ["", t("(none)", "（使わない）")],
    ...headings.map((heading): Options[number] => [heading, heading]),
  ];
  const pick = (key: string, header: string) => {
    chooseColumns(withColumn(choices, key, header).filter((choice) => choice.header !== AUTOMATIC));
  };
  return (
    <details open={choices.length > 0 || undefined}>
      <summary>{t("Choose the columns", "読み取る列を選ぶ")}</summary>
      <div class="fields">
        {keys.map(([key, label]) => (
          <Select
            key={key}
            label={label}
            options={options}
            value={choices.find((choice) => choice.key === key)?.header ?? AUTOMATIC}
            onPick={(header) => pick(key, header)}
          />
        ))}
      </div>
      <Action isOff={choices.length === 0} onPress={() => chooseColumns([])}>
        {t("Go by the headings", "すべて見出しから判断する")}
      </Action>
    </details>
  );
}
