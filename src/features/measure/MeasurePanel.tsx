import { Button, Flex, Stack, Text } from "@chakra-ui/react";
import { Eraser, Undo2, X } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { measure, surfacesOf } from "#core/survey/measure.ts";
import { type SurfaceName, SURFACES } from "#core/survey/measure-reduction.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { measuring, useMarks, useReduction } from "#src/state/measuring.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Figures } from "./Figures.tsx";
import { Picked } from "./Picked.tsx";
import { ScaleFactors } from "./ScaleFactors.tsx";
import { TypedMark } from "./TypedMark.tsx";

function SurfaceChoice({ chosen, offered }: { chosen: SurfaceName; offered: SurfaceName[] }) {
  const { t } = useTranslation();
  return (
    <Flex role="group" aria-label={t("measure.on")} gap="0.5" p="0.5" borderWidth="1px" rounded="md">
      {SURFACES.map((surface) => (
        <Button
          key={surface}
          flex="1"
          aria-pressed={surface === chosen}
          disabled={!offered.includes(surface)}
          variant={surface === chosen ? "subtle" : "ghost"}
          colorPalette={surface === chosen ? "accent" : "gray"}
          onClick={() => measuring.send({ type: "reduce", reduction: { surface } })}
        >
          {t(`measure.surface.${surface}`)}
        </Button>
      ))}
    </Flex>
  );
}

/** It takes the inspector's place while the tool is out. */
export function MeasurePanel() {
  const { t } = useTranslation();
  const [marks, reduction] = [useMarks(), useReduction()];
  const { ruler } = useSheet();
  const { system, geographic } = ruler;
  const figures = useMemo(() => measure(marks, system, geographic, reduction), [marks, system, geographic, reduction]);
  const offered = surfacesOf(system, geographic);
  const surface = offered.find((each) => each === reduction.surface) ?? offered[0]!;
  const unit = t(`units.symbol.${system?.unit ?? (geographic ? "metre" : "unknown")}`);
  const name = system ? systemTitle(system) : geographic ? "WGS 84" : t("layers.notPlaced");
  const lacking = geographic ? "geographic" : !system ? "unplaced" : system.kind === "local" && "local";
  const none = marks.length === 0 ? t("measure.noMarks") : null;
  const send = (type: "undo" | "clear" | "putAway") => () => measuring.send({ type });
  const actions = (
    <Flex>
      <ToolButton icon={Undo2} label={t("measure.undo")} disabledReason={none} onClick={send("undo")} />
      <ToolButton icon={Eraser} label={t("measure.clear")} disabledReason={none} onClick={send("clear")} />
      <ToolButton icon={X} label={t("measure.close")} onClick={send("putAway")} />
    </Flex>
  );
  return (
    <Panel title={t("measure.title")} actions={actions}>
      <Stack px="4" py="3" gap="2" borderBottomWidth="1px" borderColor="border.muted">
        <SurfaceChoice chosen={surface} offered={offered} />
        {marks.length < 2 && <Text>{marks.length === 0 ? t("measure.first") : t("measure.next")}</Text>}
        {!figures && <Message tone="warning">{t("inspector.outside")}</Message>}
        {figures && marks.length > 1 && <Figures marks={marks} figures={figures} unit={unit} />}
        <Stack textStyle="caption" gap="1">
          <Message tone="info">{t(`measure.figures.${surface}`, { name })}</Message>
          {lacking && <Message tone="info">{t(`measure.lacking.${lacking}`)}</Message>}
          {surface === "ground" && figures?.factors?.heights === "none" && (
            <Message tone="warning">{t("measure.noGround")}</Message>
          )}
          {figures?.mixedHeights && <Message tone="warning">{t("measure.mixedHeights")}</Message>}
          {marks.some(({ snappedTo }) => snappedTo === null) && <Message tone="warning">{t("measure.free")}</Message>}
          {marks.some(({ snappedTo }, i) => snappedTo !== null && figures?.converted[i]) && (
            <Message tone="warning">{t("measure.converted")}</Message>
          )}
        </Stack>
        <TypedMark />
      </Stack>
      <Picked marks={marks} ruler={ruler} unit={unit} />
      {figures?.factors && <ScaleFactors factors={figures.factors} unit={unit} />}
    </Panel>
  );
}
