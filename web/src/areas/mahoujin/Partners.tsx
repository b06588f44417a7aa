import { t } from "../../lang";
import { Input } from "../../ui/controls";
import type { Entry } from "./records";

interface Props {
  candidates: string[];
  partners: Entry["partners"];
  onChange(partners: Entry["partners"]): void;
}

/** Who else takes part in an exchange, and with how many elements. */
export function Partners({ candidates, partners, onChange }: Props) {
  const isIn = (name: string) => partners.some(([partner]) => partner === name);
  const toggle = (name: string) =>
    onChange(isIn(name) ? partners.filter(([partner]) => partner !== name) : [...partners, [name, ""]]);
  return (
    <>
      <div class="row compact">
        <span class="quiet">{t("Together with", "一緒に行動")}</span>
        {candidates.map((name) => (
          <button type="button" key={name} aria-pressed={isIn(name)} onClick={() => toggle(name)}>
            {name}
          </button>
        ))}
      </div>
      <div class="fields">
        {partners.map(([name, elements], index) => (
          <Input
            key={name}
            label={t(`${name}'s elements`, `${name}の成功要素`)}
            value={elements}
            hint={t("how many", "個数")}
            isNumeric
            onType={(typed) => onChange(partners.with(index, [name, typed]))}
          />
        ))}
      </div>
    </>
  );
}
