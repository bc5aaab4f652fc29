import { expect, it } from "vitest";
import { readView, writeView } from "#src/features/map-view/view-address.ts";

it("keeps a view to a fraction of a millimetre at the closest zoom", () => {
  const view = readView(writeView({ zoom: 24, centre: [-80.822906819123, 35.215815662456], bearing: -12.34 }));
  expect(view).toEqual({
    zoom: 24,
    centre: [expect.closeTo(-80.822906819123, 8), expect.closeTo(35.215815662456, 8)],
    bearing: -12.3,
  });
});

it.each(["", "#", "#top", "#12/95/10", "#12/1.2.3/10", "#12/30"])("finds no view in '%s'", (fragment) => {
  expect(readView(fragment)).toBeNull();
});
