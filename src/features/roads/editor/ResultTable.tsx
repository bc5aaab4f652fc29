import { Box, chakra } from "@chakra-ui/react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { curveTable } from "#core/formats/reports/curve-table.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { angleText } from "#core/survey/road/audit.ts";
import type { Design } from "#core/survey/road/design.ts";
import { poseAlong } from "#core/survey/road/element.ts";
import { mainPointsOf } from "#core/survey/road/main-points.ts";
import { stakeAt } from "#core/survey/road/stake.ts";
import type { Say } from "#core/survey/road/stake-list.ts";
import { useReveal } from "#src/features/roads/placing.ts";
import { type OpenRoad, useSay } from "#src/features/roads/use-road.ts";
import { moveCursor } from "#src/features/roads/view.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";

const PAGE = 200;

function pointTable(design: Design, say: Say): ReturnType<typeof curveTable> {
  const points = mainPointsOf(design);
  const data = points.map(({ name, along }) => {
    const { north, east, elevation, azimuth } = stakeAt(design, along, 0);
    return [
      name,
      design.chainage.textAt(along, { places: 3 }),
      lengthDigits(north),
      lengthDigits(east),
      elevation === null ? "" : lengthDigits(elevation),
      angleText(azimuth),
    ];
  });
  const fields = ["point", "station", "north", "east", "design", "azimuth"].map((key) => say(`heading.${key}`));
  return { fields, data, alongs: points.map(({ along }) => along) };
}

const LOOK = {
  "& th, & td": {
    px: "3",
    h: "28px",
    textAlign: "end",
    whiteSpace: "nowrap",
    borderBottomWidth: "1px",
    borderColor: "border.muted",
  },
  "& tr > :first-of-type:is(th)": { textAlign: "start" },
  "& thead th": {
    position: "sticky",
    top: "0",
    bg: "bg.subtle",
    textStyle: "caption",
    fontWeight: "normal",
    color: "fg.muted",
  },
  "& tbody tr:hover": { bg: "bg.subtle" },
};

/** The main points or the curves. Pointing at a row moves the cursor, and a click brings it into view. */
export function ResultTable({ open: { design, road }, sheet }: { open: OpenRoad; sheet: "points" | "curves" }) {
  const { t } = useTranslation();
  const say = useSay();
  const reveal = useReveal(road.system);
  const unit = t(`units.symbol.${design.unit}`);
  const [shown, setShown] = useState(PAGE);
  const { fields, data, alongs } = useMemo(
    () => (sheet === "points" ? pointTable(design, say) : curveTable(design, say, {}, unit)),
    [design, say, sheet, unit],
  );
  return (
    <Box flex="1" overflow="auto" tabIndex={0}>
      <chakra.table aria-label={t(`roads.sheet.${sheet}`)} fontVariantNumeric="tabular-nums" css={LOOK}>
        <thead>
          <tr>
            {fields.map((field, at) => (
              <th key={at}>{field}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {data.slice(0, shown).map(([name, ...cells], row) => (
            <tr
              key={row}
              onPointerEnter={() => moveCursor(alongs[row]!)}
              onClick={() => reveal(poseAlong(design.elements, alongs[row]!))}
            >
              <chakra.th fontWeight="medium">{name}</chakra.th>
              {cells.map((cell, at) => (
                <td key={at} dir="ltr">
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </chakra.table>
      {data.length > shown && (
        <QuietButton m="2" onClick={() => setShown(shown + 4 * PAGE)}>
          {t("common.showMore")}
        </QuietButton>
      )}
    </Box>
  );
}
