import Database from "better-sqlite3";
import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { fixture, fixtures, kml, placemark, read } from "./support.ts";

// The values are those that tests/fixtures/gis/make.sh gave GDAL.
const MARKS = fixtures("marks", "shp dbf shx prj cpg");
const PLOTS = fixtures("plots", "shp dbf shx prj");
const PLOT =
  "7500000 6100000, 7500000 6100100, 7500100 6100100, 7500100 6100000, 7500000 6100000, " +
  "hole 7500010 6100010, 7500090 6100010, 7500090 6100090, 7500010 6100090, 7500010 6100010, " +
  "| 7500040 6100040, 7500040 6100060, 7500060 6100060, 7500060 6100040, 7500040 6100040";

const without = (files, name) => Object.fromEntries(Object.entries(files).filter(([each]) => each !== name));
function altered(files, name, change) {
  const bytes = Buffer.from(files[name]);
  change(bytes);
  return { ...files, [name]: bytes };
}

it.each([MARKS, fixtures("marks", "fgb"), fixtures("site", "gpkg")])(
  "reads points with typed columns (%#)",
  async (files) => {
    const { features, types, epsg, questions, name } = await read(files);
    expect({ name, epsg, questions }).toEqual({ name: "marks", epsg: 4547, questions: [] });
    expect(types).toMatchObject({ depth: "number", serial: "number", seen: "date" });
    expect(features).toMatchObject([
      {
        name: "001",
        code: "界桩",
        path: "528400.125 3375600.25 21.5",
        attributes: { serial: "123456789012345678", seen: "2024-05-17" },
      },
      { name: "Рп-2", code: "", path: "528411.378 3375607.798 0", attributes: { depth: "", serial: "", seen: "" } },
    ]);
    expect(Number(features[0].attributes.depth)).toBe(1.25);
  },
);

it.each([PLOTS, fixtures("plots", "fgb"), fixtures("plots", "mif mid")])(
  "nests an island in a hole (%#)",
  async (files) => {
    const { features, placement } = await read(files);
    expect(features).toMatchObject([{ shape: "area", name: "Участок", attributes: { имя: "Участок" }, path: PLOT }]);
    expect(placement.system.projection).toMatch(/lon_0=39 .*x_0=7500000 .*krass/);
  },
);

describe("a shapefile", () => {
  it("counts null shapes and deleted records", async () => {
    expect((await read(PLOTS)).notes.noGeometry).toEqual({ count: 1, record: 2 });
    const { features, notes, review } = await read(
      altered(MARKS, "marks.dbf", (dbf) => dbf.write("*", dbf.readUInt16LE(8))),
    );
    expect([features.map(({ name }) => name), notes.deletedRecords.count, review.report.skipped]).toEqual([
      ["Рп-2"],
      1,
      1,
    ]);
  });

  it("keeps heights beside measures, and a multipatch's faces", async () => {
    const route = await read(fixtures("route", "shp dbf shx prj"));
    expect(route.features[0].path).toBe("528400 3375600 1, 528410 3375610 2, | 528420 3375620 3, 528430 3375630 4");
    expect(route.notes.measuresLeftOut.count).toBe(1);
    expect((await read(fixtures("roof", "shp dbf shx prj"))).features[0].path).toBe(
      "528400 3375600 1, 528400 3375610 2, 528410 3375600 3, 528400 3375600 1, | 528400 3375610 2, 528410 3375600 3, 528410 3375610 4, 528400 3375610 2",
    );
  });

  it("names what is missing", async () => {
    expect((await read(without(MARKS, "marks.dbf"))).review.refusal).toMatchObject({
      code: "missingPart",
      params: { file: "marks.dbf" },
    });
    expect((await read(without(MARKS, "marks.shp"))).review.refusal.params).toEqual({ file: "marks.shp" });
    expect(await read(without(MARKS, "marks.shx"))).toMatchObject({
      table: { count: 2 },
      notes: { indexMissing: { file: "marks.shx" } },
    });
    const { placement, review } = await read(without(MARKS, "marks.prj"));
    expect([placement, review.questions[0].params]).toEqual([null, { file: "marks.prj" }]);
  });

  it("refuses the table of another export", async () => {
    expect((await read({ ...MARKS, "marks.dbf": fixture("roof.dbf") })).refusal).toBe("partsDisagree");
  });

  it("takes the chosen encoding, else the .cpg's, else the language byte's, else the detector's", async () => {
    const encodingOf = async (files, settings?) => (await read(files, { settings })).review.settings.encoding;
    expect(await encodingOf({ ...PLOTS, "plots.cpg": "OEM 866\r\n" }, { encoding: "koi8-r" })).toBe("koi8-r");
    expect(await encodingOf({ ...PLOTS, "plots.cpg": "OEM 866\r\n" })).toBe("ibm866");
    expect(await encodingOf(altered(PLOTS, "plots.dbf", (dbf) => (dbf[29] = 0x4d)))).toBe("gbk");
    expect(await encodingOf(altered(PLOTS, "plots.dbf", (dbf) => (dbf[29] = 0x57)))).toBe("windows-1251");
    expect(await encodingOf(without(MARKS, "marks.cpg"))).toBe("utf-8");
  });
});

