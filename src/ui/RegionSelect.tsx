import { Box } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { chooseRegion, useRegions } from "#src/state/region.ts";
import { SelectField } from "./fields.tsx";

/** Nothing, where there is one region. */
export function RegionSelect() {
  const { t } = useTranslation();
  const { options, current } = useRegions();
  if (options.length === 0) return null;
  return (
    <Box w="full">
      <SelectField label={t("account.region.label")} value={current} options={options} onChange={chooseRegion} />
    </Box>
  );
}
