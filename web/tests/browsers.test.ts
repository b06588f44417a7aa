// All five areas in WebKit and Firefox, over plain WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { host, patiently } from "./support";

const BROWSERS = {
  WebKit: { driver: ["xvfb-run", "--auto-servernum", "WebKitWebDriver"], wanted: {} },
  Firefox: { driver: ["geckodriver"], wanted: { "moz:firefoxOptions": { args: ["-headless"] } } },
};

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

for (const [name, { driver, wanted }] of Object.entries(BROWSERS)) {
  test(`a tour in ${name}`, async (context) => {
    const port = await freePort();
    const child = spawn(driver[0], [...driver.slice(1), `--port=${port}`], { stdio: "ignore", detached: true });
    context.after(() => child.pid && process.kill(-child.pid));
    const call = async (path: string, body?: object) => {
      const response = await fetch(
        `http://127.0.0.1:${port}/${path}`,
        body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) },
      );
      const { value } = await response.json();
      assert.ok(response.ok, `${JSON.stringify(body)}: ${value?.message}`);
      return value;
    };
    await patiently(() => call("status"));
    const session = `session/${(await call("session", { capabilities: { alwaysMatch: wanted } })).sessionId}`;
    const script = (script: string, ...args: unknown[]) => call(`${session}/execute/sync`, { script, args });
    const click = (xpath: string) =>
      patiently(async () => {
        const element = await call(`${session}/element`, { using: "xpath", value: xpath });
        await script("arguments[0].scrollIntoView({ block: 'center' })", element);
        await setTimeout(500);
        await call(`${session}/element/${Object.values(element)[0]}/click`, {});
      });
    const press = (label: string) =>
      click(`//button[(text()="${label}" or @aria-label="${label}") and not(@aria-disabled="true")]`);
    const sees = (text: string) =>
      patiently(async () => {
        const shown: string = await script("return document.body.innerText");
        assert.ok(shown.includes(text), `${text} is not in:\n${shown}`);
      });

    const { url } = await host((html) =>
      html.replace("<body>", '<body><script>localStorage["setsugekka.lang"] = "ja"</script>'),
    );
    await call(`${session}/url`, { url });
    await press("最後へ");
    await sees("霞の勝利");
    await press("ルール");
    await press("斬撃 倍率を上げる");
    await sees("（公式：1.2）");
    await sees("件成功");
    await press("大会");
    await press("見本を追加");
    await press("大会を開催");
    await sees("書き出す");
    await press("コピー");
    await sees("コピーしました");
    await press("バランス");
    await click('//select[@aria-label="心の上限"]/option[@value="1"]');
    await press("調べる");
    await sees("最も単純な勝ち方");
    await call(`${session}/refresh`, {});
    await sees("最も単純な勝ち方");
    await press("Aの魔法陣");
    await sees("大成功");
    await press("シーン");
    await sees("これまでの経過");
    await call(`${session}/back`, {});
    await sees("計算の内訳");
    await fetch(`http://127.0.0.1:${port}/${session}`, { method: "DELETE" });
  });
}
