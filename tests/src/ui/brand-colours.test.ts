import { expect, it } from "vitest";
import { accentOn } from "#src/ui/brand-colours.ts";
import { groundOf } from "#src/ui/theme.ts";

/** WCAG 2.2's formula, written out apart from the code under test. */
function ratio(...pair: [string, string]) {
  const [dark, light] = pair
    .map((hex) => [...Buffer.from(hex.slice(1), "hex")].map((byte) => byte / 255))
    .map((rgb) => rgb.map((c) => (c > 0.04045 ? Math.pow((c + 0.055) / 1.055, 2.4) : c / 12.92)))
    .map(([r, g, b]) => r * 0.2126 + g * 0.7152 + b * 0.0722)
    .sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

const LEVELS = ["00", "22", "44", "66", "77", "88", "aa", "cc", "ff"];
const COLOURS = LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => `#${r}${g}${b}`)));

it("measures as WCAG does", () => {
  // #767676 is the lightest grey that passes on white.
  expect([ratio("#000000", "#ffffff"), ratio("#767676", "#ffffff") > 4.5, ratio("#777777", "#ffffff") > 4.5]).toEqual([
    21,
    true,
    false,
  ]);
});

it.each(["_light", "_dark"] as const)("meets AA for any colour in %s", (mode) => {
  const ground = groundOf(mode);
  const failing = COLOURS.filter((colour) => {
    const { solid, contrast, fg, subtle, muted, emphasized, focusRing } = accentOn(ground, colour);
    const tints = [subtle, muted, emphasized];
    const texts = [
      ratio(contrast, solid),
      ...[...ground.backgrounds, ...tints].map((under) => ratio(fg, under)),
      ...tints.map((under) => ratio(ground.text, under)),
    ];
    return !(Math.min(...texts) >= 4.5 && Math.min(ratio(solid, ground.panel), ratio(focusRing, ground.panel)) >= 3);
  });
  expect(failing).toEqual([]);
});

it("leaves a colour as it is where it will do", () => {
  expect(accentOn(groundOf("_light"), "#0b5d3b")).toMatchObject({
    solid: "#0b5d3b",
    contrast: "#ffffff",
    fg: "#0b5d3b",
  });
  expect(accentOn(groundOf("_dark"), "#f5c400")).toMatchObject({ solid: "#f5c400", contrast: "#000000" });
});
