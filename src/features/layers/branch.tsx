import { Box, Button, Flex, Heading, Stack, Text } from "@chakra-ui/react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { searchKeyOf } from "#core/contract/search-key.ts";
import type { Bounds } from "#core/survey/features.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { boundsToMap, EARTH } from "#src/map/frame.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { CheckField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";

const MOST_LISTED = 200;

export function Branch({ title, action, children }: { title: string; action: ReactNode; children: ReactNode }) {
  return (
    <Box as="section" aria-label={title} py="1" borderTopWidth="1px" borderColor="border.muted">
      <Flex align="center" justify="space-between" ps="4" pe="3">
        <Heading as="h3" textStyle="caption" color="fg.muted" fontWeight="semibold">
          {title}
        </Heading>
        {action}
      </Flex>
      <ul>{children}</ul>
    </Box>
  );
}

/** Zooms to a place on Earth, and says why not while the map shows a plain grid. */
export function useEarth() {
  const { t } = useTranslation();
  const onEarth = useSheet().frame.kind === "earth";
  return {
    unseen: onEarth ? null : t("projectMap.notOnGrid"),
    zoom: (bounds?: Bounds | null) => onEarth && bounds && workspaceCamera.fit(boundsToMap(EARTH, bounds)),
  };
}

interface Choice {
  id: string;
  label: string;
  chosen: boolean;
}

/** Each tick takes effect at once. */
export function Choices({
  choices,
  empty,
  onChange,
}: {
  choices: Choice[];
  empty: string;
  onChange: (id: string, chosen: boolean) => void;
}) {
  const { t } = useTranslation();
  const [sought, setSought] = useState("");
  if (choices.length === 0) return <Text color="fg.muted">{empty}</Text>;
  const found = choices.filter(({ label }) => searchKeyOf(label).includes(searchKeyOf(sought.trim())));
  return (
    <Stack gap="2.5">
      <SearchInput label={t("projectMap.groups.search")} value={sought} onChange={setSought} />
      {found.slice(0, MOST_LISTED).map(({ id, label, chosen }) => (
        <CheckField key={id} label={label} checked={chosen} onChange={(on) => onChange(id, on)} />
      ))}
      {found.length === 0 && <Text color="fg.muted">{t("projectMap.noMatch")}</Text>}
      {found.length > MOST_LISTED && <Text color="fg.muted">{t("projectMap.narrow")}</Text>}
    </Stack>
  );
}

export function ChoiceDialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}) {
  const { t } = useTranslation();
  return (
    <Modal title={title} onClose={onClose} footer={<Button onClick={onClose}>{t("projectMap.done")}</Button>}>
      {children}
    </Modal>
  );
}
