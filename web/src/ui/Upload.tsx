import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { TextFile } from "../core/protocol";
import { t } from "../lang";
import { readTexts } from "./files";

interface Props {
  onFiles(files: TextFile[]): void;
  read?(picked: File[]): Promise<TextFile[]>;
}

export function Upload({ label, onFiles, read = readTexts }: Props & { label?: string }) {
  const input = useRef<HTMLInputElement>(null);
  const take = (target: HTMLInputElement) => {
    read([...(target.files ?? [])]).then(onFiles);
    target.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label ?? t("Open files…", "ファイルを読み込む…")}
      </button>
      <input ref={input} type="file" multiple hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

/** Takes files before an editor inside it can paste them in as text. */
export function DropZone({ onFiles, read = readTexts, children }: Props & { children: ComponentChildren }) {
  const drop = (event: DragEvent) => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    read(dropped).then(onFiles);
  };
  return (
    <div class="drop-zone" onDropCapture={drop}>
      {children}
    </div>
  );
}
