import { ApiError } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { type Route, spaceRoute, userRoute } from "#server/platform/http/route.ts";
import { mapPage, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { dropCrew, forgetOldTracks, readCrew, setKeepDays } from "./crews.ts";
import {
  checkManages,
  createDevice,
  deleteDevice,
  deviceOf,
  ownDevice,
  renameDevice,
  renewToken,
  revokeToken,
  selectDevices,
} from "./devices.ts";
import { Intake } from "./intake.ts";
import { readNews } from "./news.ts";
import { acknowledge, clearRecords, exportRecords, openRecordsOf, recordsOf, selectRecords } from "./records.ts";
import { reportRoutes } from "./report-routes.ts";
import { listTracks } from "./tracks.ts";
import { createWarning, deleteWarning, selectWarnings, updateWarning, warningOf } from "./warnings.ts";
import { startWatcher } from "./watcher.ts";

const inQuery = async ({ query }: { query: { spaceId: string } }) => query;
const inBody = async ({ body }: { body: { spaceId: string } }) => body;

function deviceRoutes({ db, transact }: Platform): Route[] {
  const inPath = ({ params }: { params: { id: string } }) =>
    selectDevices(db).where("id", "=", params.id).executeTakeFirst();
  return [
    spaceRoute("listDevices", inQuery, async ({ query }) => {
      const devices = selectDevices(db).where("spaceId", "=", query.spaceId).orderBy("nameKey").orderBy("createdAt");
      return mapPage(await selectPage(devices, query), deviceOf);
    }),
    spaceRoute("createDevice", inBody, ({ user, body }) =>
      transact((tx) =>
        createDevice(tx, { ...body, simulated: body.simulated ? 1 : 0, userId: null, createdBy: user.id }),
      ),
    ),
    spaceRoute("shareOwnPosition", inBody, ({ user, body }) => transact((tx) => ownDevice(tx, body.spaceId, user))),
    spaceRoute("updateDevice", inPath, async ({ user, subject, body }) => {
      await checkManages(db, user, subject);
      return transact((tx) => renameDevice(tx, subject, body));
    }),
    spaceRoute("renewDeviceToken", inPath, async ({ user, subject }) => {
      await checkManages(db, user, subject);
      if (subject.userId) throw new ApiError("deviceIsPersonal");
      return transact((tx) => renewToken(tx, subject));
    }),
    spaceRoute("revokeDeviceToken", inPath, async ({ user, subject }) => {
      await checkManages(db, user, subject);
      await transact((tx) => revokeToken(tx, subject));
      return null;
    }),
    spaceRoute("deleteDevice", inPath, async ({ user, subject }) => {
      await checkManages(db, user, subject);
      await transact((tx) => deleteDevice(tx, subject));
      return null;
    }),
    spaceRoute("getCrewNews", inQuery, ({ query }) => readNews(db, query.spaceId, query.after)),
    spaceRoute("listTracks", inQuery, ({ query }) => listTracks(db, query)),
    spaceRoute("getCrewSettings", inQuery, async ({ query }) => ({
      keepDays: (await readCrew(db, query.spaceId)).keepDays,
    })),
    spaceRoute("setCrewSettings", inBody, async ({ body: { spaceId, keepDays } }) => {
      await transact((tx) => setKeepDays(tx, spaceId, keepDays));
      return { keepDays };
    }),
  ];
}

function warningRoutes({ db, transact }: Platform): Route[] {
  const inPath = ({ params }: { params: { id: string } }) =>
    selectWarnings(db).where("id", "=", params.id).executeTakeFirst();
  return [
    spaceRoute("listWarnings", inQuery, async ({ query }) =>
      mapPage(await selectPage(selectWarnings(db).where("spaceId", "=", query.spaceId), query), warningOf),
    ),
    spaceRoute("createWarning", inBody, ({ body: { spaceId, ...fields } }) =>
      transact((tx) => createWarning(tx, spaceId, fields)),
    ),
    spaceRoute("getWarning", inPath, ({ subject }) => warningOf(subject)),
    spaceRoute("updateWarning", inPath, ({ subject, body }) => transact((tx) => updateWarning(tx, subject, body))),
    spaceRoute("deleteWarning", inPath, async ({ subject }) => {
      await transact((tx) => deleteWarning(tx, subject));
      return null;
    }),
    spaceRoute("listWarningRecords", inQuery, async ({ query }) => {
      const { items, total } = await selectPage(selectRecords(db, query), query);
      return { items: await recordsOf(db, items), total };
    }),
    userRoute("listOpenWarnings", ({ user }) => openRecordsOf(db, user.id)),
    spaceRoute("acknowledgeWarnings", inBody, ({ user, body }) => transact((tx) => acknowledge(tx, user.id, body))),
    spaceRoute("exportWarningRecords", inQuery, ({ query, language }) => exportRecords(db, query, language)),
    spaceRoute("clearWarningRecords", inBody, ({ body }) => transact((tx) => clearRecords(tx, body.spaceId))),
  ];
}

export function crewsDomain(platform: Platform): Domain {
  const listeningSince = Date.now();
  const { routes, streams } = reportRoutes(new Intake(platform.transact, listeningSince));
  return {
    routes: [...routes, ...deviceRoutes(platform), ...warningRoutes(platform)],
    streams,
    letGo: { space: dropCrew },
    sweep: () => forgetOldTracks(platform.db),
    hangUp: startWatcher(platform, listeningSince),
  };
}
