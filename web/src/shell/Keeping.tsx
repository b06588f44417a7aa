import { t } from "../lang";
import { Action } from "../ui/Action";
import { download } from "../ui/files";
import { Upload } from "../ui/Upload";
import { today } from "../work/names";
import { snapshot } from "../work/view";
import { restore } from "../work/visit";
import { IS_HOSTED } from "./installing";

function saveAll(): void {
  download(`setsugekka-${today()}.json`, JSON.stringify(snapshot()));
}

export function Keeping() {
  const isInstallable = IS_HOSTED && !matchMedia("(display-mode: standalone)").matches;
  return (
    <footer class="keeping">
      <p class="quiet">
        {t(
          "Your work is kept in this browser, which may clear it. ",
          "作業内容はこのブラウザーに保存されますが、ブラウザーが消してしまうこともあります。",
        )}
        {isInstallable &&
          t(
            "Add the page to your home screen to keep it longer, and to use it offline.",
            "ホーム画面に追加すると消えにくくなり、オフラインでも使えます。",
          )}
      </p>
      <div class="row compact">
        <Action onPress={saveAll}>{t("Save all my work", "すべてをファイルに保存")}</Action>
        <Upload
          label={t("Open saved work…", "保存したファイルを開く…")}
          onFiles={(files) => {
            for (const { text } of files) restore(text);
          }}
        />
      </div>
    </footer>
  );
}
