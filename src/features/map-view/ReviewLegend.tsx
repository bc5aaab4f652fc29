import { Flex } from "@chakra-ui/react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { FeatureTable } from "#core/survey/features.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { markCounts } from "#core/survey/quality/marks.ts";
import type { Verdict } from "#core/survey/quality/verdict.ts";
import { lengthText } from "#core/survey/quality/wording.ts";
import { ARROW_COLOURS, KEY_PIXELS, keyMetres } from "#src/map/review/arrow-scale.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useMapReview } from "#src/state/map-review.ts";
import { useSay } from "#src/state/verdict.ts";
import { QualityMark } from "#src/ui/QualityMark.tsx";

const Key = ({ inset, children }: { inset?: boolean; children: ReactNode }) => (
  <Flex as="li" align="center" gap="1.5" ps={inset ? "1.5" : "0"} ms="-0.5">
    {children}
  </Flex>
);

export function QualityKeys({ verdict }: { verdict: Verdict }) {
  const say = useSay();
  return markCounts(verdict).map(({ name, text }) => (
    <Key key={name} inset>
      <QualityMark name={name} /> {say(text)}
    </Key>
  ));
}

export function RejectedKey({ table }: { table: FeatureTable }) {
  const say = useSay();
  return (
    rejectedRows(table).size > 0 && (
      <Key inset>
        <QualityMark name="rejected" /> {say("decision.rejected")}
      </Key>
    )
  );
}

export function ReviewKeys() {
  const { t } = useTranslation();
  const say = useSay();
  const { frame, ruler } = useSheet();
  const { bases, control, arrows } = useMapReview();
  return (
    <>
      {bases && (
        <Key>
          <QualityMark name="base" /> {t("rtk.base")}
        </Key>
      )}
      {control && (
        <Key>
          <QualityMark name="control" /> {say("report.controlPoint")}
        </Key>
      )}
      {arrows && arrows.length > 0 && (
        <Key>
          <svg aria-hidden width={KEY_PIXELS} height="8" stroke="currentColor" fill="currentColor">
            <path d={`M0 4H${KEY_PIXELS - 7}`} strokeWidth="2" />
            <path d={`M${KEY_PIXELS} 4l-7 3.5v-7z`} stroke="none" />
          </svg>
          {lengthText(say, ruler, keyMetres(arrows, frame))}
        </Key>
      )}
      {(["within", "beyond"] as const)
        .filter((tone) => arrows?.some((arrow) => arrow.tone === tone))
        .map((tone) => (
          <Key key={tone}>
            <svg aria-hidden width="16" height="16" stroke={ARROW_COLOURS[tone]} strokeWidth="2" fill="none">
              {tone === "within" ? <path d="M1 8h13m-4-3l4 3-4 3" /> : <circle cx="8" cy="8" r="6" />}
            </svg>
            {t(`notes.comparison.outcome.${tone}`)}
          </Key>
        ))}
    </>
  );
}
