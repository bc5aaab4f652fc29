import { Box, chakra, Flex, Stack, Text } from "@chakra-ui/react";
import { ChevronDown, ChevronRight, Wrench } from "lucide-react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { misclosuresOf, tiesOf } from "#core/survey/quality/check-control.ts";
import type { Check } from "#core/survey/quality/finding.ts";
import { reasonReader } from "#core/survey/quality/resurvey.ts";
import type { JudgedCheck } from "#core/survey/quality/verdict.ts";
import type { Wording } from "#core/survey/quality/wording.ts";
import { remedyFor } from "#core/survey/steps/remedy.ts";
import { beginCorrection } from "#src/features/rtk/steps/correcting.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { zoomTo } from "#src/state/map-focus.ts";
import { useUneditable } from "#src/state/project.ts";
import { selectRows, useSelection } from "#src/state/selection.ts";
import { useSay } from "#src/state/verdict.ts";
import { Notes } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { STATUS_LOOKS } from "./status-looks.ts";

type Props = Reviewed & { wording: Wording };

const FIRST_PAGE = 8;
const PAGE = 100;

const ROW = {
  type: "button",
  display: "flex",
  gap: "2",
  w: "full",
  px: "2",
  rounded: "md",
  textAlign: "start",
  cursor: "pointer",
  focusVisibleRing: "inside",
  _hover: { bg: "bg.subtle" },
} as const;

/** The bar for the decision appears over the foot of the list. */
function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

/** The check shots that pass, whose misclosures a surveyor wants to see all the same. */
function Closures({ verdict, settings, wording, judged }: Omit<Props, "layer"> & { judged: JudgedCheck }) {
  const passed = useMemo(() => {
    const failed = new Set(judged.findings.map(({ row }) => row));
    return misclosuresOf(tiesOf(verdict.job, settings.control).ties).filter(({ row }) => !failed.has(row));
  }, [verdict, settings, judged]);
  return passed.slice(0, PAGE).map((each) => (
    <Flex key={each.row} gap="2" px="2" textStyle="caption" color="fg.muted">
      <Box maxW="40%" flexShrink="0" truncate>
        {wording.nameOf(each.row)}
      </Box>
      <Box flex="1" textAlign="end" fontVariantNumeric="tabular-nums" overflowWrap="anywhere">
        {wording.finding("control", each)}
      </Box>
    </Flex>
  ));
}

function Findings({ layer, verdict, settings, wording, judged }: Props & { judged: JudgedCheck }) {
  const { t } = useTranslation();
  const say = useSay();
  const readOnly = useUneditable();
  const { job } = verdict;
  const { table, isAccepted } = job;
  const { check, findings, checked, notes = [] } = judged;
  const { mask, rows: selected } = useSelection(table);
  const [shown, setShown] = useState(FIRST_PAGE);
  const reasonAt = reasonReader(verdict);
  const open = useMemo(() => findings.filter(({ row }) => !isAccepted(row, check)), [findings, isAccepted, check]);
  // What is corrected is the finding in hand, else the first that is open.
  const inHand = (selected.length === 1 && open.find(({ row }) => row === selected[0])) || open[0];
  const remedy = useMemo(() => inHand && remedyFor(job, check, inHand), [job, check, inHand]);

  return (
    <Stack gap="1.5" ps="3" pb="2">
      <Text textStyle="caption" color="fg.muted" px="2">
        {checked > 0 && `${wording.limit(check)} · `}
        {wording.extent(judged)}
      </Text>
      <Notes notes={notes} />
      <Flex gap="1.5" wrap="wrap" px="2" _empty={{ display: "none" }}>
        {open.length > 1 && (
          <QuietButton
            onClick={() =>
              selectRows(
                layer.id,
                table,
                open.map(({ row }) => row),
              )
            }
          >
            {t("rtk.selectAll", { number: open.length })}
          </QuietButton>
        )}
        {remedy && !readOnly && (
          <QuietButton onClick={() => beginCorrection(layer, remedy)}>
            <Wrench /> {t("rtk.correct")}
          </QuietButton>
        )}
      </Flex>
      {findings.length > 0 && (
        <ul aria-label={wording.title(check)}>
          {findings.slice(0, shown).map((finding) => {
            const { row } = finding;
            const current = mask?.[table.vertexStarts[row]!] === 1;
            return (
              <li key={row}>
                <chakra.button
                  {...ROW}
                  py={{ base: "3.5", sm: "1.5" }}
                  textStyle="caption"
                  aria-current={current}
                  ref={current && selected.length === 1 ? reveal : undefined}
                  scrollMarginBottom="36"
                  scrollMarginTop="12"
                  {...(current && { bg: "accent.subtle", _hover: {} })}
                  onClick={({ ctrlKey, metaKey }) =>
                    selectRows(layer.id, table, [row], ctrlKey || metaKey ? "toggle" : "replace")
                  }
                  onDoubleClick={() => zoomTo(layer, "selection")}
                >
                  <Box fontWeight="medium" maxW="40%" flexShrink="0" truncate>
                    {wording.nameOf(row)}
                  </Box>{" "}
                  <Box flex="1" textAlign="end" fontVariantNumeric="tabular-nums" overflowWrap="anywhere">
                    {wording.finding(check, finding)}
                    {isAccepted(row, check) && (
                      <Text textStyle="caption" color="fg.success">
                        {[say("decision.accepted"), reasonAt(row)].filter(Boolean).join(": ")}
                      </Text>
                    )}
                  </Box>
                </chakra.button>
              </li>
            );
          })}
        </ul>
      )}
      {findings.length > shown && (
        <QuietButton onClick={() => setShown(shown + PAGE)}>{t("common.showMore")}</QuietButton>
      )}
      {check === "control" && <Closures {...{ verdict, settings, wording, judged }} />}
    </Stack>
  );
}

export function Checks(props: Props) {
  const { verdict, wording } = props;
  // Faults come first, and the checks keep their order while decisions are made.
  const [opened, setOpened] = useState<Check | undefined>(verdict.checks.find(({ open }) => open > 0)?.check);
  const [ranks] = useState(() => verdict.checks.map(({ status }) => Object.keys(STATUS_LOOKS).indexOf(status)));
  const inOrder = [...ranks.keys()].sort((a, b) => ranks[a]! - ranks[b]!).map((at) => verdict.checks[at]!);
  return (
    <Box as="ul" mx="-2">
      {inOrder.map((judged) => {
        const { check, status } = judged;
        const { icon: Icon, colour } = STATUS_LOOKS[status];
        const Chevron = opened === check ? ChevronDown : ChevronRight;
        return (
          <li key={check}>
            <chakra.button
              {...ROW}
              alignItems="center"
              minH={{ base: "11", sm: "7" }}
              aria-expanded={opened === check}
              onClick={() => setOpened(opened === check ? undefined : check)}
            >
              <Box color={colour}>
                <Icon size={16} />
              </Box>
              <Box flex="1" fontWeight={status === "failed" ? "semibold" : "normal"}>
                {wording.title(check)}
              </Box>{" "}
              <Box textStyle="caption" color={status === "failed" ? colour : "fg.muted"} whiteSpace="nowrap">
                {wording.status(judged)}
              </Box>
              <Box color="fg.muted">
                <Chevron size={14} />
              </Box>
            </chakra.button>
            {opened === check && <Findings {...props} judged={judged} />}
          </li>
        );
      })}
    </Box>
  );
}
