import { Grid, Kbd } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { closeDialog } from "#src/state/panels.ts";
import { type Command, keysOf } from "#src/ui/command.ts";
import { Modal } from "#src/ui/Modal.tsx";
import { Facts, Group } from "#src/ui/Panel.tsx";

const GESTURES = ["pick", "add", "zoom", "turn", "range", "filter", "edit", "move", "rail"];

export function HelpSheet({ commands }: { commands: Command[] }) {
  const { t } = useTranslation();
  const key = (command: Command) => (
    <Kbd size="sm" colorPalette="gray">
      {keysOf(command)}
    </Kbd>
  );
  return (
    <Modal title={t("commands.help")} width="1040px" onClose={closeDialog}>
      <Grid templateColumns={{ base: "1fr", md: "1fr 1fr", lg: "7fr 4fr" }} gap="8">
        <Group
          title={t("workspace.keys")}
          css={{ "& dl": { columnCount: { lg: 2 }, columnGap: "8" }, "& dl > *": { breakInside: "avoid" } }}
        >
          <Facts
            wide
            rows={commands.filter(({ shortcut }) => shortcut).map((command) => [command.label, key(command)])}
          />
        </Group>
        <Group title={t("workspace.gestures")}>
          <Facts
            rows={GESTURES.map((gesture) => [
              t(`workspace.gesture.${gesture}.does`),
              t(`workspace.gesture.${gesture}.how`),
            ])}
          />
        </Group>
      </Grid>
    </Modal>
  );
}
