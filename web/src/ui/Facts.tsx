import type { Catalogue, Listing } from "../core/protocol";
import { t } from "../lang";

/** What the rulebook says of one declaration. With a catalogue, each status that it names can be opened. */
export function Facts({ article, without, catalogue }: { article: Listing; without?: string; catalogue?: Catalogue }) {
  const facts = article.facts.filter(({ key }) => key !== without);
  const isNamed = ({ label }: Listing) => facts.some(({ text }) => text.includes(t(`[${label}]`, `＜${label}＞`)));
  return (
    <>
      <p class="facts">
        {facts.map(({ key, label, text }) => (
          <span key={key}>
            <span class="quiet">{label}</span> {text}
          </span>
        ))}
      </p>
      {catalogue?.others.filter(isNamed).map((status) => (
        <details class="mention" key={status.name}>
          <summary>{t(`What is [${status.label}]?`, `＜${status.label}＞とは`)}</summary>
          <Facts article={status} />
        </details>
      ))}
    </>
  );
}
