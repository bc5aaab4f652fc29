import { Box, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { POINT_BUDGETS, useIsTouch, usePreferences } from "#src/state/preferences.ts";
import { useLayers } from "#src/state/project.ts";
import { CheckField, SelectField } from "#src/ui/fields.tsx";
import { LayerBranch, topFirst } from "#src/ui/LayerTree.tsx";
import { Section } from "#src/ui/Panel.tsx";

export function LayersTab() {
  const { t } = useTranslation();
  const [layers, { pointBudget, eyeDome }] = [useLayers().data!, usePreferences()];
  const isTouch = useIsTouch();
  return (
    <>
      <Box as="ul" py="2" borderBottomWidth="1px" borderColor="border.muted" aria-label={t("layers.title")}>
        {topFirst(layers).map((layer) => (
          <LayerBranch key={layer.id} layer={layer} remark={!layer.version.placement && t("layers.notPlaced")} />
        ))}
      </Box>
      {layers.some(({ kind }) => kind === "cloud") && (
        <Section title={t("terrain.clouds")}>
          <SelectField
            label={t("terrain.budget")}
            value={String(pointBudget)}
            options={POINT_BUDGETS.map((number) => [String(number), t("rtk.number", { number })])}
            onChange={(budget) => usePreferences.setState({ pointBudget: Number(budget) })}
          />
          <CheckField
            label={t("terrain.eyeDome")}
            checked={eyeDome}
            onChange={(checked) => usePreferences.setState({ eyeDome: checked })}
          />
        </Section>
      )}
      <Text px="4" py="3" textStyle="caption" color="fg.muted">
        {t(isTouch ? "terrain.movingByTouch" : "terrain.moving")}
      </Text>
    </>
  );
}
