import { Box, Button, Flex, Grid, Stack, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { X } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { Fix } from "#core/survey/photos/intersect.ts";
import { doubtsIn, type PhotoMark, resultOf } from "#core/survey/photos/measured.ts";
import { go } from "#src/state/address.ts";
import { marking } from "#src/state/photo-tasks.ts";
import { useReadOnly } from "#src/state/project.ts";
import { AXES, axisTitle, heightTitle, showCoordinate, systemTitle } from "#src/ui/coordinates.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Form } from "#src/ui/Form.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { useMeasuredPoints } from "./points.ts";
import { useFix, useGrounds } from "./use-fix.ts";
import { useDestination } from "./use-ports.ts";
import { type OpenTask, useChoices, useMarking } from "./use-task.ts";

function Figures({ open, fix }: { open: OpenTask; fix: Fix }) {
  const { t } = useTranslation();
  const { system } = useDestination(open);
  const result = orRefusal(() => resultOf(fix, open.grid, system));
  if (result instanceof Refusal) return <Failure error={result} />;
  const ruler = { system, geographic: system?.kind === "geographic" };
  const unit = system ? `, ${t("units.symbol.metre")}` : "";
  return (
    <Stack gap="2" role="group" aria-label={t("photos.result")}>
      <Facts
        rows={[
          ...AXES.map((axis): [string, React.ReactNode] => [
            axisTitle(t, ruler, axis),
            <b key={axis}>{showCoordinate(ruler, axis, result[axis])}</b>,
          ]),
          [t("photos.sigmaPlan") + unit, `± ${result.sigmaPlan.toFixed(3)}`],
          [
            t("photos.sigmaHeight") + unit,
            fix.residuals.length > 1 ? `± ${result.sigmaHeight.toFixed(3)}` : t("photos.asSurface"),
          ],
          [t(fix.residuals.length > 1 ? "photos.angle" : "photos.angleToGround"), `${result.angle.toFixed(1)}°`],
        ]}
      />
      <Text textStyle="caption" color="fg.muted">
        {system ? `${systemTitle(system)} · ${heightTitle(t, system)}` : t("photos.unplaced")}
      </Text>
      <Notes notes={result.notes.filter(({ level }) => level === "warning")} boxed />
      <Notes notes={result.notes.filter(({ level, code }) => level !== "warning" && !code.startsWith("datum"))} />
    </Stack>
  );
}

function Marks({ marks, fix }: { marks: PhotoMark[]; fix?: Fix }) {
  const { t } = useTranslation();
  return (
    <Box as="ul" aria-label={t("photos.marks")}>
      {marks.map(({ photo }, at) => (
        <Flex as="li" key={photo} align="center" gap="1" color={fix?.suspect === at ? "fg.error" : undefined}>
          <Text
            as="button"
            flex="1"
            minW="0"
            textAlign="start"
            truncate
            cursor="pointer"
            onClick={() => go({ photo }, { replace: true })}
          >
            {photo}
          </Text>
          <Text fontVariantNumeric="tabular-nums" title={t("photos.residual")}>
            {marks.length > 1 &&
              fix?.residuals[at] &&
              t("photos.pixels", { size: Math.hypot(...fix.residuals[at]).toFixed(1) })}
          </Text>
          <ToolButton
            icon={X}
            label={t("photos.unmark", { name: photo })}
            onClick={() => marking.send({ type: "unmark", photo })}
          />
        </Flex>
      ))}
    </Box>
  );
}

/** V1, V2 and so on, past any that the task has. */
function useNextName(open: OpenTask): string {
  const numbers = useMeasuredPoints(open).map(({ feature }) => Number(/^V(\d+)$/.exec(feature.name)?.[1] ?? 0));
  return `V${Math.max(0, ...numbers) + 1}`;
}

function Naming({ open, fix }: { open: OpenTask; fix?: Fix }) {
  const { t } = useTranslation();
  const [{ reopened, failure }, readOnly, next] = [useMarking(), useReadOnly(), useNextName(open)];
  const { layer, name: freshName, system, offered } = useDestination(open);
  const [typed, setTyped] = useState(reopened?.name);
  const [code, setCode] = useState(reopened?.code ?? useChoices.getState().code);
  const isSaving = useSelector(marking, (snapshot) => snapshot.matches("saving"));
  const name = (typed ?? next).trim();
  const result = fix && orRefusal(() => resultOf(fix, open.grid, system));
  const isDoubtful = result && !(result instanceof Refusal) && doubtsIn(result).length > 0;
  const Save = isDoubtful ? QuietButton : Button;
  const options = offered.map(({ id, name: own }) => [id, own] as const);
  function save() {
    if (!fix || !name || readOnly) return;
    useChoices.setState({ code });
    marking.send({ type: "save", name, code: code.trim() });
  }
  return (
    <Form onSubmit={save}>
      <Stack gap="2">
        <Grid templateColumns="repeat(2, minmax(0, 1fr))" gap="2">
          <TextField label={t("common.name")} value={typed ?? next} maxLength={255} onChange={setTyped} />
          <TextField label={t("photos.code")} value={code} maxLength={255} onChange={setCode} />
        </Grid>
        {!reopened && (
          <SelectField
            label={t("points.layer")}
            value={layer?.id ?? ""}
            options={layer ? options : [["", freshName], ...options]}
            onChange={(layerId) => useChoices.setState({ layerId })}
          />
        )}
        <Flex gap="2" wrap="wrap">
          <Save
            type="submit"
            disabled={!fix || !name || readOnly !== null}
            title={readOnly ?? undefined}
            loading={isSaving}
          >
            {t(isDoubtful ? "photos.saveAnyway" : "photos.save")}
          </Save>
          <QuietButton onClick={() => marking.send({ type: "clear" })}>{t("common.cancel")}</QuietButton>
        </Flex>
        {failure?.message && (
          <Message tone="error" boxed>
            {failure.message}
          </Message>
        )}
      </Stack>
    </Form>
  );
}

export function MeasureTab({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  const [{ marks, proposals, reopened }, { grounds, ground }] = [useMarking(), useGrounds(open)];
  const { fix, error, isStale } = useFix(open);
  const isSeeking = useSelector(marking, (snapshot) => snapshot.matches({ open: "seeking" }));
  const needsTwo = error instanceof Refusal && error.code === "photos.needsTwo";
  if (open.cameras.size === 0) {
    return (
      <Box px="4" py="3">
        <Message tone="warning" boxed>
          {t(open.task.photos.some(({ picture }) => picture) ? "photos.noneOriented" : "photos.noPictures")}
        </Message>
      </Box>
    );
  }
  return (
    <Stack px="4" py="3" gap="3">
      {marks.length === 0 && <Text color="fg.muted">{t("photos.help")}</Text>}
      {fix && <Figures open={open} fix={fix} />}
      {needsTwo ? (
        <Message tone="info">{t("notes.photos.needsTwo")}</Message>
      ) : (
        <Failure error={marks.length > 0 ? error : null} />
      )}
      {marks.length > 0 && <Marks marks={marks} fix={isStale ? undefined : fix} />}
      <Box role="status" _empty={{ display: "none" }}>
        {isSeeking && <Text color="fg.muted">{t("photos.seeking")}</Text>}
        {proposals.length > 0 && (
          <QuietButton onClick={() => marking.send({ type: "accept" })}>
            {t("photos.acceptAll", { number: proposals.length })}
          </QuietButton>
        )}
      </Box>
      {marks.length < 2 && grounds.length > 0 && (
        <SelectField
          label={t("photos.ground")}
          value={ground?.layer.id ?? ""}
          options={[["", t("terrain.area.none")], ...grounds.map(({ layer }) => [layer.id, layer.name] as const)]}
          onChange={(surfaceId) => useChoices.setState({ surfaceId })}
        />
      )}
      {marks.length > 0 && <Naming key={reopened?.id} open={open} fix={isStale ? undefined : fix} />}
    </Stack>
  );
}
