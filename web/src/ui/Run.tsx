import type { Kind } from "../core/protocol";
import type { Task } from "../core/task";
import { t } from "../lang";
import { Action } from "./Action";

interface Props<K extends Kind> {
  task: Task<K>;
  label: string;
  isOff?: boolean;
  onRun(): void;
}

/** One button starts and stops, so that the keyboard's focus stays on it. */
export function Run<K extends Kind>({ task, label, isOff, onRun }: Props<K>) {
  const run = task.running.value;
  const stop = run?.isStopping ? t("Stopping…", "中止しています…") : t("Stop", "中止");
  return (
    <div class="row run">
      <Action
        className={run ? "" : "primary"}
        isOff={run ? run.isStopping : isOff}
        onPress={run ? () => task.stop() : onRun}
      >
        {run ? stop : label}
      </Action>
      {run && <progress class="grow" aria-label={t("Progress", "進み具合")} value={run.done ?? 0} />}
      {run && <span class="quiet">{Math.floor(100 * (run.done ?? 0))}%</span>}
    </div>
  );
}

export function Outdated() {
  return (
    <p class="problem warning">
      {t(
        "Something has changed since this was worked out. Run it again.",
        "この結果を出したあとで条件が変わっています。もう一度実行してください。",
      )}
    </p>
  );
}
