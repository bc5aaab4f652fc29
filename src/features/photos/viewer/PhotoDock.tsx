import { Flex, Grid } from "@chakra-ui/react";
import { Check, ChevronLeft, ChevronRight, ImageOff, Maximize2, Scan, Spline, X } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Pixel, shownAt } from "#core/survey/photos/camera.ts";
import { textAt } from "#core/survey/text-column.ts";
import { linedUp, usePartnerCount } from "#src/features/photos/propose.ts";
import { useFix } from "#src/features/photos/use-fix.ts";
import { usePorts } from "#src/features/photos/use-ports.ts";
import { type OpenTask, useChoices, useMarking, useTask } from "#src/features/photos/use-task.ts";
import { go, usePlace } from "#src/state/address.ts";
import { useFeatureTable } from "#src/state/layer-data.ts";
import { marking, usePhotosOnShow } from "#src/state/photo-tasks.ts";
import { useSelection } from "#src/state/selection.ts";
import { Empty, Loading } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Filmstrip } from "./Filmstrip.tsx";
import { Pane, type Pictured } from "./Pane.tsx";
import { useFigures } from "./use-tracing.ts";
import type { View } from "./view.ts";

const show = (photo: string) => go({ photo }, { replace: true });

/** A camera that is picked on the map opens its photo. */
function usePickedCamera({ layer }: OpenTask): void {
  const table = useFeatureTable(layer.version).data;
  const [{ rows }, isActive] = [useSelection(table), usePlace("layer") === layer.id];
  const photo = isActive && table && rows.length === 1 ? textAt(table.names, rows[0]!) : null;
  useEffect(() => {
    if (photo) go({ photo, selected: null }, { replace: true });
  }, [photo]);
}

function MarkButtons({ photo }: { photo: string }) {
  const { t } = useTranslation();
  const { marks, proposals } = useMarking();
  const [isMarked, isProposed] = [marks, proposals].map((all) => all.some((mark) => mark.photo === photo));
  return (
    <>
      {isProposed && (
        <ToolButton
          icon={Check}
          label={t("photos.accept", { name: photo })}
          onClick={() => marking.send({ type: "accept", photo })}
        />
      )}
      {(isMarked || isProposed) && (
        <ToolButton
          icon={X}
          label={t(isMarked ? "photos.unmarkHere" : "photos.reject")}
          onClick={() => marking.send({ type: "unmark", photo })}
        />
      )}
    </>
  );
}

