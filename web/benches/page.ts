// How quick the page is, beside a yardstick from the same run. Needs `web/build` and a release build.

import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import type { Locator, Page } from "playwright-core";
import { button, go, launch, PAGE, press, program, visit } from "../tests/support";

const browser = await launch();

async function median(runs: number, measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await measure());
  return times.sort((a, b) => a - b)[runs >> 1];
}

function native(runs: number, ...words: string[]): Promise<number> {
  return median(runs, async () => {
    const start = performance.now();
    execFileSync(program("release"), [...words, "--threads", "1", "--format", "json"], { stdio: "pipe" });
    return performance.now() - start;
  });
}

/** From a press to the frame in which the text under `selector` has changed. */
function untilChanged(pressed: Locator, selector: string): Promise<number> {
  return pressed.evaluate(async (node: HTMLElement, selector) => {
    const before = document.querySelector(selector)?.textContent;
    const start = performance.now();
    node.click();
    do await new Promise(requestAnimationFrame);
    while (document.querySelector(selector)?.textContent === before);
    return performance.now() - start;
  }, selector);
}

async function inFreshPage(measure: (page: Page) => Promise<number>): Promise<number> {
  let time = 0;
  await visit(browser, {}, async (page) => {
    time = await measure(page);
  });
  return time;
}

function report(name: string, time: number, yardstick: number, yardstickName: string): void {
  console.log(
    `${name}: ${time.toFixed(0)} ms, ${(time / yardstick).toFixed(2)} times ${yardstickName} (${yardstick.toFixed(1)} ms)`,
  );
}

const IZAYOI = "2/4/3:短刀,月,短刀";
const KASUMI = "4/3/2:煙玉,毒矢,雪,煙玉,吸収,隔絶,魔弾";
console.log(`size: ${statSync(new URL(PAGE)).size} bytes`);
const fight = await native(21, "fight", IZAYOI, KASUMI);

const usable = await median(5, () =>
  inFreshPage(async (page) =>
    (await page.waitForFunction(() => document.querySelector(".life") && performance.now())).jsonValue().then(Number),
  ),
);
report("usable", usable, fight, "a native fight");

const change = await inFreshPage(async (page) => {
  await go(page, "Rules");
  await button(page, "Play").waitFor();
  let isRaised = false;
  return median(11, () => {
    isRaised = !isRaised;
    return untilChanged(button(page, `${isRaised ? "Raise" : "Lower"} dagger rate`), ".verdict");
  });
});
report("a changed number", change, fight, "a native fight");

const searches = [
  ["Counters", "", ["counter", IZAYOI]],
  ["Metagame", "mind <= 2", ["balance", "--where", "mind <= 2"]],
] as const;
for (const [tab, condition, words] of searches) {
  const time = await median(3, () =>
    inFreshPage(async (page) => {
      await go(page, "Balance");
      await press(page, tab);
      await page
        .getByText("Narrow by a formula")
        .evaluate((summary) => summary.closest("details")?.toggleAttribute("open", true));
      await page.getByLabel("Only builds where").fill(condition);
      return untilChanged(button(page, "Search"), ".report");
    }),
  );
  report(words.join(" "), time, await native(3, ...words), "native on one thread");
}
await browser.close();
