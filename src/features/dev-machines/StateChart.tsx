import { Box, chakra } from "@chakra-ui/react";
import { useEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { AnyStateMachine } from "xstate";
import { CHART, curveThrough, type Edge, layOutChart, sizeOfText, type StateBox } from "./chart-layout.ts";

const STYLES = {
  fontFamily: "mono",
  "& text": { fill: "fg", fontSize: `${CHART.fontSize}px` },
  "& .detail, & .label text": { fill: "fg.muted" },
  "& .state": { fill: "bg.panel", stroke: "border.emphasized" },
  "& [data-lit=parent] > .state": { stroke: "blue.solid" },
  "& [data-lit=leaf] > .state": { fill: "blue.solid", stroke: "blue.solid" },
  "& [data-lit=leaf] > text": { fill: "blue.contrast" },
  "& .edge": { fill: "none", stroke: "fg.subtle" },
  "& .label rect": { fill: "bg.panel", opacity: 0.85 },
  "& .ink": { fill: "fg.subtle" },
};

interface StateChartProps {
  machine: AnyStateMachine;
  /** The dotted paths of the innermost active states. */
  active: string[];
  fit: boolean;
}

export function StateChart({ machine, active, fit }: StateChartProps) {
  const { t } = useTranslation();
  const root = useMemo(() => layOutChart(machine.root), [machine]);
  const frame = useRef<HTMLDivElement>(null);
  const activeText = active.join(", ");
  useEffect(() => {
    if (fit || !activeText) return;
    frame.current?.querySelector("[data-lit=leaf]")?.scrollIntoView({ block: "center", inline: "center" });
  }, [activeText, fit]);

  const [width, height] = [root.width + 2, root.height + 2];
  return (
    <Box ref={frame} flex="1" minH="0" display="flex" overflow="auto" p="3" bg="bg.subtle" tabIndex={0} dir="ltr">
      <chakra.svg
        role="img"
        aria-label={t("devMachines.chartOf", { machine: machine.id, state: activeText })}
        viewBox={`-1 -1 ${width} ${height}`}
        style={{ width, height, ...(fit && { maxWidth: "100%", maxHeight: "100%" }) }}
        flex="none"
        m="auto"
        css={STYLES}
      >
        <marker id="arrowhead" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto">
          <path className="ink" d="M0,0.5L8,4L0,7.5z" />
        </marker>
        <State box={root} active={active} />
      </chakra.svg>
    </Box>
  );
}

function State({ box, active }: { box: StateBox; active: string[] }) {
  const { x, y, width, height } = box;
  if (box.kind === "initial") return <circle className="ink" cx={x + width / 2} cy={y + height / 2} r={width / 2} />;
  if (box.kind === "any") {
    return (
      <g transform={`translate(${x + width / 2} ${y + height / 2})`}>
        <circle className="state" r={width / 2} />
        <text textAnchor="middle" dominantBaseline="central">
          ∗
        </text>
      </g>
    );
  }

  const path = box.path.join(".");
  const lit = active.includes(path)
    ? "leaf"
    : active.some((leaf) => leaf.startsWith(`${path}.`))
      ? "parent"
      : undefined;
  return (
    <g transform={`translate(${x} ${y})`} data-state={path} data-lit={lit}>
      <rect
        className="state"
        width={width}
        height={height}
        rx="6"
        strokeWidth={box.kind === "final" ? 3 : 1.25}
        strokeDasharray={box.kind === "parallel" ? "5 3" : undefined}
      />
      <text x={CHART.padding} y={CHART.line + 2} fontWeight="600">
        {box.name}
      </text>
      {box.details.map((detail, index) => (
        <text key={detail} className="detail" x={CHART.padding} y={(index + 2) * CHART.line + 2}>
          {detail}
        </text>
      ))}
      {box.edges.map((edge, index) => (
        <path key={index} className="edge" d={curveThrough(edge.points)} markerEnd="url(#arrowhead)" />
      ))}
      {box.edges.map((edge, index) => (
        <EdgeLabels key={index} edge={edge} />
      ))}
      {box.children.map((child) => (
        <State key={child.name} box={child} active={active} />
      ))}
    </g>
  );
}

function EdgeLabels({ edge: { at, labels } }: { edge: Edge }) {
  const { width, height } = sizeOfText(labels);
  return (
    <g className="label" transform={`translate(${at.x} ${at.y - height / 2})`}>
      <rect x={-width / 2} width={width} height={height} />
      {labels.map((label, index) => (
        <text key={label} y={index * CHART.line + CHART.fontSize} textAnchor="middle">
          {label}
        </text>
      ))}
    </g>
  );
}
