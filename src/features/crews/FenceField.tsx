import { Field, Flex, Textarea } from "@chakra-ui/react";
import { Pentagon, Undo2 } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { tracing, useTraced, useTracing } from "#src/state/scene.ts";
import { stopTracing, trace } from "#src/state/terrain-drawer.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { fenceText, readFence } from "./typed.ts";
import { useSelectedFeature } from "./use-target.ts";

interface Props {
  isOptional: boolean;
  text: string;
  error?: string;
  onChange: (text: string) => void;
}

/** The text is the fence. Clicks on the map, or a selected area, write it. */
export function FenceField({ isOptional, text, error, onChange }: Props) {
  const { t } = useTranslation();
  const [isTracing, marks, feature] = [useTracing(), useTraced(), useSelectedFeature()];
  const isOnEarth = useSheet().frame.kind === "earth";
  const write = useEffectEvent(
    () => isTracing && onChange(fenceText(marks.map(({ at: [east, north] }) => [wrapDegrees(east), north]))),
  );
  useEffect(() => void write(), [marks]);
  useEffect(() => stopTracing, []);

  const isTyped = useRef(false);
  /** A fence with its latitudes and longitudes swapped is as sound as any, so its author is shown where it lies. */
  function showTyped() {
    const { fence, badLine } = readFence(text);
    if (isTyped.current && isOnEarth && !badLine && fence.length > 2)
      workspaceCamera.fit(boundsOf({ east: fence.map(([east]) => east), north: fence.map(([, north]) => north) })!, 19);
    isTyped.current = false;
  }

  return (
    <Field.Root invalid={Boolean(error)} gap="1">
      <Field.Label textStyle="caption" color="fg.muted">
        {t(isOptional ? "crews.fence.optional" : "crews.fence.label")}
      </Field.Label>
      <Flex gap="2" wrap="wrap" mb="1">
        <QuietButton
          aria-pressed={isTracing}
          disabled={!isOnEarth}
          {...(isTracing && { bg: "accent.subtle" })}
          onClick={() => (isTracing ? stopTracing() : trace("fence"))}
        >
          <Pentagon /> {t(isTracing ? "crews.fence.finish" : "crews.fence.draw")}
        </QuietButton>
        {isTracing && (
          <ToolButton icon={Undo2} label={t("common.undo")} onClick={() => tracing.send({ type: "undo" })} />
        )}
        {!isTracing && feature && feature.vertices.length > 2 && (
          <QuietButton
            onClick={() =>
              onChange(fenceText(feature.vertices.map(({ longitude, latitude }) => [longitude, latitude])))
            }
          >
            {t("crews.fence.selected")}
          </QuietButton>
        )}
      </Flex>
      <Textarea
        rows={4}
        dir="ltr"
        size="sm"
        fontSize="12px"
        fontVariantNumeric="tabular-nums"
        spellCheck={false}
        readOnly={isTracing}
        value={text}
        onChange={({ target }) => {
          isTyped.current = true;
          onChange(target.value);
        }}
        onBlur={showTyped}
      />
      {error ? (
        <Field.ErrorText textStyle="caption">{error}</Field.ErrorText>
      ) : (
        <Field.HelperText textStyle="caption">
          {t(isTracing ? "crews.fence.clickHelp" : "crews.fence.help")}
        </Field.HelperText>
      )}
    </Field.Root>
  );
}
