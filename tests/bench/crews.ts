import { rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { LAUNCH_OPTIONS } from "#scripts/browser.ts";
import { beside, SITE, squareAround } from "#tests/core/survey/crews/support.ts";
import { fragmentOf } from "#tests/e2e/support/pixels.ts";
import { Client } from "#tests/server/support/client.ts";
import { addDevice } from "#tests/server/support/crews.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { fillFolder, listingMs } from "./files.ts";
import { report } from "./measure.ts";

const [DEVICES, SECONDS, FILES] = [500, 70, 10_000];

/** Over a connection of its own, a position a second, whether or not the last has been answered. */
async function runDevice(url: string, token: string, nth: number, start: number): Promise<number[]> {
  const agent = new Agent({ keepAlive: true });
  const replies: Promise<number>[] = [];
  for (let second = 0; second < SECONDS; second++) {
    const time = start + 1000 * second + Math.floor((1000 * nth) / DEVICES);
    await delay(time - Date.now());
    const place = beside((nth % 25) * 16 - 200 + 20 * Math.sin(second / 10), Math.floor(nth / 25) * 16 - 160 + second);
    const sent = request(`${url}/v1/sim/position/save`, { method: "POST", agent, headers: { Authorization: token } });
    replies.push(
      new Promise((resolve, reject) =>
        sent
          .on("error", reject)
          .on("response", (reply) => resolve(reply.resume().statusCode === 200 ? Date.now() - time : NaN)),
      ),
    );
    sent.end(JSON.stringify({ time, ...place, height: 25.123, solution: "fixed", speed: 2, heading: 20 }));
  }
  return Promise.all(replies).finally(() => agent.destroy());
}

export async function benchCrews(): Promise<void> {
  const data = temporaryFolder();
  let server = await spawnServer({ data });
  const browser = await chromium.launch(LAUNCH_OPTIONS);
  try {
    const user = await new Client(server.url).createAdministrator(server.setupUrl);
    await server.stop();
    const folderId = await fillFolder(data, user);
    server = await spawnServer({ data });
    user.url = server.url;
    const [{ spaceId }, devices] = [user, []];
    for (let nth = 0; nth < DEVICES; nth++) devices.push(await addDevice(user, { name: `Rover ${nth}` }));
    for (const condition of [
      { kind: "leave", fence: squareAround() },
      { kind: "fix" },
      { kind: "silence", seconds: 600 },
    ] as const)
      await user.call("createWarning", { body: { spaceId, name: condition.kind, condition } });

    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.context().addCookies([{ name: "token", value: user.token, url: server.url }]);
    const watching = page.waitForResponse(/position\/news.*after=/);
    await page.goto(`${server.url}/crew${fragmentOf({ ...SITE, zoom: 16 })}`);
    await watching;

    const list = () => listingMs(user, { folderId }, FILES, 500);
    const start = Date.now() + 1000;
    const [busy, ...answers] = await Promise.all([
      delay(5000).then(list),
      ...devices.map(({ token }, nth) => runDevice(server.url, token, nth, start)),
    ]);
    await delay(3000);
    const seen = Number(await page.locator("[data-crew-positions]").getAttribute("data-crew-positions"));
    const idle = await list();
    let stored = 0;
    for (const { track } of devices) stored += (await track()).positions.length;
    const [sent, times] = [DEVICES * SECONDS, Float64Array.from(answers.flat()).sort()];
    report({
      "Positions on the watcher's map": { ours: String(seen), target: `${sent}`, met: seen === sent },
      "Positions in the tracks": { ours: String(stored), target: `${sent}`, met: stored === sent },
      "A report's answer, ms (95th percentile)": { ours: times[Math.floor(sent * 0.95)] },
      "File list meanwhile, ms (95th percentile)": { ours: busy, idle, target: "under 100", met: busy < 100 },
    });
  } finally {
    await browser.close();
    await server.stop();
    rmSync(data, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchCrews();
