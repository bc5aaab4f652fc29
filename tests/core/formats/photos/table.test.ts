import { describe, expect, it } from "vitest";
import { finishTask } from "#core/formats/photos/finish.ts";
import { posesIn } from "#core/formats/photos/table-rows.ts";
import { poseTableText } from "#core/formats/photos/write-table.ts";
import { about } from "#tests/core/formats/terrain/support.ts";
import { CONVERGENCE, draftOf, dronePhoto, NADIR, STATIONS, TABLE } from "./support.ts";

const read = (text: string, photos = {}, around: object = { project: "EPSG:4547" }) =>
  draftOf(photos, { "poses.csv": text }, around);
const POSITION = [541_200.5, 3_362_400.5, 60.5];
/** From SciPy: intrinsic XYZ of 10°, -20° and 130°, with y and z reversed. */
const TURNED = [
  -0.604022774, 0.71984631, 0.342020143, 0.792582418, 0.587525942, 0.163175911, -0.083484129, 0.369641119, -0.925416578,
];

describe("a table of poses", () => {
  it.each([
    [
      "in English",
      "Image,Northing,Easting,Elevation,Omega (deg),Phi (deg),Kappa (deg)\na,3362400.5,541200.5,60.5,10,-20,130",
    ],
    ["in Chinese", "照片名称\t北坐标\t东坐标\t高程\tω\tφ\tκ\na\t3362400.5\t541200.5\t60.5\t10\t-20\t130"],
    ["in Russian", "Снимок;Восток;Север;Высота;Омега;Фи;Каппа\na;541200,5;3362400,5;60,5;10,0;-20,0;130,0"],
    [
      "in quotes",
      "'filename' 'x' 'y' 'z' 'omega' 'phi' 'kappa' 'camera'\n'a' 541200.5 3362400.5 60.5 10 -20 130 'dji 1'",
    ],
    [
      "under remarks",
      "# Cameras (1)\n# PhotoID\tX\tY\tZ\tOmega\tPhi\tKappa\na\t541200.5\t3362400.5\t60.5\t10\t-20\t130",
    ],
    ["with X for north", "photo,X,Y,Z,omega,phi,kappa\na,3362400.5,541200.5,60.5,10,-20,130"],
    [
      "in gons",
      "photo,E,N,H,omega [gon],phi [gon],kappa [gon]\na,541200.5,3362400.5,60.5,11.1111111,-22.2222222,144.4444444",
    ],
  ])("is read %s", async (_, text) => {
    expect((await read(text)).photos).toMatchObject([{ name: "a", position: POSITION, rotation: about(TURNED) }]);
    expect(posesIn(text)).toBe("angles");
  });

  const withPitch = (heading: string, pitch: number) =>
    `photo,east,north,height,yaw,${heading},roll\na.jpg,541200.0,3362400.0,60.0,${CONVERGENCE},${pitch},0`;

  it.each([
    ["by its size", withPitch("pitch", -90)],
    ["by its heading", withPitch("pitch from nadir", 0)],
    ["in Russian", withPitch("Тангаж от надира", 0)],
    ["in Chinese", withPitch("俯仰角(天底)", 0)],
    ["in a geo.txt", `EPSG:4547\na.jpg 541200.0 3362400.0 60.0 ${CONVERGENCE} 0 0`],
  ])("knows a pitch %s, and turns a true yaw to the grid", async (_, text) => {
    expect((await read(text)).photos[0].rotation).toEqual(about(NADIR, 5));
  });

  it("asks the photos what a pitch means, and otherwise the user", async () => {
    expect((await read(withPitch("pitch", 0), { "a.jpg": dronePhoto(0) })).said.pitchFromNadir).toEqual({});
    await expect(read(withPitch("pitch", 0))).rejects.toThrow("poses.pitchUnclear");
  });

  it("warns of poses that contradict the photos' own", async () => {
    const { said } = await read("photo,east,north,height,omega,phi,kappa\na,541300.0,3362400.0,60,0,0,90", {
      "a.jpg": dronePhoto(0),
    });
    expect(said).toMatchObject({ farFromOwn: { metres: 100 }, turnedFromOwn: { angle: 90 } });
  });

  it("is no better than the photos whose positions it repeats", async () => {
    const text = `name,lon,lat,alt\na.jpg,${STATIONS[0].join()},60.0`;
    const { sharedSigma, photos } = await read(text, { "a.jpg": dronePhoto(0, { RtkFlag: 16 }) });
    expect([sharedSigma.plan, photos[0].sigma.plan, photos[0].rotation[8]]).toEqual([3, 1, -1]);
  });

  it("reports a row that it cannot read, and gives a repeated name no pose", async () => {
    const { photos, notes } = await read(`${TABLE}c.jpg,541200.0,oops,60,0,0,0\nb.jpg,541230.0,3362400.0,60,0,0,0`);
    expect(photos.map(({ source }) => source)).toEqual(["table", "none"]);
    expect(notes).toContainEqual(expect.objectContaining({ code: "recordsUnreadable", line: 4 }));
  });

  it("is refused at its first row when none can be read", async () => {
    await expect(read(TABLE.replaceAll("0,0,0", "0,0.5-,0"))).rejects.toMatchObject({
      code: "poses.rowsUnreadable",
      line: 2,
    });
  });

  it("is not a table of points from a tilted pole", () => {
    expect(posesIn("Name,North,East,Height,Yaw,Pitch,Roll,Photo\nP1,1.0,2.0,3.0,4,5,6,p1.jpg")).toBeUndefined();
  });

  it.each([
    [
      "in degrees",
      () =>
        draftOf({ "a.jpg": dronePhoto(0, { GimbalYawDegree: 90, GimbalPitchDegree: 0 }), 'b, "2".jpg': dronePhoto(1) }),
    ],
    ["on a grid", () => read(TABLE.replace("0,0,0", "10,-90,130"))],
  ])("reads back what was written %s", async (_, make) => {
    const was = await make();
    const now = await read(poseTableText(finishTask(was, "key", new Map()), was.placement.system), {}, {});
    expect([now.placement.system, now.lenses, now.sharedSigma]).toEqual([
      was.placement.system,
      was.lenses,
      was.sharedSigma,
    ]);
    expect(now.photos).toMatchObject(
      was.photos.map(({ name, position, rotation, sigma }) => ({
        name,
        position: about(position, 5),
        rotation: about(rotation, 8),
        sigma,
      })),
    );
  });
});
