import packedManual from "manual?packed";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Lang, lang, t } from "../lang";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { unpacked } from "../unpacked";

export interface Chapter {
  name: string;
  title: string;
  html: string;
}

export type Manual = Record<Lang, Chapter[]>;

export function Help({ firstChapter, onClose }: { firstChapter: string; onClose(): void }) {
  const [manual, setManual] = useState<Manual>();
  const [place, setPlace] = useState({ chapter: firstChapter, anchor: "" });
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => void unpacked(packedManual).json().then(setManual), []);
  useLayoutEffect(() => {
    const heading = body.current?.querySelector(`[data-anchor="${place.anchor}"]`);
    if (heading) heading.scrollIntoView();
    else body.current?.closest("dialog")?.scrollTo(0, 0);
  }, [place]);
  const follow = (event: Event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link?.dataset.chapter) return;
    event.preventDefault();
    setPlace({ chapter: link.dataset.chapter, anchor: link.dataset.to ?? "" });
  };
  const chapters = manual?.[lang.value] ?? [];
  const html = chapters.find(({ name }) => name === place.chapter)?.html ?? "";
  return (
    <Dialog title={t("Help", "使い方")} onClose={onClose}>
      <Select
        label={t("Chapter", "章")}
        options={chapters.map(({ name, title }) => [name, title])}
        value={place.chapter}
        onPick={(chapter) => setPlace({ chapter, anchor: "" })}
      />
      {/* The project's own pages, rendered when the page was built. */}
      <div class="manual" ref={body} onClickCapture={follow} dangerouslySetInnerHTML={{ __html: html }} />
    </Dialog>
  );
}
