/** What DXF and DWG have in common. Angles are radians, anticlockwise. */
export interface Drawing {
  /** `$INSUNITS`. */
  units: number;
  /** `$LTSCALE`. */
  lineTypeScale: number;
  /** `$PDMODE`. */
  pointMode: number;
  /** By name in upper case, as CAD compares them. */
  layers: Map<string, CadLayer>;
  /** By name in upper case. A dash is positive, a gap negative and a dot zero. */
  lineTypes: Map<string, number[]>;
  block(name: string): Block | undefined;
  modelSpace: Iterable<Entity>;
  /** Complete once `modelSpace` has been gone through. */
  paperSpaceCount(): number;
}

export interface CadLayer {
  name: string;
  colour: number;
  lineType: string;
  weight: number;
  off: boolean;
  frozen: boolean;
  unplotted: boolean;
}

export interface Block {
  /** For a variant of a dynamic block, that of its original. */
  name: string;
  base: Vec;
  /** Its entities lie in another file. */
  external: boolean;
  entities: Entity[];
}

export type Vec = readonly [x: number, y: number, z: number];

export const COLOUR_BY_BLOCK = 0;
export const COLOUR_BY_LAYER = 256;
/** Added to 0xrrggbb. Smaller colours are AutoCAD's indexes. */
export const TRUE_COLOUR = 0x1000000;
export const WEIGHT_BY_LAYER = -1;
export const WEIGHT_BY_BLOCK = -2;

export interface Entity {
  /** As DXF names it. */
  type: string;
  layer: string;
  colour: number;
  /** Empty: by layer. */
  lineType: string;
  lineTypeScale: number;
  /** Hundredths of a millimetre. */
  weight: number;
  /** From 0 to 255. */
  opacity: number;
  invisible: boolean;
  /** The file leaves its Z out, which is more than saying that it is zero. */
  withoutZ: boolean;
  /** CASS's feature code, or empty. */
  code: string;
  /** Null for a type that is not drawn. */
  figure: Figure | null;
}

export type Figure = Point | Polyline | Arc | Ellipse | Spline | Faces | Hatch | Text | Paragraph | Insert | Several;

export interface Point {
  kind: "point";
  at: Vec;
}

/** A bulge is the tangent of a quarter of the angle that the segment after its vertex turns through. */
export interface Path {
  points: Vec[];
  bulges?: number[];
  closed: boolean;
}

/** A figure with a `normal` has its coordinates in that plane's own axes (OCS), unless it says otherwise. */
export interface Polyline extends Path {
  kind: "polyline";
  normal?: Vec;
  /** At the start and end of each segment. */
  widths?: [number, number][];
}

export interface Arc {
  kind: "arc";
  normal?: Vec;
  centre: Vec;
  radius: number;
  start: number;
  /** Negative runs clockwise. */
  sweep: number;
}

/** In world axes. The point at angle t is `centre + major cos t + minor sin t`. */
export interface Ellipse {
  kind: "ellipse";
  centre: Vec;
  major: Vec;
  minor: Vec;
  start: number;
  sweep: number;
}

export interface Spline {
  kind: "spline";
  degree: number;
  controls: Vec[];
  knots: number[];
  weights: number[];
  /** Used only when there are no control points. */
  fits: Vec[];
  startTangent?: Vec;
  endTangent?: Vec;
  closed: boolean;
}

export interface Faces {
  kind: "faces";
  normal?: Vec;
  filled: boolean;
  /** Bit `i` of `hiddenEdges` hides the edge that leaves corner `i`. */
  faces: { corners: Vec[]; hiddenEdges?: number }[];
}

export type Edge = Polyline | Arc | Ellipse | Spline;

export interface Hatch {
  kind: "hatch";
  normal: Vec;
  elevation: number;
  loops: Edge[][];
  /** Islands: 0 alternate, 1 leaves the outermost empty, 2 fills over them. */
  style: number;
  /** Null when solid. Already turned and scaled. */
  pattern: PatternLine[] | null;
}

export interface PatternLine {
  angle: number;
  base: Vec;
  /** From one line to the next. */
  offset: Vec;
  dashes: number[];
}

export interface Text {
  kind: "text";
  normal: Vec;
  /** With its `%%` codes. */
  value: string;
  at: Vec;
  alignedAt?: Vec;
  height: number;
  rotation: number;
  widthFactor: number;
  /** DXF's groups 71, 72 and 73. */
  mirror: number;
  horizontal: number;
  vertical: number;
}

/** MTEXT, in world axes. */
export interface Paragraph {
  kind: "paragraph";
  normal: Vec;
  /** With its format codes. */
  value: string;
  at: Vec;
  direction: Vec;
  height: number;
  /** Its style's. */
  widthFactor?: number;
  /** Zero: no wrapping. */
  width: number;
  /** From 1 at the top left to 9 at the bottom right. */
  attachment: number;
}

export interface Insert {
  kind: "insert";
  normal: Vec;
  block: string;
  at: Vec;
  scale: Vec;
  rotation: number;
  grid?: { columns: number; rows: number; columnSpacing: number; rowSpacing: number };
  /** They lie beside the reference, not in its block. */
  attributes: Attribute[];
}

export interface Attribute {
  tag: string;
  entity: Entity;
}

interface Several {
  kind: "several";
  figures: Figure[];
}