describe("a zip", () => {
  const inFolder = (files, rename) =>
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [rename(name), bytes]));

  it("gives each of its files a layer in its own system, and reports one that fails", async () => {
    const zip = zipSync({
      ...inFolder(MARKS, (name) => `a/${name.endsWith("shp") ? name : name.toUpperCase()}`),
      ...PLOTS,
      "roof.shp": fixture("roof.shp"),
      "notes.kml": Buffer.from(kml(placemark())),
      "__MACOSX/a/._marks.shp": new Uint8Array(4),
      "report.pdf": new Uint8Array(4),
    });
    const { layers, review } = await read({ "site.zip": zip });
    expect(layers.map(({ name, epsg, features }) => [name, epsg, features[0].name])).toEqual([
      ["marks", 4547, "001"],
      ["plots", 28407, "Участок"],
      ["notes", 4326, ""],
    ]);
    expect(review.questions.map(({ params }) => params.file)).toEqual(["roof.shp", "roof.dbf"]);
    // The dialog sends back the settings that it was shown.
    expect((await read({ "site.zip": zip }, { settings: review.settings })).layers).toEqual(layers);
  });

  it.each([
    ["道路", "gbk"],
    ["控制点", "gbk"],
    ["Дороги", "cp866"],
    ["ЛЭП", "cp866"],
    ["Дороги", "utf8"],
  ])("finds the name %s in %s", async (name, encoding) => {
    const written = iconv.encode(name, encoding).toString("latin1");
    const stand = "x".repeat(written.length);
    const zip = Buffer.from(zipSync(inFolder(PLOTS, (each) => each.replace("plots", stand)))).toString("latin1");
    expect((await read({ "a.zip": Buffer.from(zip.replaceAll(`${stand}.`, `${written}.`), "latin1") })).name).toBe(
      name,
    );
  });
});

describe("a GeoPackage", () => {
  it("gives each table its own system, keeps arcs, and counts tiles", async () => {
    const { layers, notes } = await read(fixtures("site", "gpkg"));
    expect(layers.map(({ name, epsg }) => [name, epsg])).toEqual([
      ["marks", 4547],
      ["plots", 28407],
      ["curves", 4547],
    ]);
    expect(layers[1].features[0].path).toBe(PLOT);
    expect(notes.tablesLeftOut).toEqual({ count: 1, name: "photo" });
    const expected = [
      ["arc", "528400 3375600 1, via 528410 3375610 2, 528420 3375600 3"],
      ["line", "528390 3375600, 528400 3375600, via 528410 3375610, 528420 3375600"],
      ["area", "528400 3375600, via 528410 3375590, 528420 3375600, via 528410 3375610, 528400 3375600"],
      ["point", "528400 3375600"],
      ["line", "528400 3375600, 528401 3375601, | 528402 3375602, 528403 3375603"],
    ];
    expect(layers[2].features.map(({ shape, path }) => [shape, path])).toEqual(expected);
    const { features } = await read(fixtures("curves", "fgb"));
    expect(features.map(({ shape, path }) => [shape, path.replaceAll(/ 0\b/g, "")])).toEqual(expected);
  });

  function changed(sql: string) {
    const database = new Database(Buffer.from(fixture("site.gpkg")));
    return { "site.gpkg": database.exec(sql).serialize() };
  }

  it("applies a chosen system to the tables that state none", async () => {
    const files = changed("update gpkg_geometry_columns set srs_id = -1 where table_name = 'plots'");
    expect((await read(files)).questions).toEqual(["featuresNeedSystem"]);
    expect((await read(files, { crs: "EPSG:28407" })).layers.map(({ epsg }) => epsg)).toEqual([4547, 28407, 4547]);
  });

  it("does not run a view", async () => {
    const endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select null as geom from n";
    const { layers, notes } = await read(changed(`drop table plots; create view plots as ${endless}`));
    expect([layers.length, notes.tablesLeftOut.count]).toEqual([2, 2]);
  });
});
