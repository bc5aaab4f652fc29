import { randomUUID } from "node:crypto";
import { addDevice } from "#tests/server/support/crews.ts";
import { type Area, of, type Outcomes } from "./rules.ts";
import { CALLERS } from "./world.ts";

export const crews: Area = async ({ owner, spaceId }) => {
  const [query, fields] = [{ spaceId }, { name: "Quiet", condition: { kind: "silence" as const, seconds: 600 } }];
  const newWarning = () => owner.call("createWarning", { body: { spaceId, ...fields } });
  const [device, warning] = [await addDevice(owner), await newWarning()];
  const named = { name: "Rover", kind: "rover" };
  return {
    savePositions: [
      Object.fromEntries(CALLERS.map((caller) => [caller, "deviceTokenInvalid"])) as Outcomes,
      { body: { latitude: 1, longitude: 1 } },
    ],
    listDevices: ["viewer", { query }],
    createDevice: ["editor", { body: { spaceId, ...named } }],
    shareOwnPosition: ["viewer", { body: query }],
    // The device is the owner's. Whoever added one may also do these to it.
    updateDevice: ["admin", of(device, named)],
    renewDeviceToken: ["admin", of(device)],
    revokeDeviceToken: ["admin", of(device)],
    deleteDevice: ["admin", async () => of(await addDevice(owner))],
    getCrewNews: ["viewer", { query }],
    listTracks: ["viewer", { query: { spaceId, from: 0, to: 1 } }],
    getCrewSettings: ["viewer", { query }],
    setCrewSettings: ["admin", { body: { spaceId, keepDays: 7 } }],
    listWarnings: ["viewer", { query }],
    createWarning: ["admin", { body: { spaceId, ...fields } }],
    getWarning: ["viewer", of(warning)],
    updateWarning: ["admin", of(warning, fields)],
    deleteWarning: ["admin", async () => of(await newWarning())],
    listWarningRecords: ["viewer", { query }],
    listOpenWarnings: ["signedIn"],
    acknowledgeWarnings: ["editor", { body: { spaceId, ids: [randomUUID()] } }],
    exportWarningRecords: ["viewer", { query }],
    clearWarningRecords: ["admin", { body: query }],
  };
};
