import { Button, chakra, Flex, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { Lock, LockOpen, Plus, Triangle } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import type { ReviewSettings } from "#core/contract/schemas/review.ts";
import { BLANK_ROW, rowOfPoint, spaceOfControl } from "#core/survey/control-rows.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { toMap } from "#src/map/frame.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useMapReview } from "#src/state/map-review.ts";
import { useReadOnly } from "#src/state/project.ts";
import { useReviewSettings } from "#src/state/review.ts";
import { AXES, axisTitle, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { controlRevision } from "./control-revision.ts";
import { ControlDialog } from "./ControlDialog.tsx";

const PAGE = 100;

const TABLE = {
  "& :is(th, td)": { py: "1", ps: "2", textAlign: "end", whiteSpace: "nowrap" },
  "& :is(th, td):first-of-type": { ps: "0" },
  "& tr > :first-of-type:is(th)": { textAlign: "start" },
  "& thead th": { fontWeight: "normal", color: "fg.muted" },
  "& tr": { borderBottomWidth: "1px", borderColor: "border.muted" },
};

function LockedList({ project, settings }: { project: Project; settings: ReviewSettings }) {
  const { t } = useTranslation();
  const readOnly = useReadOnly();
  const { frame } = useSheet();
  const [shown, setShown] = useState(PAGE);
  const { system, points } = settings.control;
  const space = spaceOfControl(system);
  const unlock = {
    disabled: readOnly !== null,
    title: readOnly ?? undefined,
    onClick() {
      const list =
        points.length > 0 ? { system, rows: points.map(rowOfPoint) } : { system: project.system, rows: [BLANK_ROW] };
      controlRevision.send({
        type: "begin",
        draft: { ...list, projectId: project.id, revision: settings.controlRevision },
      });
    },
  };
  function show(name: string) {
    const at = useMapReview.getState().control?.find((station) => station.name === name)?.at;
    if (at) workspaceCamera.show(toMap(frame, [at.east, at.north]));
  }

  if (points.length === 0)
    return (
      <Empty icon={Triangle} title={t("rtk.control.empty")} text={t("rtk.control.emptyHelp")}>
        <Button {...unlock}>
          <Plus /> {t("rtk.control.add")}
        </Button>
      </Empty>
    );
  const action = (
    <QuietButton {...unlock}>
      <LockOpen /> {t("rtk.control.unlock")}
    </QuietButton>
  );
  return (
    <Section title={t("rtk.control.title")} action={action} borderBottomWidth="0">
      <Flex gap="1.5" align="center" color="fg.muted">
        <Lock size={14} /> {t("rtk.control.locked", { number: points.length })}
      </Flex>
      <Text overflowWrap="anywhere">{system ? systemTitle(system) : t("rtk.control.siteGrid")}</Text>
      <chakra.div overflowX="auto">
        <chakra.table w="full" textStyle="caption" fontVariantNumeric="tabular-nums" css={TABLE}>
          <thead>
            <tr>
              <th>{t("common.name")}</th>
              {AXES.map((axis) => (
                <th key={axis}>{axisTitle(t, space, axis)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.slice(0, shown).map((point) => (
              <tr key={point.name}>
                <th>
                  <chakra.button
                    type="button"
                    textAlign="start"
                    display="block"
                    maxW="24"
                    truncate
                    color="accent.fg"
                    cursor="pointer"
                    title={point.name}
                    onClick={() => show(point.name)}
                  >
                    {point.name}
                  </chakra.button>
                </th>
                {AXES.map((axis) => (
                  <td key={axis}>{showCoordinate(space, axis, point[axis])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </chakra.table>
      </chakra.div>
      {points.length > shown && (
        <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
      )}
      <Text textStyle="caption" color="fg.muted">
        {t("rtk.control.help")}
      </Text>
    </Section>
  );
}

export default function ControlTab({ project }: { project: Project }) {
  const unlocked = useSelector(controlRevision, ({ context }) => context.draft);
  return (
    <>
      <Loaded query={useReviewSettings()}>{(settings) => <LockedList project={project} settings={settings} />}</Loaded>
      {unlocked?.projectId === project.id && <ControlDialog draft={unlocked} />}
    </>
  );
}
