import { Badge, Box, Flex } from "@chakra-ui/react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { go, usePlace } from "#src/state/address.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { QualityMark } from "#src/ui/QualityMark.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import type { Member } from "./use-crew.ts";
import { ageText, isStale, KIND_ICONS, solutionText } from "./wording.ts";

const PAGE = 30;

interface Props {
  members: Member[];
  time: number;
  /** What a device that has no position yet is said to be. */
  unseen: string;
  /** Shown under the open one. */
  details: (member: Member) => ReactNode;
}

export function Simulated() {
  const { t } = useTranslation();
  return (
    <Badge colorPalette="purple" fontSize="12px" flexShrink="0">
      {t("notes.crews.simulated")}
    </Badge>
  );
}

export function DeviceList({ members, time, unseen, details }: Props) {
  const { t } = useTranslation();
  const [[sought, setSought], [most, setMost], chosenId] = [useState(""), useState(PAGE), usePlace("device")];
  const found = sought
    ? members.filter(({ device }) => searchKeyOf(device.name).includes(searchKeyOf(sought.trim())))
    : members;
  // One that was picked on the map is listed, however far down it would be.
  const shown = [...found.slice(most).filter(({ device }) => device.id === chosenId), ...found.slice(0, most)];
  return (
    <>
      {(members.length > 8 || sought) && (
        <Box px="4" pt="2">
          <SearchInput label={t("crews.search")} value={sought} onChange={setSought} />
        </Box>
      )}
      <Box as="ul" aria-label={t("crews.tab.devices")} py="2">
        {shown.map((member) => {
          const { device, last, trouble } = member;
          const [Icon, isChosen] = [KIND_ICONS[device.kind], device.id === chosenId];
          const detail = (
            <Flex as="span" align="center" gap="1">
              {last && (
                <Box as="span" {...(isStale(member, time) && { filter: "grayscale(1)" })}>
                  <QualityMark name={last.solution} />
                </Box>
              )}
              {last
                ? `${solutionText(t, last)} · ${ageText(t, last.time, time)}`
                : trouble
                  ? t("crews.refused")
                  : unseen}
            </Flex>
          );
          return [
            <ListRow
              key={device.id}
              icon={<Icon size={16} />}
              title={device.name}
              detail={detail}
              current={isChosen}
              onOpen={() => go({ device: isChosen ? null : device.id })}
            >
              {device.simulated && <Simulated />}
            </ListRow>,
            isChosen && (
              <Box key="details" as="li" px="4" pt="2" pb="3" mb="1" borderBottomWidth="1px" borderColor="border.muted">
                {details(member)}
              </Box>
            ),
          ];
        })}
      </Box>
      {found.length === 0 && (
        <Box px="4" color="fg.muted">
          {t("common.nothingFound")}
        </Box>
      )}
      {found.length > most && (
        <QuietButton mx="4" mb="3" onClick={() => setMost(most + PAGE)}>
          {t("common.showMore")}
        </QuietButton>
      )}
    </>
  );
}
