import { createContext, use } from "react";
import {
  Box3,
  type BufferGeometry,
  type Material,
  type Object3D,
  type PerspectiveCamera,
  type Ray,
  type Texture,
  Vector3,
} from "three";
import type { Columns } from "#core/geodesy/transform.ts";
import type { Box, Triple } from "#core/survey/bulk/manifest.ts";
import { cornersOf } from "#core/survey/bulk/matrix.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import type { Space } from "#src/state/scene.ts";

/** The pointer, as a ray and as a place on the canvas. */
export interface Aim {
  ray: Ray;
  camera: PerspectiveCamera;
  /** In CSS pixels from the top left, as the canvas's size is. */
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Hit {
  layerId: string;
  /** In the scene's axes. */
  point: Vector3;
  distance: number;
  /** Of a layer's features. A vertex is taken before any ground that lies just in front of it. */
  vertex?: number;
  row?: number;
  /** Its height is not its own, but only where it is drawn. */
  isFlat?: boolean;
}

/** What the things in the scene share with its controls. */
export class Stage {
  readonly pickers = new Set<(aim: Aim) => Hit | null>();
  /** Those that still wait for something, and how many points each cloud shows. */
  readonly busy = new Set<object>();
  readonly points = new Map<object, number>();
  isMoving = false;

  constructor(
    readonly space: Space,
    readonly onFailure: (error: unknown) => void,
  ) {}

  pick(aim: Aim): Hit | null {
    const hits = [...this.pickers].flatMap((picker) => picker(aim) ?? []);
    const depthOf = ({ distance, vertex, row }: Hit) =>
      distance * (vertex !== undefined ? 0.9 : row !== undefined ? 0.95 : 1);
    return hits.sort((a, b) => depthOf(a) - depthOf(b))[0] ?? null;
  }

  /** From a layer's numbers to the scene's grid. On a plain grid they stand as they are. */
  carrierFrom(origin: Origin): <Given extends Columns>(columns: Given) => Given {
    return origin.system && this.space.system ? carrierOf(origin, this.space).carry : (columns) => columns;
  }

  /** From a layer's numbers to the scene's axes. */
  placerOf(origin: Origin): (point: Triple) => Vector3 {
    const carry = this.carrierFrom(origin);
    return ([x, y, z]) => {
      const { east, north, height } = carry({
        east: Float64Array.of(x),
        north: Float64Array.of(y),
        height: Float64Array.of(z),
      });
      return new Vector3(east[0], north[0], Number.isNaN(height[0]) ? z : height[0]).sub(
        new Vector3(...this.space.zero),
      );
    };
  }
}

export const StageContext = createContext<Stage | null>(null);
export const useStage = (): Stage => use(StageContext)!;

export const boxThrough = (place: (point: Triple) => Vector3, box: Box): Box3 =>
  new Box3().setFromPoints(cornersOf(box).map(place));

/** 32-bit positions about their own middle, which goes to the object's 64-bit matrix, so that no millimetre is lost. */
export function positionsOf(
  { east, north, height }: Columns,
  zero: Triple,
): { positions: Float32Array; middle: Vector3 } {
  const nth = Math.max(
    east.findIndex((value, at) => Number.isFinite(value + height[at]!)),
    0,
  );
  const [x, y, z] = [east[nth] || 0, north[nth] || 0, height[nth] || 0];
  const positions = new Float32Array(3 * east.length);
  for (let at = 0; at < east.length; at++) {
    positions[3 * at] = east[at]! - x;
    positions[3 * at + 1] = north[at]! - y;
    positions[3 * at + 2] = height[at]! - z;
  }
  return { positions, middle: new Vector3(x - zero[0], y - zero[1], z - zero[2]) };
}

/** Frees what the GPU holds of it. A material that it shares is its owner's to free. */
export function dispose(object: Object3D, shared?: Material): void {
  object.removeFromParent();
  object.traverse((part) => {
    const { geometry, material } = part as {
      geometry?: BufferGeometry;
      material?: Material & { map?: Texture | null };
    };
    geometry?.dispose();
    if (!material || material === shared) return;
    material.map?.dispose();
    material.dispose();
  });
}
