import { Checkbox, Flex, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { ChevronLeft, ChevronRight, CircleMinus, Spline } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { carrySpot } from "#core/survey/drawing/carry.ts";
import { handlesOf } from "#core/survey/drawing/handles.ts";
import { NO_RISE } from "#core/survey/drawing/move.ts";
import { isLinear } from "#core/survey/drawing/paths.ts";
import { type Reshaping, withHeightOf } from "#core/survey/drawing/reshape.ts";
import { storedVertex } from "#core/survey/drawing/side-index.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { bringIntoView } from "#src/map/sketch/sheet-space.ts";
import { Message } from "#src/ui/notes.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { noteUse, useDraft } from "./draft.ts";
import { OutlineControls } from "./DrawControls.tsx";
import { isRelative } from "./read-entry.ts";
import { type ToolName, TOOLS } from "./tools.ts";
import { type Complete, TypedEntry } from "./TypedEntry.tsx";
import type { Bench } from "./use-bench.ts";
import { place, useProgress } from "./use-progress.ts";

function Prompt({ tool, text }: { tool: ToolName; text: string }) {
  const { t } = useTranslation();
  const { refused } = useProgress(tool);
  if (!refused) return <Text minH="10">{text}</Text>;
  return (
    <Message tone="error" boxed>
      {t(`draw.refused.${refused.reason}`)}
    </Message>
  );
}

function KeepHeights() {
  const { t } = useTranslation();
  const checked = useDraft(({ keepHeights }) => keepHeights);
  return (
    <Checkbox.Root
      size="sm"
      minH={{ base: "11", md: "0" }}
      checked={checked}
      onCheckedChange={() => useDraft.setState({ keepHeights: !checked })}
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label fontWeight="normal">{t("draw.keepHeights")}</Checkbox.Label>
    </Checkbox.Root>
  );
}

export function MoveControls({ bench }: { bench: Bench }) {
  const { t } = useTranslation();
  const { table, rows } = bench;
  const base = useProgress("move").from;
  const first = useMemo(() => storedVertex(table, table.vertexStarts[rows[0]!]!), [table, rows]);
  function run({ mode, aimed, from, rise = NO_RISE }: Complete) {
    if (isRelative(mode)) TOOLS.move.send({ type: "shift", base: from!, target: aimed.vertex, rise });
    else place("move", bench, aimed);
  }
  return (
    <>
      <Prompt tool="move" text={base ? t("draw.prompt.target") : t("draw.prompt.base")} />
      <KeepHeights />
      <TypedEntry
        bench={bench}
        modes={["offsets", "leg", "coordinates", "point"]}
        from={base ?? first}
        risesAlone
        actions={(mode) => [{ label: base || isRelative(mode) ? t("draw.doMove") : t("draw.setBase"), run }]}
      />
    </>
  );
}

export function SplitControls({ bench }: { bench: Bench }) {
  const { t } = useTranslation();
  const feature = useSelector(TOOLS.split, ({ context }) => context.subject?.feature);
  if (feature?.shape === "area") return <OutlineControls tool="split" bench={bench} />;
  return (
    <>
      <Prompt tool="split" text={t("draw.prompt.splitLine")} />
      <TypedEntry
        bench={bench}
        modes={["along", "coordinates", "point"]}
        from={null}
        line={feature}
        actions={() => [{ label: t("draw.doSplit"), run: ({ aimed }) => place("split", bench, aimed) }]}
      />
    </>
  );
}

export function ReshapeControls({ bench }: { bench: Bench }) {
  const { t } = useTranslation();
  const subject = useSelector(TOOLS.reshape, ({ context }) => context.subject);
  const picked = useSelector(TOOLS.reshape, ({ context }) => context.picked);
  const bending = useDraft((draft) => draft.bending);
  const corners = useMemo(
    () => (subject ? handlesOf(subject.space, subject.feature).filter(({ kind }) => kind !== "side") : []),
    [subject],
  );
  const at = corners.findIndex(({ index }) => index === picked);
  const vertex = corners[at]?.at;
  const linear = subject !== null && isLinear(subject.feature);

  function step(by: number) {
    const next = corners.at(at < 0 ? Math.min(by, 0) : (at + by) % corners.length)!;
    TOOLS.reshape.send({ type: "pick", index: next.index });
    const spot = carrySpot(next.at, bench.space, bench.sheet);
    if (spot) bringIntoView(workspaceCamera, bench.frame, spot);
  }
  const send = (change: Reshaping) => TOOLS.reshape.send({ type: "change", change });
  const action = (kind: "move" | "insert" | "bend", label: string) => ({
    label,
    run({ mode, aimed }: Complete) {
      // Offsets with no change of height leave the height as it is.
      const keeps = isRelative(mode)
        ? aimed.vertex.height === null
        : mode === "point" && useDraft.getState().keepHeights;
      noteUse(aimed);
      send({ kind, index: picked!, to: kind === "move" && keeps ? withHeightOf(vertex!, aimed.vertex) : aimed.vertex });
    },
  });
  const adding = bending ? action("bend", t("draw.bendThrough")) : action("insert", t("draw.insertAfter"));

  return (
    <>
      <Prompt tool="reshape" text={bending && linear ? t("draw.prompt.bend") : t("draw.prompt.reshape")} />
      <Flex align="center">
        <ToolButton icon={ChevronLeft} label={t("draw.previousVertex")} onClick={() => step(-1)} />
        <Text
          fontVariantNumeric="tabular-nums"
          whiteSpace="nowrap"
        >{`${vertex ? at + 1 : "—"} / ${corners.length}`}</Text>
        <ToolButton icon={ChevronRight} label={t("draw.nextVertex")} me="auto" onClick={() => step(1)} />
        {linear && (
          <ToolButton
            icon={Spline}
            label={t("draw.bend")}
            shortcut="Q"
            pressed={bending}
            onClick={() => useDraft.setState({ bending: !bending })}
          />
        )}
        <ToolButton
          icon={CircleMinus}
          label={t("draw.removeVertex")}
          shortcut="Delete"
          disabledReason={vertex ? null : t("draw.pickVertex")}
          onClick={() => send({ kind: "remove", index: picked! })}
        />
      </Flex>
      <KeepHeights />
      {vertex && (
        <TypedEntry
          bench={bench}
          modes={["coordinates", "point", "leg", "offsets"]}
          from={vertex}
          editing={vertex}
          actions={() => [action("move", t("draw.moveVertex")), ...(linear ? [adding] : [])]}
        />
      )}
    </>
  );
}
