import type { Reader } from "./reader.ts";
import type { VectorReader } from "./vector-reader.ts";
import type { Writer } from "./writer.ts";

/** All that menus and detection need to know. It imports no parser: those load on demand. */
export interface Format {
  id: string;
  name: string;
  /** Lower case, without the dot. An export takes the first. */
  extensions: string[];
  /** Those of `extensions` that stand for a variant which is not written. */
  readOnly?: string[];
  mediaType: string;
  /** What an export may be in: any system, only a grid, or always WGS 84. */
  systems: "any" | "grid" | "wgs84";
  /** Whether a custom format's column layout applies to its exports. */
  takesLayout: boolean;
  /**
   * A drawing has true arcs, a plot scale and labels. A list of points has no other shape. One that holds `models` has
   * true arcs too, and takes a road or a surface itself where others take its picture.
   */
  holds?: "drawing" | "points" | "models";
  /** Its coordinates are north first or headed, where a GIS file's are east first. */
  northFirst?: true;
  /** Whether its exports can be in another system than WGS 84, against its standard, by explicit choice. */
  takesLegacyCrs?: true;
  /** Instruments save under any extension, so theirs are known by how the text starts. */
  recognises?: (start: string) => boolean;
  /** The setting that chooses between two kinds of number that the file holds. */
  choice?: "ellipsoidalHeights" | "gnssPositions";
  loadReader?: () => Promise<Reader>;
  loadVectorReader?: () => Promise<VectorReader>;
  loadWriter?: () => Promise<Writer>;
}
