import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import { t } from "../lang";

const PAGE = 25;

/** A list that is drawn a page at a time, however long it is. */
export function Paged<T>({
  items,
  className,
  row,
}: {
  items: T[];
  className: string;
  row(item: T, index: number): ComponentChild;
}) {
  const [count, setCount] = useState(PAGE);
  const rest = items.length - count;
  return (
    <>
      <ul class={className}>{items.slice(0, count).map(row)}</ul>
      {rest > 0 && (
        <button type="button" onClick={() => setCount(count * 2)}>
          {t(`Show more (${rest} left)`, `続きを表示（残り${rest}件）`)}
        </button>
      )}
    </>
  );
}
