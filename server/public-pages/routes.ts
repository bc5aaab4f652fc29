import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Domain } from "#server/platform/domain.ts";
import { administratorRoute, publicRoute } from "#server/platform/http/route.ts";
import { selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { checkPagesDirectory, readPage } from "./pages.ts";
import { sensorCsv } from "./sensor-csv.ts";
import { addEntry, deleteEntry, markEntry, selectEntries } from "./sensor-entries.ts";

/** In ten minutes. Enough for a dealer who types in a box of receivers. */
const SUBMISSIONS_PER_CALLER = 20;

export function publicPagesDomain({ config, db }: Platform): Domain {
  checkPagesDirectory(config.pagesDirectory);
  const submissions = new Attempts(SUBMISSIONS_PER_CALLER);
  return {
    routes: [
      publicRoute("getPublicPage", ({ params, query, language }) =>
        readPage(config.pagesDirectory, params.name, { brand: query.brand, language: query.language ?? language }),
      ),
      publicRoute("submitSensorInfo", async ({ body, http }) => {
        submissions.begin(callerOf(http, config));
        await addEntry(db, body, body.brand ?? null);
        return null;
      }),
      administratorRoute("listSensorEntries", ({ query }) => selectPage(selectEntries(db, query), query)),
      administratorRoute("exportSensorEntries", async ({ query, language }) =>
        sensorCsv(await selectEntries(db, query).execute(), language),
      ),
      administratorRoute("markSensorEntry", ({ params, body }) => markEntry(db, params.id, body.done)),
      administratorRoute("deleteSensorEntry", async ({ params }) => {
        await deleteEntry(db, params.id);
        return null;
      }),
    ],
  };
}
