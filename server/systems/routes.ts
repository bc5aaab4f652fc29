import { searchCatalogue } from "#core/geodesy/catalogue.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { conversionNotes } from "#core/survey/beyond-reach.ts";
import type { Domain } from "#server/platform/domain.ts";
import { userRoute } from "#server/platform/http/route.ts";
import { pageFrom } from "#server/platform/paging.ts";
import { outsideAreaNotes } from "./outside-area.ts";

export const systemsDomain: Domain = {
  routes: [
    userRoute("searchSystems", ({ query: { page, pageSize, ...query } }) =>
      pageFrom(searchCatalogue(query), { page, pageSize }),
    ),
    userRoute("parseSystem", ({ body }) => parseSystem(body.definition)),
    userRoute("transformCoordinates", ({ body: { from, to, points } }) => {
      const transform = createTransform(from, to);
      const notes = [...transform.remarks, ...outsideAreaNotes(from, to, points)];
      const given = {
        north: Float64Array.from(points, ({ north }) => north),
        east: Float64Array.from(points, ({ east }) => east),
        height: Float64Array.from(points, ({ height }) => height ?? NaN),
      };
      const moved = transform.columns(given);
      if (!transform.identity) notes.push(...conversionNotes(from, to, given, moved));
      const converted = points.map((_, at) => {
        const [north, east, height] = [moved.north[at]!, moved.east[at]!, moved.height[at]!];
        return Number.isNaN(north) ? null : { north, east, height: Number.isNaN(height) ? null : height };
      });
      return { points: converted, notes };
    }),
  ],
};
