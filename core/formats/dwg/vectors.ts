import type { Vec } from "#core/formats/dxf/read/drawing/model.ts";

export const vec = ({ x, y, z = 0 }: { x: number; y: number; z?: number }): Vec => [x, y, z];
export const flat = ({ x, y }: { x: number; y: number }, z = 0): Vec => [x, y, z];
