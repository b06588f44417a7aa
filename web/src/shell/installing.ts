// A hosted page can go on the home screen and work offline. From disk, it asks for nothing.

import { own } from "../work/current";

export const IS_HOSTED = location.protocol.startsWith("http");

export function install(): void {
  // Some browsers put the question to the user, so it waits until there is something to keep.
  const stopWatching = own.done.subscribe((done) => {
    if (done.length === 0) return;
    navigator.storage?.persist?.().catch(() => {});
    stopWatching();
  });
  if (!IS_HOSTED) return;
  for (const [rel, href] of [
    ["manifest", "manifest.webmanifest"],
    ["apple-touch-icon", "icon-192.png"],
  ]) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  // A host with index.html alone still serves the page, though only online.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
