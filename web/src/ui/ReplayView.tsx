import { useLayoutEffect, useRef } from "preact/hooks";
import { mountReplay, type Replay } from "../../../src/report/html/templates/replay.js";

interface Props {
  /** As JSON. */
  battle: string | undefined;
  startsAtEnd: boolean;
}

export function ReplayView({ battle, startsAtEnd }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const replay = useRef<Replay | undefined>(undefined);
  useLayoutEffect(() => {
    if (root.current) replay.current = mountReplay(root.current);
    return () => replay.current?.unmount();
  }, []);
  useLayoutEffect(() => {
    if (battle) replay.current?.load(JSON.parse(battle), startsAtEnd);
  }, [battle, startsAtEnd]);
  return <div ref={root} />;
}
