// The service worker. The host's page is used whenever it answers, so a new version comes with the next visit.

const CACHE = "setsugekka";
const PATIENCE_MILLISECONDS = 4000;
const PAGE = self.registration.scope;

async function fetchAndKeep() {
  const response = await fetch(PAGE, { cache: "no-cache" });
  if (!response.ok) throw new Error(response.statusText);
  await (await caches.open(CACHE)).put(PAGE, response.clone());
  return response;
}

async function freshOrKept(fresh) {
  const kept = await caches.match(PAGE);
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}

self.addEventListener("install", (event) => event.waitUntil(fetchAndKeep().then(() => self.skipWaiting())));

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (event.request.mode !== "navigate" || ![PAGE, `${PAGE}index.html`].includes(address)) return;
  const fresh = fetchAndKeep();
  event.waitUntil(fresh.catch(() => {}));
  event.respondWith(freshOrKept(fresh));
});
