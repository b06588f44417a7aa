import init, { type InitOutput } from "../../generated/core";
import { obey, stop, tell } from "./host";
import type { ToWorker } from "./protocol";

let started: Promise<InitOutput>;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data === "stop") started.then(stop);
  else if ("module" in data) started = init({ module_or_path: data.module });
  else started.then(({ serve }) => obey(data, serve)).catch((error) => tell({ died: String(error) }));
});
