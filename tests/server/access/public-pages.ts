import { randomUUID } from "node:crypto";
import { type Area, of } from "./rules.ts";

const request = () => ({ serial: randomUUID(), iccid: "898600B1191234567890", contact: "office@example.test" });

export const publicPages: Area = async ({ administrator }) => {
  async function add() {
    const body = request();
    await administrator.call("submitSensorInfo", { body });
    return (await administrator.call("listSensorEntries", { query: { search: body.serial } })).items[0];
  }
  return {
    getPublicPage: ["everyone", { params: { name: "uav-privacy" } }],
    submitSensorInfo: ["everyone", () => ({ body: request() })],
    listSensorEntries: ["administrator"],
    exportSensorEntries: ["administrator"],
    markSensorEntry: ["administrator", of(await add(), { done: true })],
    deleteSensorEntry: ["administrator", of(await add())],
  };
};
