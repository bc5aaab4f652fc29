import { randomUUID } from "node:crypto";
import { unzipSync } from "fflate";
import iconv from "iconv-lite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from "vitest";
import { until } from "./support/client.ts";
import { type Drive, driveOf, expectBooksToBalance } from "./support/drive.ts";
import { createSite, FOOTPRINT, POINTS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let drive: Drive;

beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
beforeEach(async () => void (drive = await driveOf(await server.addUser(randomUUID()))));
afterEach(() => expectBooksToBalance(server, drive));

/** A JPEG of nothing but its Exif position, 33°27′00″ S, 70°39′36″ W. */
const PHOTO = Buffer.from(
  "/9j/4QCIRXhpZgAATU0AKgAAAAgAAYglAAQAAAABAAAAGgAAAAAABAABAAIAAAACUwAAAAACAAUAAAADAAAAUAADAAIAAAACVwAAAAAEAAUAAAADAAAAaAAAAAAAAAAhAAAAAQAAABsAAAABAAAAAAAAAAEAAABGAAAAAQAAACcAAAABAAAAJAAAAAH/2Q==",
  "base64",
);

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 6));

async function preview(name: string, content: string | Uint8Array, headers = {}) {
  const { client, roots, file } = drive;
  const body = { kind: "preview", id: (await file(roots["03"], name, content)).versionId } as const;
  return fetch(client.url + (await client.call("getDownloadUrl", { body })).url, { headers });
}

it("zips files and folders under their own names, with empty folders and without the trash", async () => {
  const { client, roots, folder, file } = drive;
  const top = await folder(roots["03"], "测量");
  await folder(top, "пусто");
  const inside = await file(await folder(top, "День 1"), "точки.bin", "А");
  await drive.discard((await file(top, "deleted.bin")).id);
  const loose = [
    await file(roots["05"], "a.bin", "1"),
    await file(roots["06"], "A.bin", ""),
    await file(roots["06"], "C:x", "3"),
  ];
  const { url } = await client.call("getZipUrl", { body: { ids: [top, inside.id, ...loose.map(({ id }) => id)] } });
  const entries = Object.entries(unzipSync(await client.bytesAt(url)));
  expect(Object.fromEntries(entries.map(([path, bytes]) => [path, String(Buffer.from(bytes))]))).toEqual({
    "测量/": "",
    "测量/пусто/": "",
    "测量/День 1/": "",
    "测量/День 1/точки.bin": "А",
    "a.bin": "1",
    "A (2).bin": "",
    C_x: "3",
  });
  expect((await client.call("getZipUrl", { body: { ids: [top] } })).fileName).toBe("测量.zip");
});

it.each([
  ["a.PNG", "image/png"],
  ["a.pdf", "application/pdf"],
  ["a.mp4", "video/mp4"],
  ["a.log", "text/plain; charset=utf-8"],
])("shows %s inline as %s, in ranges", async (name, type) => {
  const response = await preview(name, "0123456789", { Range: "bytes=2-4" });
  expect([response.status, response.headers.get("Content-Type"), await response.text()]).toEqual([206, type, "234"]);
  expect(response.headers.get("Content-Disposition")).toMatch(/^inline/);
});

it.each([
  ["a.html", "text/plain; charset=utf-8"],
  ["a.xhtml", "text/plain; charset=utf-8"],
  ["a.svg", "image/svg+xml"],
])("never lets %s run", async (name, type) => {
  const { headers } = await preview(name, "<script>document.title = 'ran'</script>");
  expect([headers.get("Content-Type"), headers.get("X-Content-Type-Options")]).toEqual([type, "nosniff"]);
  expect(headers.get("Content-Security-Policy")).toMatch(/^sandbox; default-src 'none'/);
});

it("names the encoding of a text, and shows an empty one", async () => {
  const { headers } = await preview("a.log", iconv.encode("Съёмка выполнена от пункта полигонометрии", "windows-1251"));
  expect(headers.get("Content-Type")).toBe("text/plain; charset=windows-1251");
  expect(await (await preview("b.log", "")).text()).toBe("");
});

it("gives a file the footprint of its layers, for as long as they are on the map", async () => {
  const { client, roots, names } = drive;
  const { project, layer } = await createSite(client);
  expect(await drive.list(project.id)).toMatchObject([{ footprint: near(FOOTPRINT) }]);
  expect(await drive.list(roots["02"])).toMatchObject([{ footprint: near(FOOTPRINT) }]);
  const within = (box: string) => names(roots["02"], { box });
  for (const box of ["114.429,30.381,115,31", "-246,30,-245,31", "100,30,-170,31"]) {
    expect(await within(box), box).toEqual(["points.csv"]);
  }
  for (const box of ["114.43,30,115,31", "114,30.382,115,31"]) expect(await within(box), box).toEqual([]);
  expect(await drive.refusal("listEntries", { query: { folderId: project.id, box: "1.2.3,0,1,1" } })).toBe(
    "invalidRequest",
  );
  await client.call("deleteLayer", { params: layer });
  expect(await within("114,30,115,31")).toEqual([]);
});

it("locates photos and files of latitudes and longitudes, and never guesses at the rest", async () => {
  const { roots, file } = drive;
  const degrees = "Name,Latitude,Longitude\nA,55.75,37.61\nB,55.76,37.62\n";
  await file(roots["03"], "1 grid.csv", POINTS);
  await file(roots["03"], "2 unlabelled.csv", "A,55.75,37.61\nB,55.76,37.62\n");
  await file(roots["03"], "3 broken.jpg", "no photo");
  await file(roots["03"], "4 degrees.csv", degrees);
  await file(roots["03"], "5 photo.JPG", PHOTO);
  const footprints = async () => (await drive.list(roots["03"])).map(({ footprint }) => footprint);
  await until(async () => (await footprints())[4]);
  expect(await footprints()).toEqual([
    null,
    null,
    null,
    near([37.61, 55.75, 37.62, 55.76]),
    near([-70.66, -33.45, -70.66, -33.45]),
  ]);
  expect(await drive.names(roots["03"], { box: "-71,-34,-70,-33" })).toEqual(["5 photo.JPG"]);
  const photo = (await drive.list(roots["03"]))[4];
  await drive.client.call("copyEntries", { body: { ids: [photo.id], folderId: roots["05"] } });
  expect(await drive.list(roots["05"])).toMatchObject([{ footprint: photo.footprint }]);

  await file(roots["03"], "4 degrees.csv", POINTS);
  expect((await footprints())[3]).toBeNull();
});
