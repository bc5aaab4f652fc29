import * as acad from "@node-projects/acad-ts";
import {
  type Block,
  type CadLayer,
  type Drawing,
  type Entity,
  type Figure,
  TRUE_COLOUR,
} from "#core/formats/dxf/read/drawing/model.ts";
import { figureOf } from "./figures.ts";
import { vec } from "./vectors.ts";

const EXTERNAL = acad.BlockTypeFlags.XRef | acad.BlockTypeFlags.XRefOverlay;

const colourOf = (colour: acad.Color) =>
  colour.isTrueColor ? TRUE_COLOUR + (colour.trueColor & 0xffffff) : colour.index;

function cassCodeOf({ extendedData }: acad.Entity): string {
  const records = extendedData.size > 0 ? extendedData.tryGetByName("SOUTH").value?.records : undefined;
  return records?.find((record) => record instanceof acad.ExtendedDataString)?.value.trim() ?? "";
}

/** An entity that the library read only in part is counted as not drawn, and spares the rest. */
function soundFigureOf(entity: acad.Entity): Figure | null {
  try {
    return figureOf(entity);
  } catch {
    return null;
  }
}

function entityOf(entity: acad.Entity): Entity {
  const figure = soundFigureOf(entity);
  if (figure?.kind === "insert" && entity instanceof acad.Insert) {
    const attributes = [...entity.attributes].filter((attribute) => attribute instanceof acad.AttributeEntity);
    figure.attributes = attributes.map((attribute) => ({ tag: attribute.tag, entity: entityOf(attribute) }));
  }
  // Outside a block, CAD shows a definition's tag.
  if (isTemplate(entity) && figure && "value" in figure) figure.value = entity.tag;
  const isHidden = entity instanceof acad.AttributeBase && (entity.flags & acad.AttributeFlags.Hidden) > 0;
  const percent = entity.transparency.value;
  return {
    type: entity instanceof acad.Insert && !(entity instanceof acad.TableEntity) ? "INSERT" : entity.objectName,
    layer: entity.layer.name,
    colour: colourOf(entity.bookColor?.color ?? entity.color),
    lineType: entity.lineType.name,
    lineTypeScale: entity.lineTypeScale,
    weight: entity.lineWeight,
    opacity: percent > 0 && percent < 100 ? Math.round(2.55 * (100 - percent)) : 255,
    invisible: entity.isInvisible || isHidden,
    withoutZ: false,
    code: cassCodeOf(entity),
    figure,
  };
}

const isTemplate = (entity: acad.Entity): entity is acad.AttributeDefinition =>
  entity instanceof acad.AttributeDefinition && !(entity.flags & acad.AttributeFlags.Constant);

const isContent = (entity: acad.Entity) => !(entity instanceof acad.Viewport || entity instanceof acad.Seqend);

const layerOf = ({ name, color, lineType, lineWeight, isOn, layerFlags, plotFlag }: acad.Layer): CadLayer => ({
  name,
  colour: colourOf(color),
  lineType: lineType?.name ?? "",
  weight: lineWeight,
  off: !isOn,
  frozen: (layerFlags & acad.LayerFlags.Frozen) > 0,
  unplotted: !plotFlag,
});

function blockOf(record: acad.BlockRecord): Block {
  const entities = [...record.entities].filter((entity) => isContent(entity) && !isTemplate(entity)).map(entityOf);
  const { basePoint, flags } = record.blockEntity;
  const external = (flags & EXTERNAL) > 0 && entities.length === 0;
  return { name: (record.source ?? record).name, base: vec(basePoint), external, entities };
}

const byName = <Entry extends { name: string }, Value>(table: Iterable<Entry> | null, make: (entry: Entry) => Value) =>
  new Map(Array.from(table ?? [], (entry) => [entry.name.toUpperCase(), make(entry)]));

/** Throws what the library throws over a damaged document. */
export function drawingOf({ header, layers, lineTypes, blockRecords, modelSpace }: acad.CadDocument): Drawing {
  const isLayout = ({ name }: acad.BlockRecord) => /^[*$](MODEL|PAPER)_SPACE/i.test(name);
  const records = [...blockRecords!];
  const blocks = byName(
    records.filter((record) => !isLayout(record)),
    blockOf,
  );
  const sheets = records.filter((record) => isLayout(record) && record !== modelSpace);
  const paperSpace = sheets.flatMap(({ entities }) => [...entities].filter(isContent)).length;
  return {
    units: header!.insUnits,
    lineTypeScale: header!.lineTypeScale,
    pointMode: header!.pointDisplayMode,
    layers: byName(layers, layerOf),
    lineTypes: byName(lineTypes, ({ segments }) => segments.slice(0, 64).map(({ length }) => length)),
    block: (name) => blocks.get(name.toUpperCase()),
    modelSpace: [...modelSpace!.entities].filter(isContent).map(entityOf),
    paperSpaceCount: () => paperSpace,
  };
}
