import { expect, it } from "vitest";
import { assignRole } from "#core/survey/assign-role.ts";

it.each([
  ["swaps the axes in one choice", "name north east", 1, "east", "name east north"],
  [
    "hands on the role that is given up",
    "name north east attribute height",
    3,
    "height",
    "name north east height attribute",
  ],
  ["takes the other axis along into degrees", "name north east", 1, "latitude", "name latitude longitude"],
  ["swaps while it does so", "name north east", 1, "longitude", "name longitude latitude"],
  ["allows any number of attributes", "north east attribute code", 3, "attribute", "north east attribute attribute"],
])("%s", (_, before, column, role, after) => {
  expect(assignRole(before.split(" "), column, role).join(" ")).toBe(after);
});
