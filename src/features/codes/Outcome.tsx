import { Box, chakra, Flex, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { CODE_GEOMETRIES } from "#core/survey/codes/code-set.ts";
import type { Linework } from "#core/survey/codes/linework.ts";
import type { UnknownCode } from "#core/survey/codes/strings.ts";
import { Select } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { type Draft, withAlias, withNewRule } from "./draft.ts";

const MOST_LISTED = 100;
const ALIAS = "alias ";

function Unknown({ text, readAs, rows, set, change }: UnknownCode & Draft) {
  const { t } = useTranslation();
  const meanings = [
    ["", t("codes.addAs")] as const,
    ...CODE_GEOMETRIES.map((geometry) => [geometry, t(`codes.newCode.${geometry}`)] as const),
    ...set.rules.slice(0, 300).map(({ code }) => [ALIAS + code, t("codes.aliasOf", { code })] as const),
  ];
  function take(meaning: string) {
    const geometry = CODE_GEOMETRIES.find((each) => each === meaning);
    change((now) => (geometry ? withNewRule(now, text, geometry) : withAlias(now, meaning.slice(ALIAS.length), text)));
  }
  return (
    <Flex as="li" align="center" gap="2" py="0.5">
      <Box flex="1" minW="0">
        <Text truncate title={text} fontWeight="medium">
          {text}
        </Text>
        <Text textStyle="caption" color="fg.muted" truncate>
          {t("codes.shots", { count: rows.length })}
          {readAs.length > 0 && ` · ${t("codes.readAs", { codes: readAs.join(", ") })}`}
        </Text>
      </Box>
      <Box w="116px" flexShrink="0">
        <Select aria-label={t("codes.addNamed", { code: text })} value="" options={meanings} onChange={take} />
      </Box>
    </Flex>
  );
}

/** What the set makes of a layer's points, following every change. */
export function Outcome({ linework: { features, unknown, doubts }, ...draft }: { linework: Linework } & Draft) {
  const { t } = useTranslation();
  const areas = features.filter(({ shape }) => shape === "area").length;
  return (
    <Stack gap="3">
      <Text role="status" fontWeight="semibold">
        {t("codes.lines", { count: features.length - areas })} · {t("codes.areas", { count: areas })}
      </Text>
      {doubts.length > 0 && (
        <details>
          <chakra.summary cursor="pointer" color="fg.warning" mb="1">
            {t("codes.doubts", { count: doubts.length })}
          </chakra.summary>
          <Notes notes={doubts} />
        </details>
      )}
      {unknown.length === 0 ? (
        <Message tone="success">{t("codes.allKnown")}</Message>
      ) : (
        <Group title={t("codes.unknown", { count: unknown.length })} gap="1">
          <ul>
            {unknown.slice(0, MOST_LISTED).map((code) => (
              <Unknown key={code.text} {...code} {...draft} />
            ))}
          </ul>
          {unknown.length > MOST_LISTED && (
            <Text color="fg.muted" overflowWrap="anywhere">
              {unknown
                .slice(MOST_LISTED, 20 * MOST_LISTED)
                .map(({ text }) => text)
                .join(", ")}
            </Text>
          )}
        </Group>
      )}
    </Stack>
  );
}
