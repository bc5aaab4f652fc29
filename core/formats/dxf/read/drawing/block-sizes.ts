import { Refusal } from "#core/geodesy/refusal.ts";
import { CAD_LIMITS } from "./limits.ts";
import type { Block, Drawing, Figure } from "./model.ts";

interface Size {
  entities: number;
  vertices: number;
  depth: number;
}

const emptySize = (): Size => ({ entities: 0, vertices: 0, depth: 0 });

/** About how much of the file it takes. A long text costs as a long line does. */
function verticesOf(figure: Figure): number {
  switch (figure.kind) {
    case "polyline":
      return figure.points.length;
    case "spline":
      return figure.controls.length + figure.fits.length + figure.knots.length;
    case "faces":
      return figure.faces.reduce((sum, { corners }) => sum + corners.length + 1, 0);
    case "hatch":
      return figure.loops.flat().reduce((sum, edge) => sum + verticesOf(edge) + 1, figure.loops.length);
    case "text":
    case "paragraph":
      return 2 + figure.value.length / 8;
    default:
      return 1;
  }
}

/** Works out what a figure expands to before it is drawn, so that a loop or a bomb is refused at once. */
export class BlockSizes {
  private readonly total = emptySize();
  private readonly known = new Map<Block, Size>();
  private readonly open: Block[] = [];

  constructor(private readonly drawing: Drawing) {}

  admit(figure: Figure | null): void {
    this.add(this.total, figure, 1);
    if (this.total.depth > CAD_LIMITS.blockDepth)
      throw new Refusal("cadBlocksTooDeep", { limit: CAD_LIMITS.blockDepth });
    if (!(this.total.entities <= CAD_LIMITS.entities)) {
      throw new Refusal("cadTooManyEntities", { limit: CAD_LIMITS.entities });
    }
    if (this.total.vertices > CAD_LIMITS.vertices)
      throw new Refusal("cadTooManyVertices", { limit: CAD_LIMITS.vertices });
  }

  private add(size: Size, figure: Figure | null, times: number): void {
    if (figure?.kind === "several") return figure.figures.forEach((part) => this.add(size, part, times));
    if (figure?.kind !== "insert") {
      size.entities += times;
      size.vertices += figure ? times * verticesOf(figure) : 0;
      return;
    }
    const copies = times * (figure.grid ? figure.grid.columns * figure.grid.rows : 1);
    const inner = this.sizeOf(this.drawing.block(figure.block));
    size.entities += copies * (1 + inner.entities);
    size.vertices += copies * inner.vertices;
    size.depth = Math.max(size.depth, inner.depth + 1);
    for (const { entity } of figure.attributes) this.add(size, entity.figure, copies);
  }

  private sizeOf(block: Block | undefined): Size {
    if (!block) return emptySize();
    let size = this.known.get(block);
    if (size) return size;
    if (this.open.includes(block)) {
      const loop = [...this.open.slice(this.open.indexOf(block)), block];
      throw new Refusal("cadBlockLoop", { blocks: loop.map(({ name }) => name.slice(0, 60)).join(" → ") });
    }
    if (this.open.push(block) > CAD_LIMITS.blockDepth)
      throw new Refusal("cadBlocksTooDeep", { limit: CAD_LIMITS.blockDepth });
    size = emptySize();
    for (const { figure } of block.entities) this.add(size, figure, 1);
    this.open.pop();
    this.known.set(block, size);
    return size;
  }
}
