import { Box, chakra, Flex, Stack, Text } from "@chakra-ui/react";
import { Download, FileText } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Language } from "#core/contract/languages.ts";
import {
  asBuiltCsv,
  asBuiltFacts,
  asBuiltHeadline,
  type AsBuiltOrder,
  asBuiltReport,
} from "#core/formats/reports/as-built-report.ts";
import { lengthDigits } from "#core/survey/quality/wording.ts";
import { type Outcome, OUTCOMES, type Shot } from "#core/survey/road/as-built.ts";
import { saveBlob } from "#src/api/download.ts";
import { useReveal } from "#src/features/roads/placing.ts";
import { useSay } from "#src/features/roads/use-road.ts";
import { useView } from "#src/features/roads/view.ts";
import { noteText } from "#src/i18n/notes.ts";
import { OUTCOME_MARKS } from "#src/map/road/RoadMarks.tsx";
import { DifferenceTable } from "#src/ui/Differences.tsx";
import { FilterChip } from "#src/ui/FilterChip.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ReportModal } from "#src/ui/ReportModal.tsx";

interface Props extends Omit<AsBuiltOrder, "say"> {
  names: { road: string; layer: string; surface?: string };
  /** It is of what was typed a moment ago. */
  isStale: boolean;
}

const PAGE = 100;

/** The listed shots are also the ones marked on the map. */
function useShownShots(shots: readonly Shot[], only: Outcome | null): Shot[] {
  const listed = useMemo(
    () => shots.filter(({ outcome }) => (only ? outcome === only : outcome !== "away")),
    [shots, only],
  );
  useEffect(() => {
    useView.setState({ shots: listed });
    return () => useView.setState({ shots: null, pin: null });
  }, [listed]);
  return listed;
}

function Report({ names, onClose, ...order }: Omit<Props, "isStale"> & { onClose: () => void }) {
  const { i18n } = useTranslation();
  const [language, setLanguage] = useState(i18n.language as Language);
  const [madeAt] = useState(() => new Date().toISOString());
  const [say, own] = [useSay(language), useSay()];
  const remarks = order.result.notes.map((note) => noteText(i18n.getFixedT(language), note));
  const text = asBuiltReport({ ...order, say }, { ...names, language, remarks, madeAt });
  const report = { text, fileName: `${names.road} - ${say("file.asBuilt")}.html` };
  return (
    <ReportModal
      title={own("report.title")}
      report={report}
      language={language}
      onLanguage={setLanguage}
      onClose={onClose}
    />
  );
}

function Mark({ outcome }: { outcome: Outcome }) {
  const mark = OUTCOME_MARKS[outcome];
  return (
    mark && (
      <svg aria-hidden viewBox="-9 -9 18 18" style={{ width: 12, height: 12 }}>
        <path d={`M0 0${mark.path}`} fill="none" stroke={mark.colour} strokeWidth="2" />
      </svg>
    )
  );
}

export function AsBuiltResult({ isStale, ...props }: Props) {
  const { t } = useTranslation();
  const say = useSay();
  const { design, result, names } = props;
  const { counts, notes } = result;
  const [wanted, setWanted] = useState<Outcome | null>(null);
  const [shown, setShown] = useState(PAGE);
  const [isReporting, setReporting] = useState(false);
  const [picked, setPicked] = useState<Shot>();
  const reveal = useReveal(design.road.system);
  const only = wanted && counts[wanted] > 0 ? wanted : null;
  const listed = useShownShots(result.shots, only);

  function pick(shot: Shot) {
    setPicked(shot);
    useView.setState(
      Number.isNaN(shot.along) ? { pin: null } : { pin: { ...shot, height: shot.measured }, cursor: shot.along },
    );
    reveal(shot);
  }
  const save = () =>
    saveBlob(
      new Blob([asBuiltCsv({ ...props, say })], { type: "text/csv" }),
      `${names.road} - ${say("file.asBuilt")}.csv`,
    );

  return (
    <Stack gap="2" px="4" py="3" opacity={isStale ? 0.5 : 1} aria-busy={isStale}>
      <div role="status">
        <Message tone={counts.cut + counts.fill === 0 && counts.within > 0 ? "success" : "warning"} boxed>
          <Text fontWeight="semibold">{asBuiltHeadline(result, say)}</Text>
        </Message>
      </div>
      <Notes notes={notes} />
      <Facts rows={asBuiltFacts({ ...props, say })} />
      <Flex gap="2" wrap="wrap">
        <QuietButton disabled={isStale} onClick={() => setReporting(true)}>
          <FileText /> {t("roads.asBuilt.report")}
        </QuietButton>
        <QuietButton disabled={isStale} onClick={save}>
          <Download /> CSV
        </QuietButton>
      </Flex>
      <Flex role="group" aria-label={t("compare.filter")} wrap="wrap" mx="-1.5">
        {OUTCOMES.filter((outcome) => counts[outcome] > 0).map((outcome) => (
          <FilterChip key={outcome} isOn={only === outcome} onChange={(isOn) => setWanted(isOn ? outcome : null)}>
            <Mark outcome={outcome} /> {say(`outcome.${outcome}`)} <b>{t("rtk.number", { number: counts[outcome] })}</b>
          </FilterChip>
        ))}
      </Flex>
      {listed.length > 0 && (
        <Box overflowX="auto" mx="-1">
          <DifferenceTable aria-label={t("roads.tab.asBuilt")} textStyle="caption" textAlign="end" whiteSpace="nowrap">
            <thead>
              <tr>
                {[
                  say("heading.point"),
                  say("heading.station"),
                  say("heading.offset"),
                  t("roads.asBuilt.difference"),
                ].map((heading, at) => (
                  <chakra.th key={heading} textAlign={at === 0 ? "start" : "end"}>
                    {heading}
                  </chakra.th>
                ))}
              </tr>
            </thead>
            <tbody>
              {listed.slice(0, shown).map((shot, at) => (
                <chakra.tr
                  key={at}
                  cursor="pointer"
                  bg={picked === shot ? "accent.subtle" : undefined}
                  _hover={{ bg: "bg.subtle" }}
                  onClick={() => pick(shot)}
                >
                  <chakra.th textAlign="start" fontWeight="medium">
                    <chakra.button
                      type="button"
                      display="block"
                      maxW="20"
                      truncate
                      cursor="pointer"
                      focusVisibleRing="outside"
                      title={shot.name}
                    >
                      {shot.name || "—"}
                    </chakra.button>
                  </chakra.th>
                  <td>{Number.isNaN(shot.along) ? "—" : design.chainage.textAt(shot.along)}</td>
                  <td>{Number.isNaN(shot.offset) ? "—" : lengthDigits(shot.offset)}</td>
                  <td title={say(`basis.${shot.basis}`)}>
                    <Flex
                      align="center"
                      justify="end"
                      gap="1"
                      fontWeight={shot.outcome === "cut" || shot.outcome === "fill" ? "semibold" : undefined}
                    >
                      {shot.difference === null ? "—" : lengthDigits(shot.difference, true)}{" "}
                      <Mark outcome={shot.outcome} />
                    </Flex>
                  </td>
                </chakra.tr>
              ))}
            </tbody>
          </DifferenceTable>
        </Box>
      )}
      {listed.length > shown && (
        <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
      )}
      {isReporting && <Report {...props} onClose={() => setReporting(false)} />}
    </Stack>
  );
}
