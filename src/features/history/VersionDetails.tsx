import { Box, Stack, Text } from "@chakra-ui/react";
import { hashKey } from "@tanstack/react-query";
import type { TFunction } from "i18next";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { VersionChanges } from "#core/contract/schemas/layers.ts";
import { changedFields } from "#core/survey/editing/merge.ts";
import { useReply } from "#src/state/server-data.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { Comparison } from "./Comparison.tsx";
import { filledFields, titleOf } from "./field-text.ts";

const PAGE_SIZE = 20;

function setupLines(t: TFunction, { setupBefore: was, setupAfter: is }: VersionChanges): string[] {
  const lines: string[] = [];
  if (hashKey([was.codeSet]) !== hashKey([is.codeSet])) {
    lines.push(is.codeSet ? t("editing.setup.codeSet", { name: is.codeSet.name }) : t("editing.setup.noCodeSet"));
  }
  if (hashKey([was.columns]) === hashKey([is.columns])) return lines;
  if (!is.columns) return [...lines, t("editing.setup.fileColumns")];
  if (!was.columns)
    return [
      ...lines,
      t("editing.setup.columns", { names: is.columns.map(({ name }) => name).join(t("common.comma")) || "—" }),
    ];

  const told = lines.length;
  for (const { key, name, type, choices } of is.columns) {
    const before = was.columns.find((column) => column.key === key);
    if (!before) lines.push(t("editing.setup.added", { name }));
    else if (before.name !== name) lines.push(t("editing.setup.renamed", { from: before.name, name }));
    if (before && hashKey([before.type, before.choices]) !== hashKey([type, choices]))
      lines.push(t("editing.setup.retyped", { name }));
  }
  const dropped = was.columns.filter(({ key }) => !is.columns!.some((column) => column.key === key));
  lines.push(...dropped.map(({ name }) => t("editing.setup.dropped", { name })));
  return lines.length > told ? lines : [...lines, t("editing.setup.reordered")];
}

function FeatureChange({ before, after, geographic }: VersionChanges["items"][number] & { geographic: boolean }) {
  const { t } = useTranslation();
  const only = (after ?? before)!;
  const sides =
    before && after
      ? [
          { title: t("editing.before"), feature: before },
          { title: t("editing.after"), feature: after },
        ]
      : [{ title: after ? t("editing.added") : t("editing.deleted"), feature: only }];
  return (
    <Box>
      <Text fontWeight="medium" truncate>
        {titleOf(only)}
      </Text>
      <Comparison
        sides={sides}
        fields={before && after ? changedFields(before, after) : filledFields(only)}
        geographic={geographic}
      />
    </Box>
  );
}

/** What one version changed, from `page` on. */
export function VersionDetails({ id, geographic, page = 1 }: { id: string; geographic: boolean; page?: number }) {
  const { t } = useTranslation();
  const [more, setMore] = useState(false);
  return (
    <Loaded query={useReply("getVersionChanges", { params: { id }, query: { page, pageSize: PAGE_SIZE } })}>
      {(changes) => (
        <Stack gap="3" _empty={{ display: "none" }}>
          {page === 1 &&
            setupLines(t, changes).map((line) => (
              <Text key={line} overflowWrap="anywhere">
                {line}
              </Text>
            ))}
          {changes.items.map((change) => (
            <FeatureChange key={change.id} {...change} geographic={geographic} />
          ))}
          {changes.total > page * PAGE_SIZE &&
            (more ? (
              <VersionDetails id={id} geographic={geographic} page={page + 1} />
            ) : (
              <QuietButton onClick={() => setMore(true)}>{t("common.showMore")}</QuietButton>
            ))}
        </Stack>
      )}
    </Loaded>
  );
}
