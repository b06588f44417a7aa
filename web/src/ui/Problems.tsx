import type { Problem, Remedy } from "../core/protocol";
import { t } from "../lang";
import { files } from "../work/current";
import { choose } from "../work/view";
import { Action } from "./Action";

interface Props {
  problems?: Problem[];
  /** Where entries are read, takes a remedy that changes how. */
  onRemedy?(remedy: Remedy): void;
}

function RemedyControl({ remedy, onRemedy }: { remedy: Remedy } & Props) {
  const offer = (label: string) => (onRemedy ? <Action onPress={() => onRemedy(remedy)}>{label}</Action> : null);
  switch (remedy.kind) {
    case "keep_latest":
      return offer(t("Keep only the last of each name", "最後のエントリーだけ使う"));
    case "choose_column":
      return offer(t(`Read the column “${remedy.heading}”`, `「${remedy.heading}」の列を読む`));
    case "narrow_stats":
      return <p>{t("Narrow the range of a stat.", "能力値の範囲を絞ってください。")}</p>;
    case "vary_more":
      return (
        <p>
          {t(
            "Leave fewer techniques alone, or add a number to vary.",
            "「変えない術」を減らすか、動かす数値を追加してください。",
          )}
        </p>
      );
    default:
      return null;
  }
}

export function Problems({ problems, onRemedy }: Props) {
  return (
    <div role="status">
      {problems?.map(({ is_error, message, help, place, remedy }, index) => (
        <div class={is_error ? "problem" : "problem warning"} key={index}>
          <p>{message}</p>
          {place && (
            <p class="quiet">
              {t(`${place.file}, line ${place.line}: `, `${place.file} ${place.line}行目：`)}
              <code>{place.quote}</code>
            </p>
          )}
          {help.map((line) => (
            <p class="quiet" key={line}>
              {line}
            </p>
          ))}
          {remedy && <RemedyControl remedy={remedy} onRemedy={onRemedy} />}
          {files.value.some((file) => file.name === place?.file) && (
            <button
              type="button"
              onClick={() => choose({ area: "rules", "rules.pane": "files", "rules.file": place?.file })}
            >
              {t("Open the file", "ファイルを開く")}
            </button>
          )}
        </div>
      ))}
    </div>
  );
}
