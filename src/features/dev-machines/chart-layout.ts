import { graphlib, layout } from "@dagrejs/dagre";
import type { AnyStateNode } from "xstate";
import { ANY, arrowsIn, detailsOf, INITIAL } from "./chart-arrows.ts";

/** In pixels. The chart's font is monospaced, so text is measured without a DOM. */
export const CHART = { fontSize: 12, character: 7.3, line: 16, padding: 8, dot: 10 };

export interface Point {
  x: number;
  y: number;
}

/** Placed by its top left corner within its parent, as are its children and edges within it. */
export interface StateBox extends Point {
  kind: AnyStateNode["type"] | "initial" | "any";
  path: string[];
  name: string;
  details: string[];
  width: number;
  height: number;
  children: StateBox[];
  edges: Edge[];
}

export interface Edge {
  points: Point[];
  labels: string[];
  /** The middle of the labels. */
  at: Point;
}

export function sizeOfText(lines: string[]): { width: number; height: number } {
  const longest = Math.max(0, ...lines.map((line) => line.length));
  return { width: longest * CHART.character, height: lines.length * CHART.line };
}

function markerBox(name: string): StateBox {
  const [kind, size] = name === INITIAL ? (["initial", CHART.dot] as const) : (["any", 2 * CHART.dot] as const);
  return { kind, path: [], name, details: [], x: 0, y: 0, width: size, height: size, children: [], edges: [] };
}

/** Lays out the innermost states first, and then treats each as one box among its siblings. */
export function layOutChart(state: AnyStateNode): StateBox {
  const details = detailsOf(state);
  const heading = sizeOfText([state.key, ...details]);
  const arrows = arrowsIn(state);
  const markers = [INITIAL, ANY].filter((name) => arrows.some(({ from, to }) => from === name || to === name));
  const boxes = [...markers.map(markerBox), ...Object.values(state.states).map(layOutChart)];

  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "TB", nodesep: 20, edgesep: 14, ranksep: 28, marginx: 12, marginy: 8 });
  for (const { name, width, height } of boxes) graph.setNode(name, { width, height });
  for (const { from, to, labels } of arrows) graph.setEdge(from, to, { ...sizeOfText(labels), labelpos: "c" });
  if (boxes.length > 0) layout(graph);
  const { width = 0, height = 0 } = graph.graph();

  const top = heading.height + CHART.padding;
  const boxWidth = Math.max(heading.width + 2 * CHART.padding, width);
  const inside = ({ x, y }: Point): Point => ({ x: x + (boxWidth - width) / 2, y: y + top });
  return {
    kind: state.type,
    path: state.path,
    name: state.key,
    details,
    x: 0,
    y: 0,
    width: boxWidth,
    height: top + height + CHART.padding / 2,
    children: boxes.map((box) => {
      const { x, y } = inside(graph.node(box.name));
      return { ...box, x: x - box.width / 2, y: y - box.height / 2 };
    }),
    edges: arrows.map(({ from, to, labels }) => {
      const { points, x = 0, y = 0 } = graph.edge(from, to);
      return { points: points.map(inside), labels, at: inside({ x, y }) };
    }),
  };
}

/** An SVG path through the points, with its corners rounded. */
export function curveThrough(points: Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x},${y}`;
      return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
    })
    .join("");
}
