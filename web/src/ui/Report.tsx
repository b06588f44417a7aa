import type { Shown } from "../core/protocol";
import { t } from "../lang";
import { rulesTitle } from "../work/starter";

interface Props {
  shown: Shown;
  /** Hears of a press on one of the report's builds or matches. */
  onOpen?(data: DOMStringMap): void;
}

export function Report({ shown, onOpen }: Props) {
  const press = ({ target }: Event) => target instanceof HTMLButtonElement && onOpen?.(target.dataset);
  return (
    <div class="report" onClickCapture={press}>
      {/* The templates that `--html` uses have escaped all text in it. */}
      <div dangerouslySetInnerHTML={{ __html: shown.html }} />
      <p class="quiet provenance">
        {t("Rules: ", "ルール：")}
        {shown.rules
          .map(([name, code]) =>
            t(`${rulesTitle(name)} (fingerprint ${code})`, `${rulesTitle(name)}（識別コード ${code}）`),
          )
          .join(" → ")}
      </p>
    </div>
  );
}
