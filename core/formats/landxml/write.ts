import { arcAt } from "#core/formats/dxf/write-linework.ts";
import { geometryAt, type Kind, kindOf, type Path } from "#core/formats/export/geometry.ts";
import { countRows, lookNotes, textNotes } from "#core/formats/export/losses.ts";
import { statedSystem } from "#core/formats/export/stated-system.ts";
import { writeUtf8 } from "#core/formats/export/text-output.ts";
import { XML_DECLARATION, xmlTexts } from "#core/formats/export/xml-text.ts";
import type { OutputLayer, Writer } from "#core/formats/writer.ts";
import type { LengthUnit } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { Tin } from "#core/survey/surface/tin.ts";
import { textAt } from "#core/survey/text-column.ts";
import { alignmentXml } from "./write-alignment.ts";
import { attributesOf, plain } from "./write-geometry.ts";

type Escape = (text: string) => string;

const imperial = (linearUnit: string) =>
  `<Imperial linearUnit="${linearUnit}" areaUnit="squareFoot" volumeUnit="cubicYard" temperatureUnit="fahrenheit" pressureUnit="inHG" angularUnit="decimal degrees" directionUnit="decimal degrees"/>`;

const UNITS: Record<LengthUnit, string> = {
  metre:
    '<Metric linearUnit="meter" areaUnit="squareMeter" volumeUnit="cubicMeter" temperatureUnit="celsius" pressureUnit="HPA" angularUnit="decimal degrees" directionUnit="decimal degrees"/>',
  foot: imperial("foot"),
  "us-foot": imperial("USSurveyFoot"),
};

function positionAt({ digitsAt }: OutputLayer, at: number): string {
  const { north, east, height } = digitsAt(at);
  return `${north} ${east} ${height}`.trimEnd();
}

function pathXml(layer: OutputLayer, path: Path): string {
  let xml = "";
  for (let nth = 0; nth < path.length - 1; nth++) {
    const arc = arcAt(layer.table, path, nth + 1);
    const start = `<Start>${positionAt(layer, path[nth]!)}</Start>`;
    const end = `<End>${positionAt(layer, path[arc ? ++nth + 1 : nth + 1]!)}</End>`;
    if (!arc) xml += `<Line>${start}${end}</Line>`;
    else {
      const attributes = attributesOf({ rot: arc.sweep > 0 ? "ccw" : "cw", radius: arc.radius });
      xml += `<Curve${attributes}>${start}<Center>${plain(arc.centre.north)} ${plain(arc.centre.east)}</Center>${end}</Curve>`;
    }
  }
  return xml;
}

function propertiesAt({ table }: OutputLayer, row: number, text: Escape): string {
  const properties = table.attributes.map(({ name, values }) => {
    const value = textAt(values, row);
    return value && `<Property label="${text(name)}" value="${text(value)}"/>`;
  });
  return properties.join("");
}

function* surfaceXml(name: string, { north, east, height, faces }: Tin): Generator<string> {
  yield `<Surface name="${name}">\n<Definition surfType="TIN">\n<Pnts>\n`;
  for (let at = 0; at < north.length; at++)
    yield `<P id="${at + 1}">${plain(north[at]!)} ${plain(east[at]!)} ${plain(height[at]!)}</P>\n`;
  yield "</Pnts>\n<Faces>\n";
  for (let at = 0; at < faces.length; at += 3)
    yield `<F>${faces[at]! + 1} ${faces[at + 1]! + 1} ${faces[at + 2]! + 1}</F>\n`;
  yield "</Faces>\n</Definition>\n</Surface>\n";
}

function* within(tag: string, pieces: Iterable<string>): Generator<string> {
  let isOpen = false;
  for (const piece of pieces) {
    yield isOpen ? piece : `<${tag}>\n${piece}`;
    isOpen = true;
  }
  if (isOpen) yield `</${tag}>\n`;
}

/** Points as CgPoints, lines as plan features, areas as parcels, and roads and surfaces as themselves. */
export const write: Writer = async (request) => {
  const { layers, system, unit, onFeature, madeAt = "1970-01-01T00:00:00" } = request;
  const { text, notes: textLosses } = xmlTexts();
  const stated = statedSystem(system);
  const notes: Note[] = [
    ...stated.notes,
    ...(unit ? [] : [{ code: "landxml.metresAssumed", level: "warning" } as const]),
  ];
  const drawn = layers.filter(({ model }) => !model);

  function* features(kind: Kind): Generator<string> {
    const described: string[] = [];
    for (const layer of drawn) {
      const { table } = layer;
      for (let row = 0; row < table.count; row++) {
        if (kindOf(table, row) !== kind) continue;
        const [name, code] = [table.names, table.codes].map((column) => text(textAt(column, row)) || undefined);
        const [{ parts }, properties] = [geometryAt(table, row, "asStored"), propertiesAt(layer, row, text)];
        if (kind === "point") {
          // A point cannot hold a Feature, and names one that follows the points.
          const featureRef = properties ? `F${described.length + 1}` : undefined;
          if (featureRef) described.push(`<Feature name="${featureRef}">${properties}</Feature>\n`);
          for (const [at] of parts.flat())
            yield `<CgPoint${attributesOf({ name, code, featureRef })}>${positionAt(layer, at!)}</CgPoint>\n`;
        } else {
          const tag = kind === "area" ? "Parcel" : "PlanFeature";
          const geometries = parts.map(
            (paths) => `<CoordGeom>${paths.map((path) => pathXml(layer, path)).join("")}</CoordGeom>`,
          );
          const all = (code ? `<Property label="code" value="${code}"/>` : "") + properties;
          yield `<${tag} name="${name ?? ""}">${geometries.join("")}${all && `<Feature>${all}</Feature>`}</${tag}>\n`;
        }
        onFeature();
      }
    }
    yield* described;
  }

  function* models(kind: "road" | "surface"): Generator<string> {
    for (const { name, model } of layers) {
      if (model?.kind !== kind) continue;
      yield* model.kind === "road" ? alignmentXml(name, model.road, text, notes) : surfaceXml(text(name), model.tin);
    }
  }

  function* pieces(): Generator<string> {
    const root = {
      xmlns: "http://www.landxml.org/schema/LandXML-1.2",
      version: "1.2",
      date: madeAt.slice(0, 10),
      time: madeAt.slice(11, 19),
    };
    yield `${XML_DECLARATION}<LandXML${attributesOf(root)}>\n<Units>${UNITS[unit ?? "metre"]}</Units>\n`;
    if (system) {
      const vertical = system.height.kind === "ellipsoidal" ? "ellipsoidal" : system.height.datum;
      const names = { name: text(system.name), verticalDatum: vertical ? text(vertical) : undefined };
      yield `<CoordinateSystem${attributesOf({ ...names, epsgCode: stated.epsg ?? undefined, ogcWktCode: text(stated.wkt) })}/>\n`;
    }
    yield '<Application name="Cloud Survey"/>\n';
    yield* within("CgPoints", features("point"));
    yield* within("PlanFeatures", features("line"));
    yield* within("Parcels", features("area"));
    yield* within("Alignments", models("road"));
    yield* within("Surfaces", models("surface"));
    yield "</LandXML>\n";
  }

  await writeUtf8(request, pieces());
  return [
    ...notes,
    ...textLosses(),
    ...textNotes(drawn),
    ...countRows(
      drawn,
      "landxml.multipoints",
      "info",
      (table, row) => kindOf(table, row) === "point" && geometryAt(table, row).parts.length > 1,
    ),
    ...lookNotes(drawn, "pictures", "symbols", "colours", "dashes", "weights", "groups"),
  ];
};
