import { t } from "../../lang";
import { sharing } from "../../shell/sharing";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/controls";
import { choose, chosen } from "../../work/view";

export function Announcement() {
  return (
    <>
      <Field name="events.title" label={t("Title", "大会名")} />
      <details>
        <summary>{t("Invite players", "参加者を募集する")}</summary>
        <label class="field">
          <span>
            {t(
              "A message, such as the deadline and where to send entries",
              "案内文（締め切りや、エントリーの送り先など）",
            )}
          </span>
          <textarea
            rows={3}
            value={chosen("events.message")}
            onInput={(typing) => choose({ "events.message": typing.currentTarget.value }, true)}
          />
        </label>
        <Action onPress={() => (sharing.value = "invitation")}>{t("Make an invitation", "招待リンクを作る")}</Action>
      </details>
    </>
  );
}
