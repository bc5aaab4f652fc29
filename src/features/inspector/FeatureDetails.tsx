import { ScanSearch } from "lucide-react";
import { lazy, type ReactNode, Suspense, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { FeatureFields } from "#src/ui/cells/FeatureFields.tsx";
import { Facts, Panel, Section } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { LayerLink } from "./LayerLink.tsx";
import { PointPosition } from "./PointPosition.tsx";
import { ShapeFacts } from "./ShapeFacts.tsx";

const Description = lazy(() => import("./Description.tsx"));

const MARKUP = /<[a-z][^<>]*>/i;

interface Props {
  layer: Layer;
  table: FeatureTable;
  row: number;
  close: ReactNode;
}

export function FeatureDetails({ close, ...subject }: Props) {
  const { t } = useTranslation();
  const { layer, table, row } = subject;
  const feature = useMemo(() => featureAt(table, row), [table, row]);
  const { id, shape, name, look, vertices, attributes } = feature;
  const kind = shape === "point" ? t("inspector.point") : t(`projectMap.shape.${shape}`);
  const formatted = Object.entries(attributes).find(([key, text]) => /^description$/i.test(key) && MARKUP.test(text));
  const facts: [string, ReactNode][] = [[t("points.layer"), <LayerLink key="layer" layer={layer} />]];
  if (look?.group) facts.push([t("projectMap.column.group"), look.group]);
  const actions = (
    <>
      <ToolButton icon={ScanSearch} label={t("inspector.zoom")} onClick={() => zoomTo(layer, "selection")} />
      {close}
    </>
  );
  return (
    <Panel title={name || (shape === "point" ? t("inspector.unnamed") : kind)} actions={actions}>
      <Section title={kind}>
        <FeatureFields {...subject} part="identity" />
        <Facts rows={facts} />
      </Section>
      {formatted && (
        <Section title={t("projectMap.description")}>
          <Suspense>
            <Description html={formatted[1]} />
          </Suspense>
        </Section>
      )}
      {vertices.length === 1 || shape === "text" ? (
        <PointPosition {...subject} position={vertices[0]!} />
      ) : (
        <ShapeFacts key={id} layer={layer} feature={feature} />
      )}
      {table.attributes.length > 0 && (
        <Section title={t("inspector.attributes")}>
          <FeatureFields {...subject} part="attributes" />
        </Section>
      )}
    </Panel>
  );
}
