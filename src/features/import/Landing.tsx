import { Box, Button, Flex, SegmentGroup, Stack, Text } from "@chakra-ui/react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { indexPositions } from "#core/survey/spatial-index.ts";
import { boundsOfBulk } from "#core/survey/strays.ts";
import { noteText } from "#src/i18n/notes.ts";
import { Camera } from "#src/map/camera.ts";
import { Footprints } from "#src/map/Footprints.tsx";
import { boundsToMap, EARTH, gridFrameAround } from "#src/map/frame.ts";
import { MapCanvas } from "#src/map/MapCanvas.tsx";
import { Points } from "#src/map/Points.tsx";
import { ScaleBar } from "#src/map/ScaleBar.tsx";
import { isOnEarth } from "#src/state/map-focus.ts";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";

const SAMPLE_COLOUR = "#e8590c";
/** Far enough out for the world outline to say which part of which country this is. */
const REGION_ZOOM = 2.6;

/** Where the points land, what is doubtful about that, and the fixes on offer. */
export function Landing({
  review,
  project,
  onFix,
}: {
  review: ImportReview;
  project?: Project;
  onFix: (index: number) => void;
}) {
  const { t } = useTranslation();
  const [camera] = useState(() => new Camera());
  const [reach, setReach] = useState("site");
  const onEarth = isOnEarth(review);
  const projectBounds = (onEarth && project?.footprint) || null;

  const { bounds, frame, sets } = useMemo(() => {
    const columns = {
      east: Float64Array.from(review.sample, ([east]) => east),
      north: Float64Array.from(review.sample, ([, north]) => north),
    };
    const around = boundsOfBulk(columns, onEarth ? "geographic" : "grid");
    return {
      bounds: around,
      frame: onEarth || !around ? EARTH : gridFrameAround(around, 1),
      sets: around ? [{ id: "sample", colour: SAMPLE_COLOUR, index: new PointIndex(indexPositions(columns)) }] : [],
    };
  }, [review.sample, onEarth]);
  const footprints = useMemo(
    () => (project && projectBounds ? [{ ...project, bounds: projectBounds }] : []),
    [project, projectBounds],
  );

  useEffect(() => {
    const shown = unionOf([bounds, projectBounds]);
    if (shown) camera.fit(boundsToMap(frame, shown), onEarth && reach === "region" ? REGION_ZOOM : undefined);
  }, [camera, bounds, projectBounds, frame, onEarth, reach]);

  const reaches = onEarth && (
    <SegmentGroup.Root
      size="xs"
      value={reach}
      onValueChange={({ value }) => setReach(value ?? "site")}
      colorPalette="gray"
    >
      <SegmentGroup.Indicator />
      <SegmentGroup.Items items={["site", "region"].map((value) => ({ value, label: t(`import.reach.${value}`) }))} />
    </SegmentGroup.Root>
  );
  return (
    <Group title={t("import.landing")} action={reaches}>
      <Notes notes={review.questions} boxed />
      {review.fixes.map(({ note }, index) => (
        <Message key={index} tone="info" boxed>
          <Stack align="start" color="fg">
            {noteText(t, note)}
            <Button onClick={() => onFix(index)}>{t("import.applyFix")}</Button>
          </Stack>
        </Message>
      ))}
      <Box position="relative" h="250px" borderWidth="1px" rounded="md" overflow="hidden" dir="ltr">
        <MapCanvas camera={camera} frame={frame} gridSystem={review.placement?.system ?? null}>
          <Footprints footprints={footprints} />
          <Points camera={camera} frame={frame} sets={sets} />
        </MapCanvas>
        <Flex position="absolute" top="2" right="2" pointerEvents="none">
          <ScaleBar camera={camera} frame={frame} unit={onEarth ? "metre" : null} />
        </Flex>
      </Box>
      {bounds && (
        <Text textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
          {onEarth
            ? t("import.centre", {
                latitude: ((bounds[1] + bounds[3]) / 2).toFixed(5),
                longitude: ((bounds[0] + bounds[2]) / 2).toFixed(5),
              })
            : t("map.plainGrid")}
        </Text>
      )}
    </Group>
  );
}
