import { expect, it } from "vitest";
import { fieldFile, run, scratchFile } from "./support.ts";

const inspect = async (...args) => JSON.parse((await run(["inspect", ...args, "--json"])).out);

it("gives the system, the layer and the notes as JSON", async () => {
  expect(await inspect(fieldFile("bad-row.csv"), "--crs", "EPSG:4547")).toMatchObject({
    format: "csv",
    crs: { epsg: 4547, definition: expect.stringContaining("+lon_0=114") },
    layers: [{ name: "bad-row", kind: "features", count: 2, bounds: [528400.125, 3375600.25, 528422.631, 3375616.18] }],
    notes: [
      { line: null, level: "info" },
      { line: 3, level: "skipped", message: expect.stringContaining("33756O7.798") },
    ],
    skipped: 1,
  });
});

it("works with no system, and gives a file's grid bounds before its degrees", async () => {
  const path = scratchFile("a.csv", "P,Lat,Lon,N,E\nP1,30.50019217,114.29583788,3375600.25,528400.125\n");
  expect(await inspect(path)).toMatchObject({
    crs: null,
    layers: [{ bounds: [528400.125, 3375600.25, 528400.125, 3375600.25] }],
  });
});

it("takes N and E as latitude and longitude under a geographic system", async () => {
  const { layers } = await inspect(scratchFile("a.txt", "8.75 47.75\n"), "--crs", "EPSG:4326", "--columns", "EN");
  expect(layers[0].bounds).toEqual([8.75, 47.75, 8.75, 47.75]);
});

it("prints a table for people, and its notes apart", async () => {
  const { out, err } = await run(["inspect", fieldFile("russian.csv")]);
  expect(out).toMatch(/^Encoding +windows-1251$[^]*^Columns +PNEZD$[^]*^North +470000.25 to 470201.04$/m);
  expect(err).toMatch(/^line 1: note: /m);
});

it("keeps a file's control characters from the terminal", async () => {
  const { err } = await run(["inspect", scratchFile("a.csv", "P,N,E\n1,1.5,2.5\n2,\x1b[2J,2.5\n")]);
  expect(err).toContain("line 3: skipped");
  expect(err).not.toContain("\x1b");
});
