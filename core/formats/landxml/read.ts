import { stemOf } from "#core/formats/parts.ts";
import { roadLayer } from "#core/formats/road/layer.ts";
import type { VectorLayer, VectorReader } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { type Element, readXml } from "#core/formats/vector/xml.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { drawModel } from "#core/survey/model.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { type Lettering, LETTERINGS } from "#core/survey/road/road.ts";
import { readAlignment } from "./read-alignment.ts";
import { pointsOf, shapesOf } from "./read-features.ts";
import { type Setting, systemOf, unitsOf } from "./read-setting.ts";
import { SurfaceDraft } from "./read-surface.ts";

/** They hold something that a surveyor may be looking for, so leaving them out is said. */
const UNREAD = [
  "PipeNetworks",
  "CrossSects",
  "Superelevation",
  "Cant",
  "ProfSurf",
  "Survey",
  "Roadways",
  "GradeModel",
  "Monuments",
];

/** LandXML has no notation, so it is the one that is usual where the road's name or its grid is from. */
function letteringFor(words: string, unit: Setting["unit"]): Lettering {
  if (unit && unit !== "metre") return LETTERINGS.feet;
  if (/\p{Script=Han}|CGCS2000|Xian 1980|Beijing 1954/u.test(words)) return LETTERINGS["zh-CN"];
  return /\p{Script=Cyrillic}|Pulkovo|GSK-2011/u.test(words) ? LETTERINGS["ru-RU"] : LETTERINGS["en-US"];
}

export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const found = new Map<string, Element[]>(
    ["LandXML", "CgPoint", "Parcel", "PlanFeature", "Alignment", "Surface"].map((name) => [name, []]),
  );
  const [drafts, unread] = [new Map<Element | undefined, SurfaceDraft>(), [] as Element[]];
  function onClose(element: Element): boolean {
    const { name, parent } = element;
    if ((name === "P" && parent?.name === "Pnts") || (name === "F" && parent?.name === "Faces")) {
      const surface = parent.parent?.parent;
      const draft = drafts.get(surface) ?? drafts.set(surface, new SurfaceDraft()).get(surface)!;
      if (name === "P") draft.addPoint(element);
      else draft.addFace(element);
      return true;
    }
    const isUnread = UNREAD.includes(name) || name === "SourceData";
    if (isUnread && name !== "SourceData" && element.children.length > 0) unread.push({ ...element, children: [] });
    return found.get(name)?.push(element) !== undefined || isUnread;
  }
  const request = { source, encoding: settings.encoding, format: "LandXML", roots: ["LandXML"], onClose, onProgress };
  const { encoding, notes } = await readXml(request);
  const all = (name: string) => found.get(name)!;

  const root = all("LandXML")[0]!;
  const named = new Map(
    all("CgPoint").flatMap((point) => (point.text.trim() ? [[point.attributes.name ?? "", point]] : [])),
  );
  const setting = { ...unitsOf(root, notes), named };
  const stated = await systemOf(root, setting.unit);
  const [tallies, layers, questions, refusals] = [new Tallies(), [] as VectorLayer[], [] as Note[], [] as Refusal[]];
  /** One that cannot be read is asked about, and does not keep the others out. */
  function addEach(kind: "Alignment" | "Surface", layerOf: (element: Element) => VectorLayer): void {
    for (const element of all(kind)) {
      const name = element.attributes.name?.trim() || element.attributes.desc?.trim();
      const layer = orRefusal(() => layerOf(element));
      if (!(layer instanceof Refusal)) layers.push({ ...layer, name });
      else {
        refusals.push(layer);
        const heading: Note = {
          code: `landxml.${kind === "Surface" ? "surface" : "alignment"}NotRead`,
          level: "warning",
          params: { name: name ?? "" },
        };
        questions.push(heading, { ...noteOf(layer), level: "warning" });
      }
    }
  }

  const ours = new Set<Element | undefined>();
  addEach("Alignment", (element) => {
    const unit = setting.unit ?? stated.system?.unit ?? "metre";
    const lettering = letteringFor(`${element.attributes.name} ${stated.system?.name}`, unit);
    const { road, lineOf, isOurs } = readAlignment(element, setting, { unit, lettering }, notes);
    if (isOurs) ours.add(element);
    return roadLayer(road, lineOf);
  });
  addEach("Surface", (element) => {
    const tin = (drafts.get(element) ?? new SurfaceDraft()).finish(setting, tallies, element.line);
    return { table: drawModel({ kind: "surface", tin }), model: { kind: "surface", tin } };
  });
  const plain = [
    { kind: "CgPoints", table: pointsOf(all("CgPoint"), setting, tallies) },
    { kind: "Parcels", table: shapesOf(all("Parcel"), setting, tallies) },
    { kind: "PlanFeatures", table: shapesOf(all("PlanFeature"), setting, tallies) },
  ].filter(({ table }) => table.count > 0);
  const isAlone = plain.length + layers.length === 1;
  layers.unshift(
    ...plain.map(({ kind, table }) => ({ table, name: isAlone ? undefined : `${stemOf(source.name)} ${kind}` })),
  );
  if (layers.length === 0 && refusals[0]) throw refusals[0];

  const names = [...new Set(unread.flatMap(({ name, parent }) => (ours.has(parent) ? [] : name)))].join(", ");
  if (names) notes.push({ code: "landxml.partsNotRead", level: "info", params: { names } });
  const report = tallies.report(notes);
  const placed = layers.map((layer) => ({ ...layer, ...stated, isOneGrid: true }));
  return { settings: { encoding }, layers: placed, ...report, skipped: report.skipped + refusals.length, questions };
};