function Viewer({ open, photos }: { open: OpenTask; photos: Pictured[] }) {
  const { t } = useTranslation();
  const { marks, proposals, reopened } = useMarking();
  const [{ fix }, figures] = [useFix(open), useFigures(open)];
  const [wanted, showsFeatures, [fits, setFits]] = [
    usePlace("photo"),
    useChoices((choices) => choices.showsFeatures),
    useState(0),
  ];
  const at = Math.max(
    photos.findIndex(({ name }) => name === wanted),
    0,
  );
  const main = photos[at]!;
  const [[first], count] = [marks, usePartnerCount()];
  const partners = useMemo(() => linedUp(open, marks), [open, marks]);
  const lined = partners.map(({ camera }) => camera.name);
  const marked = marks.map(({ photo }) => photo);
  const order = [...new Set([...marked.slice(0, 1), ...lined.slice(0, count), ...marked])];
  const others = order
    .filter((name) => name !== main.name)
    .slice(0, count)
    .flatMap((name) => photos.find((photo) => photo.name === name) ?? []);
  const onShow = JSON.stringify([main, ...others].map(({ name }) => name));
  const layerId = open.layer.id;
  useEffect(() => {
    usePhotosOnShow.setState({ layerId, photos: JSON.parse(onShow) });
    return () => usePhotosOnShow.setState({ layerId: null, photos: [] });
  }, [layerId, onShow]);

  /** Close up where the point's place is known, and from further off where it is only likely. */
  function aimIn({ name, picture }: Pictured): View | undefined {
    const camera = open.cameras.get(name);
    const own = [...marks, ...proposals].find(({ photo }) => photo === name);
    const known: Pixel | null | undefined = own ? [own.x, own.y] : fix && camera && shownAt(camera, fix.point);
    const centre = known ?? partners.find((each) => each.camera.name === name)?.pixel;
    return centre && { centre, scale: own ? Math.max(1800 / picture.width, 1) : 900 / picture.width };
  }
  const common = { open, figures, point: marks.length > 1 ? fix?.point : undefined };
  return (
    <Flex as="section" aria-label={t("photos.viewer")} direction="column" h="full">
      <Grid
        flex="1"
        minH="0"
        gap="2px"
        templateColumns={{ base: "1fr", sm: "minmax(0, 1fr) minmax(0, 0.85fr)" }}
        templateRows={{ base: "4fr 3fr", sm: "1fr" }}
      >
        <MainPane
          key={`${main.name} ${fits} ${reopened?.id}`}
          {...common}
          photo={main}
          first={fits === 0 ? aimIn(main) : undefined}
        >
          <MarkButtons photo={main.name} />
          <ToolButton
            icon={Spline}
            label={t("photos.showFeatures")}
            pressed={showsFeatures}
            onClick={() => useChoices.setState({ showsFeatures: !showsFeatures })}
          />
          <ToolButton icon={Scan} label={t("photos.whole")} onClick={() => setFits(fits + 1)} />
        </MainPane>
        <Grid
          gap="2px"
          minH="0"
          templateColumns={others.length > 2 ? "1fr 1fr" : { base: "1fr 1fr", sm: "1fr" }}
          autoRows="1fr"
          bg="bg.subtle"
        >
          {others.map((photo) => (
            <SidePane key={photo.name} {...common} photo={photo} aim={aimIn(photo)} />
          ))}
          {others.length === 0 && (
            <Flex gridColumn="1 / -1" p="4" align="center" justify="center" textAlign="center" color="fg.muted">
              {open.cameras.size > 0 && t(first ? "photos.noPartners" : "photos.partnersHelp")}
            </Flex>
          )}
        </Grid>
      </Grid>
      <Flex align="center" px="1" borderTopWidth="1px" dir="ltr">
        <ToolButton icon={ChevronLeft} label={t("photos.previous")} onClick={() => show(photos.at(at - 1)!.name)} />
        <Filmstrip
          open={open}
          photos={photos}
          current={main.name}
          seeing={first ? new Set([...marked, ...lined]) : null}
        />
        <ToolButton
          icon={ChevronRight}
          label={t("photos.next")}
          onClick={() => show(photos[(at + 1) % photos.length]!.name)}
        />
      </Flex>
    </Flex>
  );
}

type PaneProps = Parameters<typeof Pane>[0];

/** It opens on the point in hand, and from then on goes only where its user takes it. */
function MainPane({ first, ...props }: PaneProps & { first?: View }) {
  const [aim] = useState(first);
  return <Pane {...props} aim={aim} />;
}

/** It follows the point, but stays still under a mark that its user is placing. */
function SidePane({ aim: wanted, ...props }: PaneProps) {
  const { t } = useTranslation();
  const { name } = props.photo;
  const { marks, reopened } = useMarking();
  const [held, setHeld] = useState({ aim: wanted, reopened });
  const isHeld = marks.some(({ photo }) => photo === name) && held.reopened === reopened;
  if (!isHeld && (JSON.stringify(held.aim) !== JSON.stringify(wanted) || held.reopened !== reopened))
    setHeld({ aim: wanted, reopened });
  return (
    <Pane {...props} aim={held.aim}>
      <MarkButtons photo={name} />
      <ToolButton icon={Maximize2} label={t("photos.enlarge", { name })} onClick={() => show(name)} />
    </Pane>
  );
}

function Photos({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  usePorts(open);
  usePickedCamera(open);
  const photos = useMemo(() => open.task.photos.filter((photo): photo is Pictured => photo.picture !== null), [open]);
  return photos.length > 0 ? (
    <Viewer open={open} photos={photos} />
  ) : (
    <Empty icon={ImageOff} title={t("photos.onlyPoses")} text={t("photos.noPictures")} />
  );
}

export default function PhotoDock() {
  const open = useTask();
  return open ? <Photos key={open.layer.id} open={open} /> : <Loading />;
}
