import { Box, Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { Plus, Tags } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { clashesIn, codeKey, type CodeRule, MOST_RULES } from "#core/survey/codes/code-set.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty } from "#src/ui/states.tsx";
import { type Draft, withNewRule } from "./draft.ts";
import { RULE_FIELDS, RULE_GRID, RuleRow } from "./RuleRow.tsx";

export function Rules({ set, change }: Draft) {
  const { t } = useTranslation();
  const { rules } = set;
  const [search, setSearch] = useState("");
  // By row, so that a code does not vanish from under the cursor as it is typed over.
  const [found, setFound] = useState<number[] | null>(null);
  const rows = found ?? [...rules.keys()];
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- No compiler memoises this component.
  const list = useVirtualizer({ count: rows.length, getScrollElement: () => scroller.current, estimateSize: () => 36 });
  const clashing = new Set(clashesIn(set).map(({ row }) => row));

  function seek(text: string) {
    const matches = ({ code, aliases, description, layer }: CodeRule) =>
      codeKey([code, ...aliases, description, layer].join("\n")).includes(codeKey(text));
    setSearch(text);
    setFound(text.trim() ? rules.flatMap((rule, row) => (matches(rule) ? row : [])) : null);
  }
  useEffect(() => {
    setSearch("");
    setFound(null);
  }, [rules.length]);
  // A new code goes on top.
  const count = useRef(rules.length);
  useEffect(() => {
    if (rules.length > count.current) scroller.current?.scrollTo({ top: 0 });
    count.current = rules.length;
  }, [rules.length]);

  const changeRule = useCallback(
    (row: number, part: Partial<CodeRule> | null) =>
      change((now) => ({
        rules: part ? now.rules.with(row, { ...now.rules[row]!, ...part }) : now.rules.toSpliced(row, 1),
      })),
    [change],
  );
  return (
    <Stack gap="2">
      <Flex gap="2">
        <SearchInput label={t("codes.search")} value={search} onChange={seek} />
        <QuietButton disabled={rules.length >= MOST_RULES} onClick={() => change((now) => withNewRule(now, ""))}>
          <Plus /> {t("codes.add")}
        </QuietButton>
      </Flex>
      <Box ref={scroller} h="min(396px, 48dvh)" overflow="auto">
        <Grid {...RULE_GRID} position="sticky" top="0" zIndex="2" bg="bg.panel" pb="1">
          {RULE_FIELDS.map((field) => (
            <Text
              key={field}
              textStyle="caption"
              color="fg.muted"
              whiteSpace="nowrap"
              ps={field === "symbol" ? "6" : "1"}
            >
              {t(`codes.field.${field}`)}
            </Text>
          ))}
        </Grid>
        {rows.length === 0 && <Empty icon={Tags} title={t("codes.none")} text={t("codes.noneHelp")} />}
        <Box position="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index]!;
            return (
              rules[row] && (
                <Box key={row} position="absolute" insetX="0" pt="1px" style={{ top: start }}>
                  <RuleRow rule={rules[row]} row={row} clashes={clashing.has(row)} onChange={changeRule} />
                </Box>
              )
            );
          })}
        </Box>
      </Box>
    </Stack>
  );
}
