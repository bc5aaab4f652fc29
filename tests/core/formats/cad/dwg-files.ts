import * as acad from "@node-projects/acad-ts";
import { fixture } from "./support.ts";

export function dwgOf(document, release) {
  document.header.version = acad.ACadVersion[release];
  return acad.DwgWriter.writeToBuffer(document);
}

/** The R2018 fixture as a DWG. The library's DXF reader, which the product does not use, drops what is put back here. */
export function fixtureAsDwg(release) {
  const document = acad.DxfReader.readFromStream(new Uint8Array(fixture("r2018.dxf")));
  document.header.currentDimensionStyleName = "Standard";
  document.blockRecords.get("MARK").blockEntity.basePoint = new acad.XYZ(1, 2, 0);
  document.blockRecords.get("PAIR").blockEntity.basePoint = new acad.XYZ(-1, 0, 0);
  const on = (layer) => [...document.modelSpace.entities].filter((entity) => entity.layer.name === layer);
  on("hatch edges")[0].paths[0].edges[3].majorAxisEndPoint = new acad.XY(3, 0);
  const [callout] = on("multileader");
  callout.contextData.textLabel = "\\U+041A\\U+043E\\U+043B\\U+043E\\U+0434\\U+0435\\U+0446";
  const [root] = callout.contextData.leaderRoots;
  Object.assign(root, {
    connectionPoint: new acad.XYZ(528446.0, 3375767.5, 0),
    direction: new acad.XYZ(1, 0, 0),
    landingDistance: 8.0,
  });
  const escaped = (text) =>
    text.replace(/\P{ASCII}/gu, (one) => `\\U+${one.charCodeAt(0).toString(16).padStart(4, "0")}`);
  [on("text")[0].value, on("text")[1].value] = ["Дорога %%c50%%d", "道路"].map(escaped);
  on("mtext")[0].value = escaped("Опора\\P№ 5 \\{a\\}");
  return dwgOf(document, release);
}
