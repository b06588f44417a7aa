import { useState } from "preact/hooks";
import type { Files, Format } from "../core/protocol";
import { t } from "../lang";
import { copy, download } from "./files";

export const EVERY_FORMAT: Format[] = ["html", "txt", "md", "csv", "json"];

export function CopyButton({ label, text }: { label?: string; text(): Promise<string | undefined> }) {
  const [outcome, setOutcome] = useState("");
  return (
    <button
      type="button"
      aria-live="polite"
      onClick={() => copy(text()).then(setOutcome)}
      onBlur={() => setOutcome("")}
    >
      {outcome || label || t("Copy", "コピー")}
    </button>
  );
}

interface Props {
  /** The file's name, without its extension. */
  stem: string;
  formats: Format[];
  files(format: Format): Promise<Files | undefined> | Files;
}

/** Takes a result away, in the command line's formats. */
export function Save({ stem, formats, files }: Props) {
  const labels = { html: "HTML", txt: t("Text", "テキスト"), md: "Markdown", csv: "CSV", json: "JSON" };
  const text = async (format: Format) => (await files(format))?.find(([found]) => found === format)?.[1];
  const save = async (format: Format) => {
    const saved = await text(format);
    if (saved !== undefined) download(`${stem}.${format}`, saved);
  };
  return (
    <fieldset class="row save" aria-label={t("Save as a file", "ファイルに書き出す")}>
      <span class="quiet">{t("Save as", "書き出す")}</span>
      {formats.map((format) => (
        <button type="button" key={format} onClick={() => save(format)}>
          {labels[format]}
        </button>
      ))}
      <CopyButton text={() => text("txt")} />
    </fieldset>
  );
}
