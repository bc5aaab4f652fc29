import { Button, Flex, Grid, Text } from "@chakra-ui/react";
import { CornerUpLeft, Eraser, Spline } from "lucide-react";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { isNameTaken, nextSpotName } from "#core/survey/drawing/names.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useDraft } from "./draft.ts";
import { TOOLS } from "./tools.ts";
import { TypedEntry } from "./TypedEntry.tsx";
import type { Bench } from "./use-bench.ts";
import { finish, place, useProgress } from "./use-progress.ts";

function Naming({ numbered, bench: { table, layer } }: { numbered: boolean; bench: Bench }) {
  const { t } = useTranslation();
  const typed = useDraft((draft) => draft.name);
  const code = useDraft((draft) => draft.code);
  const next = useMemo(() => (numbered ? nextSpotName(table) : ""), [numbered, table]);
  const taken = useMemo(() => numbered && typed !== null && isNameTaken(table, typed.trim()), [numbered, table, typed]);
  return (
    <>
      <Grid templateColumns="1fr 1fr" gap="2">
        <TextField
          label={t("common.name")}
          placeholder={t("draw.optional")}
          autoComplete="off"
          value={typed ?? next}
          onChange={(name) => useDraft.setState({ name })}
        />
        <TextField
          label={t("draw.code")}
          placeholder={t("draw.optional")}
          autoComplete="off"
          list="drawing-codes"
          value={code}
          onChange={(text) => useDraft.setState({ code: text })}
        />
        <datalist id="drawing-codes">
          {layer.version.setup.codeSet?.rules.map((each) => (
            <option key={each.code} value={each.code} />
          ))}
        </datalist>
      </Grid>
      {taken && <Message tone="warning">{t("draw.nameTaken")}</Message>}
    </>
  );
}

export function SpotControls({ bench }: { bench: Bench }) {
  const { t } = useTranslation();
  const { from } = useProgress("spot");
  return (
    <>
      <Text>{t("draw.prompt.spot")}</Text>
      <Naming numbered bench={bench} />
      <TypedEntry
        bench={bench}
        modes={["coordinates", "point", "leg", "offsets"]}
        from={from}
        fromNamed
        actions={() => [{ label: t("draw.addSpot"), run: ({ aimed }) => place("spot", bench, aimed) }]}
      />
    </>
  );
}

/** For a line, an area, or the cut across one. */
export function OutlineControls({ tool, bench }: { tool: "line" | "area" | "split"; bench: Bench }) {
  const { t } = useTranslation();
  const { vertices, from, curving, refused } = useProgress(tool);
  const ending = from?.join === "arcMiddle";
  const prompt = !from ? (tool === "split" ? "cut" : "first") : curving ? "arcMiddle" : ending ? "arcEnd" : "next";
  const none = from ? null : t("draw.noVertices");
  return (
    <>
      <Flex gap="1" wrap="wrap">
        <Button disabled={vertices.length < 2} onClick={() => finish(tool, bench)}>
          {tool === "split" ? t("draw.doSplit") : t("draw.finish")}
        </Button>
        {tool === "line" && (
          <QuietButton disabled={vertices.length < 3} onClick={() => finish(tool, bench, true)}>
            {t("draw.closeLine")}
          </QuietButton>
        )}
        <Flex ms="auto">
          {tool !== "split" && (
            <ToolButton
              icon={Spline}
              label={t("draw.arc")}
              shortcut="Q"
              pressed={curving || ending}
              onClick={() => TOOLS[tool].send({ type: "arc" })}
            />
          )}
          <ToolButton
            icon={CornerUpLeft}
            label={t("draw.back")}
            shortcut="Backspace"
            disabledReason={none}
            onClick={() => TOOLS[tool].send({ type: "back" })}
          />
          <ToolButton
            icon={Eraser}
            label={t("draw.discard")}
            disabledReason={none}
            onClick={() => TOOLS[tool].send({ type: "discard" })}
          />
        </Flex>
      </Flex>
      {refused ? (
        <Message tone="error" boxed>
          {t(`draw.refused.${refused.reason}`)}
        </Message>
      ) : (
        <Text minH="10">{t(`draw.prompt.${prompt}`)}</Text>
      )}
      {tool !== "split" && <Naming numbered={false} bench={bench} />}
      <TypedEntry
        bench={bench}
        modes={["coordinates", "point", "leg", "offsets"]}
        from={from}
        fromNamed={!from}
        actions={() => [{ label: t("draw.addVertex"), run: ({ aimed }) => place(tool, bench, aimed) }]}
        onEmpty={from ? () => finish(tool, bench) : undefined}
      />
    </>
  );
}
