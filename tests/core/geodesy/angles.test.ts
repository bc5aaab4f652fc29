import { expect, test } from "vitest";
import { formatDms, formatPacked, parseAngle } from "#core/geodesy/angles.ts";

const dms = (degrees, minutes, seconds = 0) => degrees + minutes / 60 + seconds / 3600;

test.each([
  ["114.30155", "degrees", 114.30155],
  ["114.30155", "dd.mmss", dms(114, 30, 15.5)],
  ["12.29", "dd.mmss", dms(12, 29)],
  ["12.3", "dd.mmss", dms(12, 30)],
  ["-0.30", "dd.mmss", -0.5],
  ["-0°30′", "degrees", -0.5],
  ["30°30′15.5″N", "degrees", dms(30, 30, 15.5)],
  [`W 78°36'05.25"`, "dd.mmss", -dms(78, 36, 5.25)],
  ["114 30 15.5", "degrees", dms(114, 30, 15.5)],
  ["114:30:15.5", "degrees", dms(114, 30, 15.5)],
  ["55°45.5'", "degrees", dms(55, 45.5)],
  ["东经114度30分15.5秒", "degrees", dms(114, 30, 15.5)],
  ["33°52′07,5″ ю.ш.", "degrees", -dms(33, 52, 7.5)],
])("%s as %s", (text, notation, degrees) => {
  expect(parseAngle(text, notation)).toBeCloseTo(degrees, 11);
});

test.each([
  ["", "degrees"],
  ["north", "degrees"],
  ["1e999", "degrees"],
  ["30°60′", "degrees"],
  ["30.5°30′", "degrees"],
  ["-30°30′S", "degrees"],
  ["114.6015", "dd.mmss"],
  ["114.3060", "dd.mmss"],
])("%j as %s is no angle", (text, notation) => {
  expect(parseAngle(text, notation)).toBeNaN();
});

test.each([
  [dms(30, 30, 15.5), 2, "30°30′15.50″N", "30.301550"],
  [dms(30, 59, 59.99), 1, "31°00′00.0″N", "31.00000"],
  [-0.5, 0, "0°30′00″S", "-0.3000"],
  [-1e-9, 0, "0°00′00″N", "0.0000"],
])("%d to %i decimals of a second is %s", (angle, decimals, marked, packed) => {
  expect(formatDms(angle, "latitude", decimals)).toBe(marked);
  expect(formatPacked(angle, decimals)).toBe(packed);
});
