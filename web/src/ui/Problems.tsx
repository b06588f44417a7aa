import type { Problem } from "../core/protocol";
import { t } from "../lang";
import { files } from "../work/current";
import { choose } from "../work/view";

export function Problems({ problems }: { problems?: Problem[] }) {
  return (
    <div role="status">
      {problems?.map(({ is_error, message, help, place }, index) => (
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
