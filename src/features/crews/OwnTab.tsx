import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { Crosshair, LocateFixed, Navigation2, Search } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { geodesicTo } from "#core/geodesy/distance.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Placed } from "#core/survey/crews/position.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { usePlace } from "#src/state/address.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { useSpace, useSpaces } from "#src/state/space.ts";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useLive, useNow } from "./live.ts";
import { PositionFacts } from "./PositionFacts.tsx";
import { locator, OLD_MS, sharer } from "./reporting.ts";
import { useTarget } from "./use-target.ts";
import { durationText } from "./wording.ts";

function Guide({ position }: { position: Placed }) {
  const { t } = useTranslation();
  const [{ frame, ruler }, chosen, selected] = [useSheet(), useTarget(), usePlace("selected")];
  const [target, unit] = [frame.kind === "earth" ? chosen : null, ruler.system?.unit ?? "metre"];
  const way = target && geodesicTo([position.longitude, position.latitude], [target.longitude, target.latitude]);
  const age = useNow() - useLive(({ offset }) => offset) - position.time;
  function showBoth() {
    const places = target ? [position, target] : [position];
    const bounds = boundsOf({
      east: places.map(({ longitude }) => longitude),
      north: places.map(({ latitude }) => latitude),
    })!;
    if (frame.kind === "earth") workspaceCamera.fit(bounds, 19);
  }
  const showAtFirst = useEffectEvent(showBoth);
  useEffect(() => showAtFirst(), []);
  // A point that is picked takes the place of a typed one.
  useEffect(() => {
    if (selected) useMapFocus.setState({ marker: null });
  }, [selected]);

  const tools = (
    <Flex my="-1" me="-1">
      <ToolButton icon={Search} label={t("crews.own.find")} onClick={() => openDialog({ kind: "search" })} />
      <ToolButton icon={Crosshair} label={t("crews.own.showMe")} onClick={showBoth} />
    </Flex>
  );
  const length = (metres: number) => `${(metres / METRES_PER_UNIT[unit]).toFixed(1)} ${t(`units.symbol.${unit}`)}`;
  return (
    <Section title={target ? t("crews.own.to", { name: target.name }) : t("crews.own.target")} action={tools}>
      {way ? (
        <Flex role="group" aria-label={t("crews.own.target")} align="center" gap="4">
          <Box color="accent.fg" rotate={`${way.azimuth}deg`}>
            <Navigation2 size={36} fill="currentColor" />
          </Box>
          <Box fontVariantNumeric="tabular-nums">
            <Text fontSize="22px" lineHeight="28px" fontWeight="semibold">
              {length(way.distance)}
            </Text>
            <Text color="fg.muted">{t("crews.own.bearing", { degrees: Math.round(way.azimuth) % 360 })}</Text>
          </Box>
        </Flex>
      ) : (
        <Text color="fg.muted">{t("crews.own.chooseTarget")}</Text>
      )}
      {age > OLD_MS && <Message tone="warning">{t("crews.own.old", { age: durationText(t, age / 1000) })}</Message>}
      {way && way.distance < (position.accuracy ?? 0) && (
        <Message tone="info">{t("crews.own.arrived", { accuracy: length(position.accuracy!) })}</Message>
      )}
    </Section>
  );
}

function Sharing() {
  const { t } = useTranslation();
  const { context, value } = useSelector(sharer, (snapshot) => snapshot);
  const [current, spaces, isOff] = [useSpace(), useSpaces(), value === "off"];
  const space = (!isOff && spaces.find(({ id }) => id === context.assignment?.spaceId)) || current;
  const text = space.kind === "personal" ? "personal" : isOff ? "offer" : "sharing";
  return (
    <Section title={t("crews.own.share")}>
      <Text color="fg.muted" overflowWrap="anywhere">
        {t(`crews.own.${text}`, { group: space.name })}
      </Text>
      {context.failure && (
        <Message tone="warning" boxed>
          {context.failure.status === 0 && context.unsent.length > 0
            ? t(isOff ? "crews.own.lost" : "crews.own.offline", { amount: context.unsent.length })
            : context.failure.message}
        </Message>
      )}
      {isOff ? (
        <Button onClick={() => sharer.send({ type: "start", assignment: { spaceId: current.id } })}>
          {t("crews.own.start")}
        </Button>
      ) : (
        <QuietButton loading={typeof value === "string"} onClick={() => sharer.send({ type: "stop" })}>
          {t("crews.own.stop")}
        </QuietButton>
      )}
    </Section>
  );
}

export function OwnTab() {
  const { t } = useTranslation();
  const {
    context: { position, trouble },
    value,
  } = useSelector(locator, (snapshot) => snapshot);
  const problem = trouble && (
    <Stack px="4" pt="3">
      <Message tone={trouble === "unavailable" ? "warning" : "error"} boxed>
        {t(`crews.own.trouble.${trouble}`)}
      </Message>
    </Stack>
  );
  if (value === "off") {
    return (
      <>
        {problem}
        <Empty icon={LocateFixed} title={t("crews.own.title")} text={t("crews.own.help")}>
          <Button onClick={() => locator.send({ type: "start" })}>{t("crews.own.locate")}</Button>
        </Empty>
      </>
    );
  }
  return (
    <>
      {problem}
      {position && <Guide position={position} />}
      <Sharing />
      <Section title={t("crews.own.title")} borderBottomWidth="0">
        {position ? (
          <PositionFacts last={position} place={position} />
        ) : (
          <Text role="status" color="fg.muted">
            {t("crews.own.seeking")}
          </Text>
        )}
        <QuietButton onClick={() => locator.send({ type: "stop" })}>{t("crews.own.off")}</QuietButton>
      </Section>
    </>
  );
}
