import { Box, Text } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Limits, Offset, Reading } from "#core/survey/compare/gauge.ts";
import { DifferenceTable, NameHeading, OffsetCells, OffsetHeadings } from "#src/ui/Differences.tsx";
import { Select } from "#src/ui/fields.tsx";
import { Group } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

type Options<Choice> = (readonly [choice: Choice, label: string])[];

interface Props<Item, Choice> {
  title: string;
  help: string;
  items: Item[];
  reading: Reading;
  limits: Limits;
  rowOf: (item: Item) => {
    name: string;
    remark?: string;
    offset: Offset | null;
    choice: Choice;
    options: Options<Choice>;
  };
  forAll: Options<Choice>;
  onChoose: (item: Item, choice: Choice) => void;
  onChooseAll: (choice: Choice) => void;
}

const PAGE = 50;

/** Features with their differences, and what is to become of each. */
export function ChoiceTable<Item, Choice extends string>(props: Props<Item, Choice>) {
  const { title, help, items, reading, limits, rowOf, forAll, onChoose, onChooseAll } = props;
  const { t } = useTranslation();
  const [shown, setShown] = useState(PAGE);
  const all = items.length > 1 && (
    <Box w="44" flexShrink="0">
      <Select<Choice | "">
        aria-label={`${title}: ${t("merge.forAll")}`}
        value=""
        options={[["", t("merge.forAll")], ...forAll]}
        onChange={(choice) => choice && onChooseAll(choice)}
      />
    </Box>
  );
  return (
    <Group title={title} action={all}>
      <Text textStyle="caption" color="fg.muted">
        {help}
      </Text>
      <Box overflowX="auto" mx="-1">
        <DifferenceTable aria-label={title}>
          <thead>
            <tr>
              <NameHeading reading={reading} />
              <OffsetHeadings brief />
              <td />
            </tr>
          </thead>
          <tbody>
            {items.slice(0, shown).map((item, at) => {
              const { name, remark, offset, choice, options } = rowOf(item);
              return (
                <tr key={at}>
                  <Box as="th" textAlign="start" fontWeight="medium" minW="14" maxW="56" overflowWrap="anywhere">
                    {name}
                    {remark && (
                      <Text textStyle="caption" color="fg.muted" fontWeight="normal">
                        {remark}
                      </Text>
                    )}
                  </Box>
                  <OffsetCells brief offset={offset} reading={reading} limits={limits} />
                  <Box as="td" w={{ base: "32", sm: "64" }}>
                    <Box ps={{ sm: "4" }}>
                      <Select
                        aria-label={t("merge.choiceFor", { name })}
                        value={choice}
                        options={options}
                        onChange={(chosen) => onChoose(item, chosen)}
                      />
                    </Box>
                  </Box>
                </tr>
              );
            })}
          </tbody>
        </DifferenceTable>
      </Box>
      {items.length > shown && (
        <QuietButton onClick={() => setShown(shown + 4 * PAGE)}>{t("common.showMore")}</QuietButton>
      )}
    </Group>
  );
}
