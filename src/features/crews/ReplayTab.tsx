import { Box, Flex, Input, Slider, Stack, Text } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { useSelector } from "@xstate/react";
import dayjs from "dayjs";
import { CalendarOff, ChevronLeft, ChevronRight, FileDown, Pause, Play } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Track } from "#core/contract/schemas/crews.ts";
import { isPlaced } from "#core/survey/crews/position.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { useLanguage } from "#src/state/language.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { Select } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SliderControl } from "#src/ui/SliderControl.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { DeviceList } from "./DeviceList.tsx";
import { PositionFacts } from "./PositionFacts.tsx";
import { saveTrack, today } from "./tracks.ts";
import { type Member, replay, useCrew, useCrewChoices, useReplayedDay } from "./use-crew.ts";

const PACES = [1, 10, 60, 300, 1200];
const clockOf = (time: number) => dayjs(time).format("HH:mm:ss");

function Player() {
  const { t } = useTranslation();
  const { context, value } = useSelector(replay, (snapshot) => snapshot);
  const [from, to, second] = [
    Math.floor(context.from / 1000),
    Math.ceil(context.to / 1000),
    Math.round(context.time / 1000),
  ];
  if (value === "closed") return null;
  return (
    <Stack gap="2" px="4" py="3" borderBottomWidth="1px" borderColor="border.muted">
      <Flex align="center" gap="2">
        <ToolButton
          ms="-2"
          icon={value === "playing" ? Pause : Play}
          label={t(value === "playing" ? "crews.replay.pause" : "crews.replay.play")}
          onClick={() => replay.send({ type: "toggle" })}
        />
        <Text flex="1" fontSize="16px" fontWeight="semibold" fontVariantNumeric="tabular-nums">
          {clockOf(context.time)}
        </Text>
        <Box w="88px">
          <Select
            aria-label={t("crews.simulator.pace")}
            value={String(context.pace)}
            options={PACES.map((pace) => [String(pace), `${pace}×`] as const)}
            onChange={(pace) => replay.send({ type: "pace", pace: Number(pace) })}
          />
        </Box>
      </Flex>
      <Slider.Root
        size="sm"
        min={from}
        max={Math.max(to, from + 1)}
        value={[second]}
        aria-label={[t("crews.fact.time")]}
        getAriaValueText={({ value: own }) => clockOf(own * 1000)}
        onValueChange={({ value: [own] }) => replay.send({ type: "seek", time: own! * 1000 })}
      >
        <SliderControl />
      </Slider.Root>
      <Flex justify="space-between" textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums">
        <span>{clockOf(context.from)}</span>
        <span>{clockOf(context.to)}</span>
      </Flex>
    </Stack>
  );
}

function Details({ member: { device, last, place }, strays }: { member: Member; strays: number }) {
  const { t } = useTranslation();
  const [{ language }, day] = [useLanguage(), useCrewChoices((choices) => choices.day)];
  const saving = useMutation({ mutationFn: () => saveTrack(t, language, device, day) });
  return (
    <Stack gap="2">
      {last && <PositionFacts last={last} place={place} />}
      {strays > 0 && <Message tone="info">{t("crews.replay.strays", { amount: strays })}</Message>}
      <QuietButton loading={saving.isPending} onClick={() => saving.mutate()}>
        <FileDown /> {t("crews.replay.export")}
      </QuietButton>
      <Failure error={saving.error} />
    </Stack>
  );
}

function Day({ tracks }: { tracks: Track[] }) {
  const { t } = useTranslation();
  const isOnEarth = useSheet().frame.kind === "earth";
  useEffect(() => {
    const [from, to] = [
      Math.min(...tracks.map(({ positions }) => positions[0]!.time)),
      Math.max(...tracks.map(({ positions }) => positions.at(-1)!.time)),
    ];
    replay.send({ type: "open", from, to });
    const places = tracks.flatMap(({ positions }) => positions.filter(isPlaced));
    const bounds = boundsOf({
      east: places.map(({ longitude }) => longitude),
      north: places.map(({ latitude }) => latitude),
    });
    if (bounds && isOnEarth) workspaceCamera.fit(bounds, 19);
    return () => replay.send({ type: "close" });
  }, [tracks, isOnEarth]);
  const straysOf = ({ device }: Member) => tracks.find(({ deviceId }) => deviceId === device.id)!.strays;
  return (
    <>
      <Player />
      <DeviceList
        {...useCrew()}
        unseen={t("crews.replay.notYet")}
        details={(member) => <Details member={member} strays={straysOf(member)} />}
      />
    </>
  );
}

export function ReplayTab() {
  const { t } = useTranslation();
  const [day, tracks] = [useCrewChoices((choices) => choices.day), useReplayedDay()];
  /** A date on its way to being whole. */
  const [typed, setTyped] = useState<string | null>(null);
  function choose(chosen: string) {
    setTyped(null);
    useCrewChoices.setState({ day: chosen });
  }
  const step = (days: number) => choose(dayjs(day).add(days, "day").format("YYYY-MM-DD"));
  // Today's tracks will have grown by the next visit.
  const { refetch } = tracks;
  useEffect(() => void refetch({ cancelRefetch: false }), [refetch]);
  return (
    <>
      <Flex gap="1" px="2" py="2" borderBottomWidth="1px" borderColor="border.muted">
        <ToolButton icon={ChevronLeft} label={t("crews.replay.earlier")} onClick={() => step(-1)} />
        <Input
          type="date"
          aria-label={t("crews.replay.day")}
          min="2000-01-01"
          max={today()}
          value={typed ?? day}
          onChange={({ target }) =>
            target.value && target.validity.valid ? choose(target.value) : setTyped(target.value)
          }
        />
        <ToolButton
          icon={ChevronRight}
          label={t("crews.replay.later")}
          disabledReason={day >= today() ? t("crews.replay.isToday") : null}
          onClick={() => step(1)}
        />
      </Flex>
      <Loaded query={tracks}>
        {(all) =>
          all.length > 0 ? (
            <Day tracks={all} />
          ) : (
            <Empty icon={CalendarOff} title={t("crews.replay.none")} text={t("crews.replay.noneHelp")} />
          )
        }
      </Loaded>
    </>
  );
}
