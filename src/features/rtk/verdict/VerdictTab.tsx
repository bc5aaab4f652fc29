import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { FileText, ListRestart, SatelliteDish, SlidersHorizontal } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { markCounts } from "#core/survey/quality/marks.ts";
import { wordingOf } from "#core/survey/quality/wording.ts";
import { call } from "#src/api/client.ts";
import { saveBlob } from "#src/api/download.ts";
import { type Reviewed, WithVerdict } from "#src/features/rtk/WithVerdict.tsx";
import { useWaitingEdits } from "#src/state/editing.ts";
import { selectRows } from "#src/state/selection.ts";
import { attempt } from "#src/state/server-data.ts";
import { useSay } from "#src/state/verdict.ts";
import { Section } from "#src/ui/Panel.tsx";
import { QualityMark } from "#src/ui/QualityMark.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { BaseLines } from "./BaseLines.tsx";
import { Checks } from "./Checks.tsx";
import { DecisionBar } from "./DecisionBar.tsx";
import { ReportDialog } from "./ReportDialog.tsx";
import { STATUS_LOOKS } from "./status-looks.ts";
import { TimeChart } from "./TimeChart.tsx";
import { TolerancesDialog } from "./TolerancesDialog.tsx";

function Counts({ layer, verdict }: Reviewed) {
  const { t } = useTranslation();
  const say = useSay();
  const { table, points } = verdict.job;
  const marks = useMemo(() => markCounts(verdict), [verdict]);
  return (
    <Flex role="group" aria-label={t("rtk.counts")} wrap="wrap" mx="-1.5">
      {marks.map(({ name, text, count, holds }) => (
        <Button
          key={name}
          variant="ghost"
          colorPalette="gray"
          h={{ base: "11", sm: "6" }}
          px="1.5"
          gap="1"
          fontWeight="normal"
          title={t("rtk.selectThese")}
          onClick={() => selectRows(layer.id, table, points.filter(holds))}
        >
          <QualityMark name={name} /> {say(text)} <b>{t("rtk.number", { number: count })}</b>
        </Button>
      ))}
    </Flex>
  );
}

function VerdictOf(reviewed: Reviewed) {
  const { layer, verdict } = reviewed;
  const { t } = useTranslation();
  const say = useSay();
  const wording = useMemo(() => wordingOf(verdict, say), [verdict, say]);
  const [dialog, setDialog] = useState<"report" | "tolerances" | null>(null);
  // The server writes the reports, from what it has.
  const unsaved = useWaitingEdits([layer.id]) > 0 ? t("editing.waitFirst") : undefined;
  const { icon: Icon, colour, bg } = STATUS_LOOKS[verdict.status];
  const { points, open, rejected } = verdict.counts;
  if (points === 0) return <Empty icon={SatelliteDish} title={t("rtk.noPoints")} text={t("rtk.noPointsHelp")} />;

  const saveResurveyList = () =>
    attempt(call("exportReport", { body: { versionId: layer.version.id, report: "resurvey" } }), (reply) =>
      saveBlob(new Blob([reply.text], { type: reply.mediaType }), reply.fileName),
    );
  const noList = unsaved ?? (open + rejected === 0 ? t("rtk.nothingToResurvey") : undefined);
  const tolerances = (
    <Button variant="ghost" colorPalette="gray" my="-1.5" me="-2" onClick={() => setDialog("tolerances")}>
      <SlidersHorizontal /> {t("rtk.tolerances.title")}
    </Button>
  );
  return (
    <>
      <Stack gap="2" px="4" py="3" borderBottomWidth="1px" borderColor="border.muted">
        <Flex role="status" gap="2.5" px="3" py="2" rounded="md" bg={bg}>
          <Box color={colour} pt="0.5">
            <Icon size={18} />
          </Box>
          <div>
            <Text fontWeight="semibold" fontSize="14px">
              {wording.headline}
            </Text>
            <Text textStyle="caption" color="fg.muted">
              {wording.coverage}
            </Text>
          </div>
        </Flex>
        <Counts {...reviewed} />
        <Flex gap="2" wrap="wrap">
          <QuietButton disabled={unsaved !== undefined} title={unsaved} onClick={() => setDialog("report")}>
            <FileText /> {t("rtk.report.open")}
          </QuietButton>
          <QuietButton disabled={noList !== undefined} title={noList} onClick={saveResurveyList}>
            <ListRestart /> {t("rtk.resurvey")}
          </QuietButton>
        </Flex>
        <BaseLines job={verdict.job} />
      </Stack>
      <TimeChart layer={layer} verdict={verdict} wording={wording} />
      <Section title={say("report.checks")} action={tolerances} borderBottomWidth="0">
        <Checks {...reviewed} wording={wording} />
      </Section>
      <DecisionBar layer={layer} verdict={verdict} wording={wording} />
      {dialog === "report" && <ReportDialog layer={layer} onClose={() => setDialog(null)} />}
      {dialog === "tolerances" && <TolerancesDialog {...reviewed} onClose={() => setDialog(null)} />}
    </>
  );
}

export default function VerdictTab() {
  return <WithVerdict>{(reviewed) => <VerdictOf {...reviewed} />}</WithVerdict>;
}
