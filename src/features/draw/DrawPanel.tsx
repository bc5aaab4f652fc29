import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { Magnet, X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { LIMITS } from "#core/contract/limits.ts";
import { clearSelection } from "#src/state/selection.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loading } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { MoveControls, ReshapeControls, SplitControls } from "./ChangeControls.tsx";
import { unlock, useDraft } from "./draft.ts";
import { OutlineControls, SpotControls } from "./DrawControls.tsx";
import { OutOfSight } from "./OutOfSight.tsx";
import { Readout, Remarks } from "./Readout.tsx";
import { TargetLayer } from "./TargetLayer.tsx";
import { drawsNew, tellTool, type ToolName } from "./tools.ts";
import { type Bench, type Readiness, useBench } from "./use-bench.ts";
import { useProgress } from "./use-progress.ts";
import { useToolFeed, useToolKeys } from "./use-tool-feed.ts";

function Controls({ tool, bench }: { tool: ToolName; bench: Bench }) {
  if (tool === "line" || tool === "area") return <OutlineControls tool={tool} bench={bench} />;
  const Own = { spot: SpotControls, move: MoveControls, reshape: ReshapeControls, split: SplitControls }[tool];
  return <Own bench={bench} />;
}

/** What is selected, or what keeps the tool from working on it. */
function Subject({ tool, readiness: { layer, bench, hindrance, locked } }: { tool: ToolName; readiness: Readiness }) {
  const { t } = useTranslation();
  if (!layer || hindrance === "nothingSelected") return <Text>{t(`draw.choose.${tool}`)}</Text>;
  if (hindrance)
    return <Message tone="warning">{t(`draw.hindrance.${hindrance}`, { most: LIMITS.changesPerEdit })}</Message>;
  if (locked) {
    return (
      <Message tone="warning" boxed>
        <Text mb="2">{t("draw.locked", { name: layer.name })}</Text>
        <Button onClick={() => unlock(layer.id)}>{t("draw.unlock")}</Button>
      </Message>
    );
  }
  return (
    <Flex align="center" justify="space-between" gap="2">
      <Text color="fg.muted" overflowWrap="anywhere">
        {t("draw.selected", { count: bench?.rows.length ?? 0, name: layer.name })}
      </Text>
      <QuietButton onClick={clearSelection}>{t("draw.deselect")}</QuietButton>
    </Flex>
  );
}

function Basis({ bench: { space } }: { bench: Bench }) {
  const { t } = useTranslation();
  const name = space.system ? systemTitle(space.system) : t("layers.notPlaced");
  return <Message tone="info">{space.geographic ? t("draw.geodesic", { name }) : t("draw.grid", { name })}</Message>;
}

/** It takes the inspector's place while a tool is out. */
export default function DrawPanel({ tool }: { tool: ToolName }) {
  const { t } = useTranslation();
  const readiness = useBench(tool);
  const { layer, bench, hindrance, locked, failure } = readiness;
  const { vertices } = useProgress(tool);
  const snapping = useDraft((draft) => draft.snapping);
  useToolFeed(tool, bench);
  useToolKeys(tool, bench);

  const actions = (
    <Flex>
      <ToolButton
        icon={Magnet}
        label={t("draw.snapping")}
        pressed={snapping}
        onClick={() => useDraft.setState({ snapping: !snapping })}
      />
      <ToolButton icon={X} label={t("draw.putAway")} onClick={() => tellTool("putAway")} />
    </Flex>
  );
  return (
    <Panel title={t(`draw.tool.${tool}`)} actions={actions}>
      <Stack px="4" py="3" gap="3">
        {drawsNew(tool) ? (
          <TargetLayer layer={layer} fixed={vertices.length > 0} />
        ) : (
          <Subject tool={tool} readiness={readiness} />
        )}
        {failure && <Message tone="error">{failure}</Message>}
        {layer && !bench && !hindrance && !locked && !failure && <Loading />}
        {bench && (
          <>
            <OutOfSight key={bench.layer.id} tool={tool} bench={bench} />
            <Controls tool={tool} bench={bench} />
            <Remarks bench={bench} />
            <Readout tool={tool} bench={bench} />
            <Stack textStyle="caption">
              <Basis bench={bench} />
            </Stack>
          </>
        )}
      </Stack>
    </Panel>
  );
}
