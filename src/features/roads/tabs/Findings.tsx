import { chakra, Stack, Text } from "@chakra-ui/react";
import type { TFunction } from "i18next";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "#core/survey/road/audit.ts";
import type { Design } from "#core/survey/road/design.ts";
import { goToCell, sheetOf, useView } from "#src/features/roads/view.ts";
import { noteText } from "#src/i18n/notes.ts";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

const PAGE = 30;

/** Such as "Plan, row 3, Radius". */
export function placeText(t: TFunction, { table, row, field }: Finding): string {
  const parts = [
    t(`roads.sheet.${sheetOf(table)}`),
    t("roads.row", { number: row + 1 }),
    field && t(`roads.column.${table}.${field}`),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** Errors come first. Each leads to its cell. */
export function Findings({ design: { findings, blocked, elements } }: { design: Design }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(PAGE);
  const ordered = findings.toSorted((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  function show(finding: Finding) {
    useView.setState({ tab: "design" });
    goToCell(finding);
  }
  const headline = blocked
    ? noteText(t, blocked)
    : findings.length > 0
      ? t("roads.findings", { count: findings.length })
      : t("roads.sound", { count: elements.length });
  const tone = findings.length === 0 ? (blocked ? "info" : "success") : ordered[0]!.level;
  return (
    <Section title={t("roads.audit")}>
      <div role="status">
        <Message tone={tone} boxed>
          {headline}
        </Message>
      </div>
      {findings.length > 0 && (
        <Stack as="ul" aria-label={t("roads.audit")} gap="0" mx="-2">
          {ordered.slice(0, shown).map((finding, at) => (
            <li key={at}>
              <chakra.button
                type="button"
                w="full"
                px="2"
                py="1.5"
                rounded="md"
                textAlign="start"
                cursor="pointer"
                focusVisibleRing="inside"
                _hover={{ bg: "bg.subtle" }}
                onClick={() => show(finding)}
              >
                <Message tone={finding.level}>
                  <Text fontWeight="semibold">{placeText(t, finding)}</Text>
                  {noteText(t, finding)}
                </Message>
              </chakra.button>
            </li>
          ))}
        </Stack>
      )}
      {findings.length > shown && (
        <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
      )}
    </Section>
  );
}

/** For a tab that needs positions. With findings that do not stop it, they are still said. */
export function AuditNotice({ design: { blocked, findings } }: { design: Design }) {
  const { t } = useTranslation();
  if (!blocked && findings.length === 0) return null;
  return (
    <Stack px="4" pt="3">
      <Message tone={blocked && findings.length > 0 ? "error" : blocked ? "info" : "warning"} boxed>
        {blocked ? noteText(t, blocked) : t("roads.findings", { count: findings.length })}{" "}
        {findings.length > 0 && (
          <chakra.button
            type="button"
            color="accent.fg"
            cursor="pointer"
            focusVisibleRing="outside"
            onClick={() => useView.setState({ tab: "road" })}
          >
            {t("roads.seeAudit")}
          </chakra.button>
        )}
      </Message>
    </Stack>
  );
}
