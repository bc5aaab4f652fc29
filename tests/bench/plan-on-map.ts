import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fragmentOf } from "#tests/e2e/support/pixels.ts";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { writePlan } from "./cad.ts";
import { inBrowser } from "./drawing.ts";
import { EPSG } from "./survey.ts";

const FRAMES = 20;

/** The 200,000-entity drawing on the map: whole, and then at two closer zooms. */
export async function benchPlanOnMap(): Promise<void> {
  const folder = temporaryFolder();
  const server = await spawnServer({ data: join(folder, "data") });
  try {
    const user = await new Client(server.url).createAdministrator(server.setupUrl);
    const project = await user.createProject("Plan", EPSG);
    await user.importFile(project.id, "plan.dxf", readFileSync(writePlan(folder)));
    const [west, south, east, north] = (await user.layers(project.id))[0].version.footprint;
    const centre = { longitude: (west + east) / 2, latitude: (south + north) / 2 };
    const rows = await inBrowser(async (page) => {
      await page.context().addCookies([{ name: "token", value: user.token, url: server.url }]);
      await page.goto(server.url);
      const map = page.locator(".maplibregl-map[data-drawn-shapes]");
      async function timed(act: () => Promise<unknown>) {
        const before = await map.getAttribute("data-drawn-shapes");
        const start = performance.now();
        await act();
        await page
          .locator(`[data-drawn-shapes]:not([data-drawn-shapes="${before}"], [data-drawn-shapes="0"])`)
          .waitFor();
        const seconds = Number(((performance.now() - start) / 1000).toFixed(2));
        const shapes = Number(await map.getAttribute("data-drawn-shapes"));
        const frameMs = Math.round(await page.evaluate((frames) => window.probes.drag(frames), FRAMES));
        await page.waitForTimeout(3000);
        return { seconds, shapes, frameMs };
      }
      const zoomTo = (zoom: number) => page.evaluate((hash) => (location.hash = hash), fragmentOf({ ...centre, zoom }));
      return {
        open: await timed(() => page.getByRole("button", { name: /^Plan/ }).click()),
        "zoom 16": await timed(() => zoomTo(16)),
        "zoom 18": await timed(() => zoomTo(18)),
      };
    });
    console.log("The drawing on the map");
    console.table(rows);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchPlanOnMap();
