import { useState } from "preact/hooks";
import { t } from "../lang";
import { Dialog } from "./Dialog";

export function NameDialog({ title, onName, onClose }: { title: string; onName(name: string): void; onClose(): void }) {
  const [name, setName] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    onName(name.trim());
    onClose();
  };
  const rule = t(
    'A file name, without / \\ : * ? " < > | or a dot at the start',
    'ファイル名（/ \\ : * ? " < > | と先頭のドットは使えません）',
  );
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="row" onSubmit={submit}>
        <label class="field grow">
          <span>{rule}</span>
          <input
            required
            autofocus
            maxLength={100}
            pattern={String.raw`(?![.\s])[^\/\\:*?"<>\|]+`}
            title={rule}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          {t("Create", "作成")}
        </button>
      </form>
    </Dialog>
  );
}
