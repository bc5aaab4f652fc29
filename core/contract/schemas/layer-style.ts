import { z } from "zod";
import { CLASS_LIMITS, type LayerStyle, RAMP_NAMES } from "#core/survey/style/layer-style.ts";
import { SHADINGS } from "#core/survey/style/layer-style.ts";

const colour = z.string().regex(/^#[0-9a-f]{6}$/);
const column = z
  .string()
  .max(1010)
  .regex(/^(name|code|north|east|height|shape|group|length|area|attribute:[^]*)$/);

const colouring = z.discriminatedUnion("by", [
  z.strictObject({ by: z.literal("file") }),
  z.strictObject({ by: z.literal("layer") }),
  z.strictObject({
    by: z.literal("category"),
    column,
    colours: z
      .array(z.tuple([z.string(), colour]))
      .max(200)
      .optional(),
  }),
  z.strictObject({
    by: z.literal("range"),
    column,
    classes: z.int().min(CLASS_LIMITS.least).max(CLASS_LIMITS.most),
    breaks: z.enum(["equal", "quantile"]),
    ramp: z.enum(RAMP_NAMES),
  }),
]);

export const layerStyle = z.strictObject({
  visible: z.boolean(),
  colour,
  labels: z.array(column).max(50),
  hiddenGroups: z.array(z.string()).optional().describe("CAD layers, or paths of KML folders, that are not drawn."),
  opacity: z.number().min(0).max(1).optional(),
  order: z.number().optional().describe("Greater lies on top. Layers without one lie above the rest."),
  colouring: colouring.optional(),
  shading: z.enum(SHADINGS).optional().describe("Of a cloud, a surface or an elevation model."),
  hiddenClasses: z.array(z.int().min(0).max(255)).max(256).optional().describe("Of a cloud. Left out: noise."),
  surveyDate: z.iso.date().nullish().describe("Without one, the day on which the layer was made."),
  timeColumn: column.nullish().describe("Dates each feature. Left out: the first column of dates. Null: none."),
}) satisfies z.ZodType<LayerStyle>;
