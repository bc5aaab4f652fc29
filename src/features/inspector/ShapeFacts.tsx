import { Box, Table, Text } from "@chakra-ui/react";
import { Copy } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { arcThrough } from "#core/survey/arcs.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { areaOf, lengthOf } from "#core/survey/drawing/figures.ts";
import { cornersOf } from "#core/survey/drawing/paths.ts";
import { COMPUTED, EXACT, type Feature, type Vertex } from "#core/survey/features.ts";
import { AXES, axisTitle, placesOf, type Ruler, rulerOfLayer, systemTitle } from "#src/ui/coordinates.ts";
import { copyText } from "#src/ui/copy.ts";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

const VERTICES_AT_A_TIME = 100;

/** Horizontal lengths and areas, with the unit and the surface that they are on. */
export function Sizes({
  ruler,
  sizes,
}: {
  ruler: Ruler;
  sizes: Partial<Record<"length" | "perimeter" | "radius" | "area", number>>;
}) {
  const { t } = useTranslation();
  const unit = ruler.system ? t(`units.symbol.${ruler.system.unit}`) : ruler.geographic && t("units.symbol.metre");
  const rows = Object.entries(sizes).flatMap(([name, size]): [string, string][] => {
    const title = t(`projectMap.size.${name}`);
    return size === undefined
      ? []
      : [[unit ? `${title}, ${unit}${name === "area" ? "²" : ""}` : title, size.toFixed(3)]];
  });
  return (
    <Section title={ruler.geographic ? t("projectMap.onEllipsoid") : t("projectMap.onGrid")}>
      <Facts rows={rows} />
    </Section>
  );
}

function digitsOf(ruler: Ruler, vertex: Vertex): string[] {
  return AXES.map((axis, i) => {
    const [written, places] = [vertex.decimals?.[i] ?? COMPUTED, placesOf(ruler, axis)];
    return writtenDigits(vertex[axis] ?? NaN, written >= EXACT ? COMPUTED : Math.max(written, places), places);
  });
}

const MARKS = { continue: "", newPart: " ▸", newHole: " ○", arcMiddle: " ⌒" };

/** The sizes and vertices of a line, an area or a multipoint. */
export function ShapeFacts({ layer: { version }, feature: { shape, vertices } }: { layer: Layer; feature: Feature }) {
  const { t } = useTranslation();
  const [listed, setListed] = useState(VERTICES_AT_A_TIME);
  const ruler = useMemo(() => rulerOfLayer(version), [version]);
  const sizes = useMemo(() => {
    if (shape === "point") return null;
    if (shape === "area") return { area: areaOf(ruler, vertices), perimeter: lengthOf(ruler, vertices) };
    const isArc = shape === "arc" && !ruler.geographic && vertices.length >= 3;
    const radius = isArc ? arcThrough(vertices[0]!, vertices[1]!, vertices[2]!)?.radius : undefined;
    return { length: lengthOf(ruler, vertices), radius };
  }, [ruler, shape, vertices]);
  const corners = useMemo(() => cornersOf({ shape, vertices }), [shape, vertices]);
  const axes = vertices.some(({ height }) => height !== null) ? AXES : AXES.slice(0, 2);
  const copy = () =>
    copyText(corners.map((vertex) => digitsOf(ruler, vertex).slice(0, axes.length).join("\t")).join("\n"));
  const cell = { px: "1", py: "0.5", textAlign: "end", bg: "transparent", textStyle: "caption" } as const;

  return (
    <>
      {sizes && <Sizes ruler={ruler} sizes={sizes} />}
      <Section
        title={t("projectMap.vertices", { total: corners.length })}
        action={<ToolButton size="2xs" my="-1" icon={Copy} label={t("inspector.copy")} onClick={copy} />}
      >
        <Text textStyle="caption" color="fg.muted">
          {ruler.system ? systemTitle(ruler.system) : t("layers.notPlaced")}
        </Text>
        <Box maxH="60" overflow="auto" tabIndex={0}>
          <Table.Root size="sm" fontVariantNumeric="tabular-nums" whiteSpace="nowrap">
            <Table.Header>
              <Table.Row bg="transparent">
                {["#", ...axes.map((axis) => axisTitle(t, ruler, axis))].map((title, at) => (
                  <Table.ColumnHeader key={title} {...cell} color="fg.muted" textAlign={at === 0 ? "start" : "end"}>
                    {title}
                  </Table.ColumnHeader>
                ))}
              </Table.Row>
            </Table.Header>
            <Table.Body>
              {corners.slice(0, listed).map((vertex, i) => {
                const join = i === 0 ? "continue" : (vertex.join ?? "continue");
                return (
                  <Table.Row
                    key={i}
                    bg="transparent"
                    title={join === "continue" ? undefined : t(`projectMap.join.${join}`)}
                  >
                    {[`${i + 1}${MARKS[join]}`, ...digitsOf(ruler, vertex).slice(0, axes.length)].map((text, at) => (
                      <Table.Cell key={at} {...cell} {...(at === 0 && { color: "fg.muted", textAlign: "start" })}>
                        {text || "—"}
                      </Table.Cell>
                    ))}
                  </Table.Row>
                );
              })}
            </Table.Body>
          </Table.Root>
        </Box>
        {corners.length > listed && (
          <QuietButton onClick={() => setListed(listed + VERTICES_AT_A_TIME)}>
            {t("projectMap.moreVertices")}
          </QuietButton>
        )}
      </Section>
    </>
  );
}
