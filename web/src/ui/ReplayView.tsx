import { type ComponentChild, createPortal } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Ending, mountReplay, type Replay } from "../../../src/report/html/templates/replay.js";

interface Props {
  /** As JSON. */
  battle: string | undefined;
  startsAtEnd: boolean;
  /** What goes under the verdict, once the replay has reached it. */
  afterwards?(winner: number | null): ComponentChild;
}

export function ReplayView({ battle, startsAtEnd, afterwards }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const replay = useRef<Replay | undefined>(undefined);
  const [ending, setEnding] = useState<Ending>();
  useLayoutEffect(() => {
    if (root.current) replay.current = mountReplay(root.current, setEnding);
    return () => replay.current?.unmount();
  }, []);
  useLayoutEffect(() => {
    if (battle) replay.current?.load(JSON.parse(battle), startsAtEnd);
  }, [battle, startsAtEnd]);
  return (
    <>
      <div ref={root} />
      {ending && replay.current && createPortal(afterwards?.(ending.winner), replay.current.epilogue)}
    </>
  );
}
