import { Box } from "@chakra-ui/react";
import { SatelliteDish } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { ReviewSettings } from "#core/contract/schemas/review.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useOnMap } from "#src/state/map-review.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { useReviewSettings } from "#src/state/review.ts";
import { useVerdict } from "#src/state/verdict.ts";
import { Select } from "#src/ui/fields.tsx";
import { Empty, Loaded, Loading } from "#src/ui/states.tsx";
import { StaleLines } from "./StaleLines.tsx";

export interface Reviewed {
  layer: Layer;
  verdict: Verdict;
  settings: ReviewSettings;
}

interface Props {
  children: (reviewed: Reviewed) => ReactNode;
}

function OfLayer({ layer, children }: Props & { layer: Layer }) {
  const [table, review] = [useFeatureTable(layer.version), useReviewSettings()];
  const verdict = useVerdict(layer.version, table.data);
  useOnMap("verdict", verdict && verdict.counts.points > 0 ? verdict : null);
  if (verdict) return children({ layer, verdict, settings: review.data! });
  return <Loaded query={table}>{() => <Loaded query={review}>{() => <Loading />}</Loaded>}</Loaded>;
}

/** The choice of a layer, over what a tab makes of its verdict. */
export function WithVerdict({ children }: Props) {
  const { t } = useTranslation();
  const active = useActiveLayer();
  return (
    <Loaded query={useLayers()}>
      {(layers) =>
        active ? (
          <>
            <Box px="4" pt="3">
              <Select
                aria-label={t("rtk.layer")}
                value={active.id}
                options={layers.map(({ id, name }) => [id, name])}
                onChange={(id) => zoomTo(layers.find((layer) => layer.id === id)!)}
              />
            </Box>
            <StaleLines layer={active} />
            <OfLayer key={active.id} layer={active}>
              {children}
            </OfLayer>
          </>
        ) : (
          <Empty icon={SatelliteDish} title={t("rtk.empty")} text={t("rtk.emptyHelp")} />
        )
      }
    </Loaded>
  );
}
