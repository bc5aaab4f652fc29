import { randomUUID } from "node:crypto";
import { type Area, of, type Outcomes } from "./rules.ts";
import { CALLERS } from "./world.ts";

const linkOnly = Object.fromEntries(CALLERS.map((each) => [each, each === "visitor" ? "ok" : "shareGone"])) as Outcomes;
const source = () => ({
  name: randomUUID(),
  kind: "xyz" as const,
  url: "https://tiles.example.test/{z}/{x}/{y}.png",
  attribution: "Example",
});

export const basemaps: Area = async ({ administrator }) => {
  const add = () => administrator.call("addBasemap", { body: source() });
  return {
    listBasemaps: ["signedIn"],
    listSharedBasemaps: [linkOnly],
    addBasemap: ["administrator", () => ({ body: source() })],
    replaceBasemap: ["administrator", of(await add(), source())],
    removeBasemap: ["administrator", async () => of(await add())],
  };
};
