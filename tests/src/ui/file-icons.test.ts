import { expect, it } from "vitest";
import { iconOf } from "#src/ui/file-icons.ts";

it("gives each of the ten kinds of file an icon of its own", () => {
  const names = ["a.zip", "a.pdf", "a.docx", "a.xls", "a.jpg", "a.mp4", "a.dxf", "a.dwg", "a.kml", "a.raw"];
  expect(new Set(names.map(iconOf)).size).toBe(10);
});

it.each([
  ["PLAN.v2.DXF", "a.dxf"],
  ["dxf", "a.raw"],
])("takes %s for the kind of %s", (name, alike) => {
  expect(iconOf(name)).toBe(iconOf(alike));
});
