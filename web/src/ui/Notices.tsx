import { t } from "../lang";
import { dismiss, type Notice, notices } from "../shell/notices";
import { Action } from "./Action";

/** Older ones come back into view as these are dismissed. */
const NOTICES_SHOWN = 2;

export function Notices() {
  const row = (notice: Notice) => (
    <div class="notice" key={notice}>
      <p>{notice.text}</p>
      {notice.offers.map(([label, take]) => (
        <Action
          key={label}
          onPress={() => {
            dismiss(notice);
            take();
          }}
        >
          {label}
        </Action>
      ))}
      <Action label={t("Dismiss", "お知らせを閉じる")} onPress={() => dismiss(notice)}>
        ×
      </Action>
    </div>
  );
  return (
    <div class="notices" role="status">
      {notices.value
        .filter((notice) => notice.applies())
        .slice(-NOTICES_SHOWN)
        .map(row)}
    </div>
  );
}
