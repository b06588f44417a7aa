import type { Kind } from "../core/protocol";
import type { Task } from "../core/task";
import { lang, t } from "../lang";
import type { Results } from "../work/results";
import { Action } from "./Action";

interface Props {
  task: Task;
  label: string;
  isOff?: boolean;
  onRun(): void;
}

/** One button starts and stops, so that the keyboard's focus stays on it. */
export function Run({ task, label, isOff, onRun }: Props) {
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
      {run?.finding && <p role="status">{run.finding[lang.value]}</p>}
    </div>
  );
}

export function Outdated() {
  return (
    <p class="problem warning">
      {t(
        "Something has changed since this was worked out. It is shown, saved and shared as it was then.",
        "この結果を出したあとで条件が変わっています。表示・保存・共有されるのは、変更前の結果です。",
      )}
    </p>
  );
}

export function Earlier<K extends Kind>({ results }: { results: Results<K> }) {
  const [, earlier] = results.all();
  return earlier ? (
    <div class="row compact">
      <Action onPress={() => results.keeper()(earlier)}>
        {t("Show the result before this one", "ひとつ前の結果と入れ替える")}
      </Action>
    </div>
  ) : null;
}
