import { Text } from "@chakra-ui/react";
import { Copy, ScanSearch } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatDms } from "#core/geodesy/angles.ts";
import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useProject } from "#src/state/project.ts";
import { AXES, axisTitle, heightTitle, rulerOfSystem, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { copyText } from "#src/ui/copy.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts, Panel, Section } from "#src/ui/Panel.tsx";
import { pointColumns } from "#src/ui/point-columns.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useTransform } from "#src/ui/use-transform.ts";
import { LayerLink } from "./LayerLink.tsx";

/** 0.3 mm on the ground. */
const SECOND_DECIMALS = 5;

function Coordinates({ title, rows, children }: { title: string; rows: [string, string][]; children?: ReactNode }) {
  const { t } = useTranslation();
  const copy = (
    <ToolButton
      size="2xs"
      my="-1"
      icon={Copy}
      label={t("inspector.copy")}
      onClick={() =>
        copyText(
          rows
            .map(([, digits]) => digits)
            .join("\t")
            .trim(),
        )
      }
    />
  );
  return (
    <Section title={title} action={copy}>
      <Facts rows={rows.map(([label, digits]) => [label, digits || "—"])} />
      {children}
    </Section>
  );
}

function Dms({ position: { north, east } }: { position: Position }) {
  return (
    <Text textStyle="caption" color="fg.muted" textAlign="end" fontVariantNumeric="tabular-nums" dir="ltr">
      {formatDms(north, "latitude", SECOND_DECIMALS)} {formatDms(east, "longitude", SECOND_DECIMALS)}
    </Text>
  );
}

/** The position in another system, with what limits the conversion. Heights are not converted, so none is shown. */
function Converted({ position, from, to }: { position: Position; from: CoordinateSystem; to: CoordinateSystem }) {
  const { t } = useTranslation();
  const transform = useTransform(from, to);
  if (!transform || transform.identity) return null;
  const ruler = rulerOfSystem(to);
  const converted = transform.point(position);
  const rows = AXES.slice(0, 2).map((axis): [string, string] => [
    axisTitle(t, ruler, axis),
    showCoordinate(ruler, axis, converted?.[axis] ?? null),
  ]);
  return (
    <Coordinates title={systemTitle(to)} rows={rows}>
      {converted && ruler.geographic && <Dms position={converted} />}
      {!converted && <Message tone="warning">{t("inspector.outside")}</Message>}
      <Text as="div" textStyle="caption">
        <Notes notes={transform.remarks.filter(({ code }) => code.startsWith("datum"))} />
      </Text>
    </Coordinates>
  );
}

export function PointDetails({
  layer,
  table,
  row,
  close,
}: {
  layer: Layer;
  table: FeatureTable;
  row: number;
  close: ReactNode;
}) {
  const { t } = useTranslation();
  const projectSystem = useProject().data?.system;
  const system = layer.version.placement?.system;
  const { name, code, coordinates, attributes } = pointColumns(t, layer.version, table);
  const position = featureAt(table, row).vertices[0]!;
  const actions = (
    <>
      <ToolButton icon={ScanSearch} label={t("inspector.zoom")} onClick={() => zoomTo(layer, "selection")} />
      {close}
    </>
  );
  return (
    <Panel title={name.text(row) || t("inspector.unnamed")} actions={actions}>
      <Section title={t("inspector.point")}>
        <Facts
          rows={[
            [code.title, code.text(row) || "—"],
            [t("points.layer"), <LayerLink key="layer" layer={layer} />],
          ]}
        />
      </Section>
      <Coordinates
        title={system ? systemTitle(system) : t("layers.notPlaced")}
        rows={coordinates.map(({ title, text }) => [title, text(row)])}
      >
        {layer.version.coordinates === "geographic" && <Dms position={position} />}
        {system && position.height !== null && (
          <Text textStyle="caption" color="fg.muted" textAlign="end">
            {heightTitle(t, system)}
          </Text>
        )}
      </Coordinates>
      {system && projectSystem && !sameCoordinates(projectSystem, WGS84) && (
        <Converted position={position} from={system} to={projectSystem} />
      )}
      {system && <Converted position={position} from={system} to={WGS84} />}
      {attributes.length > 0 && (
        <Section title={t("inspector.attributes")}>
          <Facts rows={attributes.map(({ title, text }) => [title, text(row) || "—"])} />
        </Section>
      )}
    </Panel>
  );
}
