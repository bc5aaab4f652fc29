import { expect, it } from "vitest";
import { displacementOf } from "#src/map/basemaps/gcj02.ts";

const ZOOM = 18;
const tileOf = (latitude: number, longitude: number) =>
  [(longitude + 180) / 360, 0.5 - Math.log(Math.tan(Math.PI / 4 + (latitude * Math.PI) / 360)) / (2 * Math.PI)].map(
    (part) => part * 2 ** ZOOM,
  );

// The test vectors of the eviltransform library.
it.each([
  ["Shanghai", 31.1774276, 121.5272106, 31.17530398364597, 121.531541859215],
  ["Shenzhen", 22.543847, 113.912316, 22.540796131694766, 113.9171764808363],
  ["Beijing", 39.911954, 116.377817, 39.91334545536069, 116.38404722455657],
  ["Moscow, where nothing is displaced", 55.75, 37.62, 55.75, 37.62],
])("finds the displacement in %s to within a pixel", (_, latitude, longitude, drawnLatitude, drawnLongitude) => {
  const [[x, y], [drawnX, drawnY]] = [tileOf(latitude, longitude), tileOf(drawnLatitude, drawnLongitude)];
  const [east, south] = displacementOf({ z: ZOOM, x: Math.floor(x), y: Math.floor(y) });
  expect(Math.hypot(x + east - drawnX, y + south - drawnY) * 256).toBeLessThan(1);
});
