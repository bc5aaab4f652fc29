import { Box, Flex, Stack, Tabs } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { TextField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Joining } from "./Joining.tsx";
import { OpenMenu } from "./OpenMenu.tsx";
import { Rules } from "./Rules.tsx";
import type { CodeSetEditing } from "./use-code-set.ts";

export function SetEditor({ set, change, open, notes, failure, fault }: CodeSetEditing) {
  const { t } = useTranslation();
  return (
    <Stack gap="2" flex="1" minW="0">
      <Flex gap="2" align="end">
        <TextField
          label={t("codes.name")}
          maxLength={200}
          value={set.name}
          onChange={(name) => change(() => ({ name }))}
        />
        <OpenMenu onOpen={open.mutate} loading={open.isPending} />
      </Flex>
      {failure && (
        <Message tone="error" boxed>
          {failure}
        </Message>
      )}
      <Box maxH="120px" overflowY="auto" _empty={{ display: "none" }}>
        <Notes notes={notes} boxed />
      </Box>
      <Tabs.Root defaultValue="rules" size="sm" lazyMount unmountOnExit>
        <Tabs.List>
          <Tabs.Trigger value="rules">{t("codes.rules", { count: set.rules.length })}</Tabs.Trigger>
          <Tabs.Trigger value="joining">{t("codes.marks")}</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="rules" tabIndex={-1} pt="3">
          <Rules set={set} change={change} />
        </Tabs.Content>
        <Tabs.Content value="joining" tabIndex={-1} pt="3">
          <Joining set={set} change={change} />
        </Tabs.Content>
      </Tabs.Root>
      {fault && (
        <Message tone="error" boxed>
          {fault}
        </Message>
      )}
    </Stack>
  );
}
