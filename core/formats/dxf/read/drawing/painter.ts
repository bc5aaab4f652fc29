import type { Bounds } from "#core/survey/features.ts";
import {
  type Canvas,
  drawCurve,
  drawFaces,
  drawHatch,
  drawPoint,
  drawPolyline,
  drawText,
  type Placed,
} from "./figures.ts";
import type { Attribute, Block, Entity, Figure, Insert, Vec } from "./model.ts";
import type { Pens } from "./pens.ts";
import { noBounds } from "./sheet.ts";
import {
  distance,
  type Frame,
  heading,
  leftOf,
  minus,
  placed,
  planeOf,
  plus,
  scaled,
  turned,
  UP,
  within,
  WORLD,
} from "./space.ts";
import { plainLine, plainParagraph, unescaped } from "./text-codes.ts";

/** Tags under which survey programs keep a point's name. */
const NAME_TAG = /^(name|point|pt|pnt|(point|pt|pnt)_?(name|no|num|number|id)|点号|点名|имя|номер|номер_точки)$/i;

function valueOf({ entity: { figure } }: Attribute): string {
  if (figure?.kind === "paragraph") return plainParagraph(figure.value, 1).text;
  return figure?.kind === "text" ? plainLine(figure.value).trim() : "";
}

/** A pasted sheet is often a block inserted at 0, 0: that is no surveyed point, and would stretch the map to it. */
function isBeside([x, y]: Vec, [minX, minY, maxX, maxY]: Bounds): boolean {
  const gap = Math.hypot(Math.max(minX - x, x - maxX, 0), Math.max(minY - y, y - maxY, 0));
  return minX > maxX || gap <= 2 * Math.hypot(maxX - minX, maxY - minY);
}

/** Goes down through blocks, and draws each figure where it comes to lie. */
export class Painter {
  /** The insertion point that is being marked. A POINT of the block's own there would double it. */
  private mark: Vec | undefined;
  /** Of the last POINT in model space. Survey programs follow a point with its symbol, which then needs no other. */
  private lastPoint: Vec | undefined;

  constructor(
    private readonly canvas: Canvas,
    private readonly pens: Pens,
  ) {}

  /** `outer` is the block reference that holds the entity, with the frame of its contents. */
  draw(entity: Entity, outer?: Placed): void {
    const { report } = this.canvas;
    // Within a block, what is invisible is another state of a dynamic block, and no loss.
    if (entity.invisible) return outer ? undefined : report.invisible.add(entity.type);
    if (!entity.figure) return report.undrawn.add(entity.type);
    this.drawFigure(entity.figure, {
      entity,
      frame: outer?.frame ?? WORLD,
      pen: this.pens.of(entity, outer?.pen),
      code: entity.code || (outer?.code ?? ""),
      source: outer?.source ?? entity,
    });
  }

  private drawFigure(figure: Figure, how: Placed): void {
    switch (figure.kind) {
      case "point":
        if (this.mark && distance(this.mark, placed(how.frame, figure.at)) < 1e-9) return;
        // A dimension's own points never plot.
        if (how.entity !== how.source && how.entity.layer.toUpperCase() === "DEFPOINTS") return;
        if (how.entity === how.source) this.lastPoint = figure.at;
        return drawPoint(this.canvas, figure, how);
      case "polyline":
        return drawPolyline(this.canvas, figure, how);
      case "arc":
      case "ellipse":
      case "spline":
        return drawCurve(this.canvas, figure, how);
      case "faces":
        return drawFaces(this.canvas, figure, how);
      case "hatch":
        return drawHatch(this.canvas, figure, how);
      case "text":
      case "paragraph":
        return drawText(this.canvas, figure, how);
      case "insert":
        return this.drawInsert(figure, how);
      case "several":
        return figure.figures.forEach((part) => this.drawFigure(part, how));
    }
  }

  private drawInsert(insert: Insert, how: Placed): void {
    const { drawing, report } = this.canvas;
    const block = drawing.block(insert.block);
    if (block?.external) return report.external.add(unescaped(block.name));
    if (!block && how.entity.type !== "INSERT") return report.undrawn.add(how.entity.type);
    if (!block) report.missing.add(unescaped(insert.block));

    const plane = planeOf(insert.normal);
    const along = heading(insert.rotation);
    const { columns = 1, rows = 1, columnSpacing = 0, rowSpacing = 0 } = insert.grid ?? {};
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const step = turned(plane, plus(scaled(along, column * columnSpacing), leftOf(along), row * rowSpacing));
        const frame = row + column === 0 ? how.frame : within(how.frame, { ...WORLD, origin: step });
        this.drawCopy(insert, block, { ...how, frame });
      }
    }
  }

  private drawCopy(insert: Insert, block: Block | undefined, how: Placed): void {
    const { sheet, columns, report } = this.canvas;
    const { entity, pen, source } = how;
    const plane = within(how.frame, planeOf(insert.normal));
    const at = placed(plane, insert.at);
    const along = heading(insert.rotation);
    const [x, y, z] = insert.scale;
    const axes: Frame = { x: scaled(along, x), y: scaled(leftOf(along), y), z: scaled(UP, z), origin: insert.at };
    if (block) axes.origin = minus(insert.at, turned(axes, block.base));

    // A block within a block is a mere part of its symbol, unless it carries data of its own.
    const hasData = insert.attributes.length > 0 || entity.code !== "";
    const isMarked = entity.type === "INSERT" && (entity === source || hasData);
    const name = unescaped(block?.name ?? insert.block);
    const code = isMarked ? entity.code || (name.startsWith("*") ? "" : name) : how.code;

    const [outerMark, outerReach] = [this.mark, sheet.reach];
    if (isMarked) [this.mark, sheet.reach] = [at, noBounds()];
    const inside = { ...how, code, frame: within(plane, axes) };
    for (const part of block?.entities ?? []) this.draw(part, inside);
    for (const attribute of insert.attributes) this.draw(attribute.entity, { ...how, code });
    if (!isMarked) return;

    const { reach } = sheet;
    this.mark = outerMark;
    sheet.reach = outerReach.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, reach[i]!)) as Bounds;
    const hasPoint = this.lastPoint && distance(this.lastPoint, at) === 0;
    if (!hasData && (hasPoint || !isBeside(at, reach))) return;
    const pointName = insert.attributes.find(({ tag }) => NAME_TAG.test(unescaped(tag)));
    const isLettered = insert.attributes.some((attribute) => !attribute.entity.invisible && valueOf(attribute));
    const look = pointName && isLettered ? pen.lettered : pen.plain;
    sheet.vertex(at, plane === WORLD);
    if (!sheet.end("point", pointName ? valueOf(pointName) : "", code, look, source)) {
      return report.shapeless.add(entity.type);
    }
    if (entity.code) columns.set(sheet.count - 1, "block", name);
    for (const attribute of insert.attributes)
      columns.set(sheet.count - 1, unescaped(attribute.tag), valueOf(attribute));
  }
}
