import packedManual from "manual?packed";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Rulebook } from "../areas/rules/Rulebook";
import { type Lang, lang, t } from "../lang";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { unpacked } from "../unpacked";
import { inForce } from "../work/current";

export interface Chapter {
  name: string;
  title: string;
  html: string;
}

export type Manual = Record<Lang, Chapter[]>;

interface Place {
  /** One of the manual's, or `rulebook` for the rules in force. */
  chapter: string;
  anchor: string;
}

/** Where the help is open, if it is. */
export const helping = signal<Place | undefined>(undefined);

export function Help({ place }: { place: Place }) {
  const [manual, setManual] = useState<Manual>();
  const setPlace = (next?: Place) => (helping.value = next);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => void unpacked(packedManual).json().then(setManual), []);
  useLayoutEffect(() => {
    const heading = body.current?.querySelector(`[data-anchor="${place.anchor}"]`);
    if (heading) heading.scrollIntoView();
    else body.current?.closest("dialog")?.scrollTo(0, 0);
  }, [place, manual]);
  const follow = (event: Event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link?.dataset.chapter) return;
    event.preventDefault();
    setPlace({ chapter: link.dataset.chapter, anchor: link.dataset.to ?? "" });
  };
  const chapters = manual?.[lang.value] ?? [];
  const html = chapters.find(({ name }) => name === place.chapter)?.html ?? "";
  return (
    <Dialog title={t("Help", "使い方")} onClose={() => setPlace()}>
      <Select
        label={t("Chapter", "章")}
        options={[
          ["rulebook", t("How to play: the rules in force", "遊び方（適用中のルール）")],
          ...chapters.map(({ name, title }): [string, string] => [name, title]),
        ]}
        value={place.chapter}
        onPick={(chapter) => setPlace({ chapter, anchor: "" })}
      />
      {place.chapter === "rulebook" && <Rulebook rules={inForce.value.duel} />}
      {/* The project's own pages, rendered when the page was built. */}
      <div class="manual" ref={body} onClickCapture={follow} dangerouslySetInnerHTML={{ __html: html }} />
    </Dialog>
  );
}
