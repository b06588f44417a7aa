import { ask, useAnswer } from "../../core/ask";
import { Problems } from "../../ui/Problems";
import { Report } from "../../ui/Report";
import { EVERY_FORMAT, Save } from "../../ui/Save";

export function Rulebook({ rules }: { rules: string }) {
  const { value, problems } = useAnswer("rulebook", rules, {});
  if (problems || !value) return <Problems problems={problems} />;
  return (
    <>
      <Report shown={value} />
      <Save
        stem="rulebook"
        formats={EVERY_FORMAT}
        files={async (format) => (await ask("rulebook", rules, {}, [format])).value?.files}
      />
    </>
  );
}
