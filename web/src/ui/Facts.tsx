import type { Listing } from "../core/protocol";

/** What the rulebook says of one declaration. */
export function Facts({ article, without }: { article: Listing; without?: string }) {
  const facts = article.facts.filter(({ key }) => key !== without);
  return (
    <p class="facts">
      {facts.map(({ key, label, text }) => (
        <span key={key}>
          <span class="quiet">{label}</span> {text}
        </span>
      ))}
    </p>
  );
}
