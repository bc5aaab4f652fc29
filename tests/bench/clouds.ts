import { rmSync } from "node:fs";
import { join } from "node:path";
import { lasBytes } from "#core/formats/las/write.ts";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { inBrowser } from "./drawing.ts";
import { importTimed } from "./importing.ts";
import { median, MEGABYTE, report, tenfold } from "./measure.ts";
import { EPSG } from "./survey.ts";

const [SIZES, ROUNDS, POINT_BYTES] = [[2_000_000, 20_000_000], 5, 26];

/** Rolling ground, 1 km square, flown in strips. */
function lasOf(count: number): Buffer {
  const first = lasBytes([{ east: 541_000, north: 3_362_000, height: 0, colour: [0, 0, 0], class: 2 }], EPSG);
  const head = first.subarray(0, -POINT_BYTES);
  const bytes = Buffer.alloc(head.length + POINT_BYTES * count);
  bytes.set(head);
  for (const at of [107, 111]) bytes.writeUInt32LE(count, at);
  [542_000, 541_000, 3_363_000, 3_362_000, 60, 0].forEach((edge, nth) => bytes.writeDoubleLE(edge, 179 + 8 * nth));
  for (let nth = 0, at = head.length; nth < count; nth++, at += POINT_BYTES) {
    const [east, north] = [
      1000 * ((nth * 0.618033988749) % 1),
      (950 * nth) / count + 50 * ((nth * 0.754877666247) % 1),
    ];
    const height = 30 + 20 * Math.sin(east / 130) * Math.cos(north / 170) + Math.sin(nth);
    [east, north, height].forEach((value, axis) => bytes.writeInt32LE(Math.round(1000 * value), at + 4 * axis));
    bytes[at + 15] = 2;
    [east * 60, north * 60, height * 1000].forEach((band, axis) => bytes.writeUInt16LE(band | 0, at + 20 + 2 * axis));
  }
  return bytes;
}

/** In a new browser, from asking for the page until a frame with points has been drawn. */
const secondsToPicture = ({ server, user, layer }) =>
  inBrowser(async (page) => {
    await page.context().addCookies([{ name: "token", value: user.token, url: server.url }]);
    const start = performance.now();
    await page.goto(`${server.url}/rtkmodel?project=${layer.projectId}`);
    await page.waitForFunction(() => Number(document.querySelector("[data-points]")?.getAttribute("data-points")) > 0);
    await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
    return (performance.now() - start) / 1000;
  });

export async function benchClouds(): Promise<void> {
  const [folder, clouds] = [temporaryFolder(), []];
  try {
    for (const size of SIZES) clouds.push(await importTimed("flight.las", lasOf(size), join(folder, String(size))));
    const pictures = clouds.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [at, cloud] of clouds.entries()) pictures[at].push(await secondsToPicture(cloud));
    const rowOf = ([small, large]: number[]) => ({ "2 million": small, "20 million": large });
    const [megabytes, firsts] = [clouds.map(({ bytes }) => bytes / MEGABYTE), pictures.map(median)];
    report({ "Indexing 2 million points of a cloud, s": tenfold(clouds.map(({ seconds }) => seconds)) });
    report({
      "Indexing, peak MB": { ...rowOf(megabytes), target: "at most 400", met: megabytes[1] <= 400 },
      "First picture, s (median)": { ...rowOf(firsts), target: "1.5 times", met: firsts[1] <= 1.5 * firsts[0] },
    });
  } finally {
    for (const { server } of clouds) await server.stop();
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchClouds();
