import { Field, Flex, Textarea } from "@chakra-ui/react";
import { Pentagon, Undo2 } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { tracing, useTraced, useTracing } from "#src/state/scene.ts";
import { stopTracing, trace } from "#src/state/terrain-drawer.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { fenceText } from "./typed.ts";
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
        onChange={({ target }) => onChange(target.value)}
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
