import { useSelector } from "@xstate/react";
import { useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { boundsOf } from "#core/survey/feature-table.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { CrewMarks } from "#src/map/crews/CrewMarks.tsx";
import type { CrewPicture, DeviceMark } from "#src/map/crews/paint-crews.ts";
import { useTakenMap } from "#src/map/sketch/taken-map.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { go, usePlace } from "#src/state/address.ts";
import { showRecord, useCrewDrawer } from "#src/state/crews.ts";
import { isMeasuring } from "#src/state/measuring.ts";
import { isTracing } from "#src/state/scene.ts";
import { useSpace } from "#src/state/space.ts";
import { useFollowing } from "./live.ts";
import { locator } from "./reporting.ts";
import { useTrackOfToday } from "./tracks.ts";
import { type Member, useCrew, useCrewChoices, useCrewTab, useDevices, useRecords, useWarnings } from "./use-crew.ts";
import { useTarget } from "./use-target.ts";
import { ageText, isStale } from "./wording.ts";

/** Takes the map to a chosen record or device, keeps that device in view, and finds the crew from afar. */
function useCamera(members: Member[], chosen: Member | undefined): void {
  const [record, follows, tab] = [
    useCrewDrawer((drawer) => drawer.record),
    useCrewChoices((choices) => choices.follows),
    useCrewTab(),
  ];
  const isFar = () => (camera.state.getState().live?.zoom ?? 0) < 12;

  useEffect(() => {
    const { latitude, longitude } = record ?? {};
    if (typeof latitude !== "number" || typeof longitude !== "number") return;
    if (isFar()) camera.fit([longitude, latitude, longitude, latitude], 17);
    else camera.reveal([longitude, latitude]);
  }, [record]);

  const { latitude, longitude } = ((tab === "devices" || tab === "replay") && chosen?.at) || {};
  const goToChosen = useEffectEvent(() => {
    const { bounds } = camera.state.getState().live!;
    const isNear =
      !isFar() && Math.abs(longitude! - bounds[0]) + Math.abs(latitude! - bounds[1]) < 4 * (bounds[2] - bounds[0]);
    if (isNear) camera.reveal([longitude!, latitude!]);
    else camera.fit([longitude!, latitude!, longitude!, latitude!], 17);
  });
  const shownId = latitude === undefined ? null : chosen?.device.id;
  useEffect(() => {
    if (shownId) goToChosen();
  }, [shownId]);
  useEffect(() => {
    if (follows && latitude !== undefined && longitude !== undefined) camera.reveal([longitude, latitude]);
  }, [follows, latitude, longitude]);

  const places = members.flatMap(({ at }) => at ?? []);
  const bounds = boundsOf({
    east: places.map((place) => place.longitude),
    north: places.map((place) => place.latitude),
  });
  useEffect(() => useCrewDrawer.setState({ bounds }));
  const find = useEffectEvent(() => {
    if (bounds && tab && !chosen && !record && (camera.state.getState().live?.zoom ?? 0) < 6) camera.fit(bounds, 17);
  });
  const hasBounds = bounds !== null;
  useEffect(() => find(), [hasBounds]);
}

function Crew() {
  const { t } = useTranslation();
  const [space, tab, chosenId] = [useSpace(), useCrewTab(), usePlace("device")];
  const [{ members, time }, warnings, draft] = [
    useCrew(),
    useWarnings().data ?? [],
    useCrewChoices((choices) => choices.draft),
  ];
  const chosen = members.find(({ device }) => device.id === chosenId);
  const earlier = useTrackOfToday(tab === "devices" ? chosen?.device : undefined)?.positions;
  const [position, target] = [useSelector(locator, ({ context }) => context.position), useTarget()];
  const chosenRecord = useCrewDrawer((drawer) => drawer.record?.id);
  const records = (useRecords().query.data?.items ?? []).filter(
    (record) => record.latitude !== null && (tab !== "replay" || Date.parse(record.time) <= time),
  );
  useCamera(members, chosen);

  const devices = members.map((member): DeviceMark => {
    const { device, at, last, track, past } = member;
    const [isOld, isChosen] = [isStale(member, time), member === chosen];
    const label = [
      device.name,
      device.simulated && t("notes.crews.simulated"),
      isOld && last && ageText(t, last.time, time),
    ];
    const before = (isChosen && earlier?.filter((each) => each.time < (track[0]?.time ?? 0))) || [];
    const whole = before.length > 0 ? [...before, ...track] : track;
    return {
      id: device.id,
      label: label.filter(Boolean).join(" · "),
      at,
      last,
      isStale: isOld,
      isChosen,
      track: whole,
      past: before.length + past,
    };
  });
  const picture: CrewPicture = {
    isVeiled: tab !== null && tab !== "own" && !draft && devices.some(({ track }) => track.length > 0),
    devices,
    fences: [
      ...warnings.flatMap(({ id, name, enabled, condition: { kind, fence } }) =>
        fence && id !== draft?.id && (enabled || tab === "warnings")
          ? { label: name, fence, isForbidden: kind === "enter", isOff: !enabled }
          : [],
      ),
      ...(draft?.fence.length ? [{ label: "", fence: draft.fence, isForbidden: false, isOff: false }] : []),
    ],
    records: records.map(({ id, latitude, longitude, acknowledgedAt }) => ({
      latitude: latitude!,
      longitude: longitude!,
      isOpen: !acknowledgedAt,
      isChosen: tab === "records" && id === chosenRecord,
    })),
    own: position && { position, target },
  };

  function pick({ device, record }: { device?: number; record?: number }) {
    if (isTracing() || isMeasuring() || useTakenMap.getState().taken || tab === "own" || draft) return;
    if (record !== undefined && tab !== "replay" && (device === undefined || tab === "records"))
      return showRecord(records[record]!, space.id);
    if (device === undefined) return;
    if (tab !== "replay") useCrewDrawer.setState({ tab: "devices" });
    go({ drawer: "/crew", device: devices[device]!.id });
  }
  return <CrewMarks camera={camera} picture={picture} onPick={pick} />;
}

/** Devices, fences and warnings. It goes inside the map. */
export default function CrewOnMap() {
  const { id } = useSpace();
  useFollowing(useDevices().data?.length ? id : null);
  return useSheet().frame.kind === "earth" && <Crew />;
}
