import { expect, it } from "vitest";
import { createMachine } from "xstate";
import { MACHINES } from "#machines/registry.ts";
import { arrowsIn, detailsOf } from "#src/features/dev-machines/chart-arrows.ts";
import { layOutChart, type StateBox } from "#src/features/dev-machines/chart-layout.ts";

it("draws a transition between depths from the ancestors, naming its real ends", () => {
  const { root } = createMachine({
    initial: "off",
    on: { cut: ".off" },
    states: {
      off: { on: { boost: { guard: "hasPower", target: "on.high" }, tap: { actions: "click" } } },
      on: { initial: "low", states: { low: { on: { up: "high" } }, high: { after: { 50: "#(machine).off" } } } },
    },
  });
  expect(arrowsIn(root)).toEqual([
    { from: "(initial)", to: "off", labels: [] },
    { from: "(any)", to: "off", labels: ["cut"] },
    { from: "off", to: "on", labels: ["boost [hasPower] → high"] },
    { from: "on", to: "off", labels: ["high: after 50"] },
  ]);
  expect(arrowsIn(root.states.on)).toContainEqual({ from: "low", to: "high", labels: ["up"] });
  expect(detailsOf(root.states.off)).toEqual(["↻ tap"]);
});

const overlap = (a: StateBox, b: StateBox) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function faultsOf(box: StateBox): string[] {
  return box.children.flatMap((child) => {
    const isInside = child.x >= 0 && child.y >= 0 && child.x + child.width <= box.width;
    const fits = isInside && child.y + child.height <= box.height;
    const isClear = box.children.every((other) => other === child || !overlap(child, other));
    return [...(fits && isClear ? [] : [child.name]), ...faultsOf(child)];
  });
}

it.each(MACHINES.map(({ machine }) => machine))(
  "keeps each state of $id in its parent and off its siblings",
  (machine) => {
    const chart = layOutChart(machine.root);
    expect(chart.children.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(machine.states)));
    expect(faultsOf(chart)).toEqual([]);
  },
);
