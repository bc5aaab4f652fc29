import { z } from "zod";
import { coordinateSystem } from "#core/geodesy/system-schema.ts";
import { type Placement, SYSTEM_ORIGINS } from "#core/survey/layer.ts";

export { coordinateSystem };

export const placement = z.object({
  system: coordinateSystem,
  origin: z.enum(SYSTEM_ORIGINS),
}) satisfies z.ZodType<Placement>;

export const catalogueMatch = z.object({ system: coordinateSystem, areaName: z.string() });
