import { Text } from "@chakra-ui/react";
import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatDms } from "#core/geodesy/angles.ts";
import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import { hasHeightModel, isOutsideControl } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Position } from "#core/geodesy/transform.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { useProject } from "#src/state/project.ts";
import { FeatureFields } from "#src/ui/cells/FeatureFields.tsx";
import { AXES, axisTitle, heightTitle, rulerOfSystem, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { copyText } from "#src/ui/copy.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { pointColumns } from "#src/ui/point-columns.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useTransform } from "#src/ui/use-transform.ts";
import { Observed } from "./Observed.tsx";

/** 0.3 mm on the ground. */
const SECOND_DECIMALS = 5;

const ON_ELLIPSOID = asEllipsoidal(WGS84);

interface CoordinatesProps {
  title: string;
  rows: [string, string][];
  /** Shown in place of the rows. */
  fields?: ReactNode;
  children?: ReactNode;
}

function Coordinates({ title, rows, fields, children }: CoordinatesProps) {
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
      {fields ?? <Facts rows={rows.map(([label, digits]) => [label, digits || "—"])} />}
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

/** The position in another system, with what limits the conversion. A height is shown only where it is converted. */
function Converted({ position, from, to }: { position: Position; from: CoordinateSystem; to: CoordinateSystem }) {
  const { t } = useTranslation();
  const transform = useTransform(from, to);
  if (!transform || transform.identity) return null;
  const ruler = rulerOfSystem(to);
  const converted = transform.point(position);
  const hasHeight = transform.changesHeights && position.height !== null;
  const rows = AXES.slice(0, hasHeight ? 3 : 2).map((axis): [string, string] => [
    axisTitle(t, ruler, axis),
    showCoordinate(ruler, axis, converted?.[axis] ?? null),
  ]);
  return (
    <Coordinates title={systemTitle(to)} rows={rows}>
      {converted && ruler.geographic && <Dms position={converted} />}
      {!converted && <Message tone="warning">{t("inspector.outside")}</Message>}
      {hasHeight && converted && (
        <Text textStyle="caption" color="fg.muted" textAlign="end">
          {converted.height === null ? t("calibrate.pointOutsideGeoid") : heightTitle(t, to)}
        </Text>
      )}
      {(isOutsideControl(from, position) || (converted && isOutsideControl(to, converted))) && (
        <Message tone="warning">{t("calibrate.pointOutside")}</Message>
      )}
      <Text as="div" textStyle="caption">
        <Notes notes={transform.remarks.filter(({ code }) => hasHeight || !code.startsWith("height"))} />
      </Text>
    </Coordinates>
  );
}

interface Props {
  layer: Layer;
  table: FeatureTable;
  row: number;
  position: Position;
}

/** In the layer's system, the project's and WGS 84. */
export function PointPosition({ position, ...subject }: Props) {
  const { t } = useTranslation();
  const { layer, table, row } = subject;
  const projectSystem = useProject().data?.system;
  const system = layer.version.placement?.system;
  const { coordinates } = pointColumns(t, layer.version, table);
  return (
    <>
      <Coordinates
        title={system ? systemTitle(system) : t("layers.notPlaced")}
        rows={coordinates.map(({ title, text }) => [title, text(row)])}
        fields={<FeatureFields {...subject} part="position" />}
      >
        {layer.version.coordinates === "geographic" && <Dms position={position} />}
        {system && position.height !== null && (
          <Text textStyle="caption" color="fg.muted" textAlign="end">
            {heightTitle(t, system)}
          </Text>
        )}
      </Coordinates>
      <Observed layer={layer} id={table.ids[row]!} />
      {system && projectSystem && !sameCoordinates(projectSystem, WGS84) && (
        <Converted position={position} from={system} to={projectSystem} />
      )}
      {system && <Converted position={position} from={system} to={hasHeightModel(system) ? ON_ELLIPSOID : WGS84} />}
    </>
  );
}
