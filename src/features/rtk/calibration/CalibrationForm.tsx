import { Button, Grid, Text } from "@chakra-ui/react";
import { useSelector } from "@xstate/react";
import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import { HEIGHT_FITS, leastHeights, METHODS } from "#core/geodesy/calibration/model.ts";
import type { Solution } from "#core/geodesy/calibration/solve.ts";
import { knowsEllipsoid } from "#core/geodesy/refinements.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { outsideControlNotes } from "#core/survey/beyond-reach.ts";
import type { Job } from "#core/survey/quality/job.ts";
import type { Reviewed } from "#src/features/rtk/WithVerdict.tsx";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useRootId } from "#src/state/folder.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useReadOnly } from "#src/state/project.ts";
import { storeSystem, useSavedNames } from "#src/state/saved-systems.ts";
import { selectRows } from "#src/state/selection.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { SelectField, TextField } from "#src/ui/fields.tsx";
import { Message, Notes } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";
import { type CalibrationDraft, calibrating, newCalibration } from "./calibrating.ts";
import { PairByClick } from "./PairByClick.tsx";
import { PairTable } from "./PairTable.tsx";
import { Parameters } from "./Parameters.tsx";
import { Saved } from "./Saved.tsx";
import { useSolution } from "./use-solution.ts";

function outsideNotes({ table, space }: Job, { system }: Solution) {
  const plan = createTransform(space.system!, system).columns({ ...table, height: new Float64Array() });
  return outsideControlNotes(plan, system);
}

const begin = (draft: CalibrationDraft) => calibrating.send({ type: "begin", draft });

export function CalibrationForm({ project, site, ...reviewed }: Reviewed & { project: Project; site: Area }) {
  const { t } = useTranslation();
  const { layer, verdict, settings } = reviewed;
  const { job } = verdict;
  const [context, readOnly, folderId] = [useSystemContext(), useReadOnly(), useRootId(FOLDER_TYPES.coordinateSystem)];
  const { draft: begun, error } = useSelector(calibrating, (snapshot) => snapshot.context);
  const saving = useSelector(calibrating, (snapshot) => snapshot.matches("saving"));
  const [blank] = useState(() => newCalibration(layer.id));
  const [saved, setSaved] = useState<{ system: CoordinateSystem; draft: CalibrationDraft } | null>(null);
  const draft = saved?.draft ?? (begun?.layerId === layer.id ? begun : blank);
  const { matches, grid, solution, refusal } = useSolution(project, reviewed, site, draft);
  const outside = useMemo(() => (solution ? outsideNotes(job, solution) : []), [job, solution]);
  const { isTaken, freeName } = useSavedNames(folderId);

  const name = draft.name ?? freeName(t("calibrate.usualName", { project: project.name.slice(0, 150) }));
  const change = (parts: Partial<CalibrationDraft>) => begin({ ...draft, ...parts });
  const link = (point: string, id: number | null) => {
    // A shot stands on one mark.
    const others = [...draft.links].filter(([, linked]) => id === null || linked !== id);
    change({ links: new Map([...others, [point, id]]) });
  };
  function save() {
    const system = { ...solution!.system, name: name.trim() };
    begin(draft);
    calibrating.send({
      type: "save",
      save: () => storeSystem(system, folderId!).then(() => setSaved({ system, draft })),
    });
  }
  function back() {
    begin(draft);
    setSaved(null);
  }
  if (saved) return <Saved layer={layer} system={saved.system} onBack={back} />;

  const repeated = matches.filter(({ rivals }) => rivals > 0).map(({ point }) => point.name);
  const own = job.space.system!;
  const takesHeights = !knowsEllipsoid(own) && (leastHeights(draft) > 0 || !!grid?.geoid);
  const lacking = readOnly ?? (!solution ? t("calibrate.unsolved") : name.trim() ? null : t("calibrate.unnamed"));
  const title = grid ? `${t("calibrate.pairs")}, ${t(`units.symbol.${grid.unit}`)}` : t("calibrate.pairs");
  return (
    <>
      <Section title={title}>
        {matches.length === 0 ? (
          <Text color="fg.muted">{t("calibrate.noPairs")}</Text>
        ) : (
          <PairTable
            {...{ matches, solution }}
            off={draft.off}
            onSwitch={(point, used) =>
              change({ off: used ? draft.off.filter((each) => each !== point) : [...draft.off, point] })
            }
            onShow={({ row }) => {
              selectRows(layer.id, job.table, [row]);
              zoomTo(layer, "selection");
            }}
            onUnpair={(point) => link(point, null)}
          />
        )}
        <PairByClick job={job} points={settings.control.points} matches={matches} onPair={link} />
        {repeated.length > 0 && (
          <Message tone="info">{t("calibrate.repeated", { names: repeated.slice(0, 10).join(", ") })}</Message>
        )}
      </Section>
      <Section title={t("calibrate.fit")}>
        <Grid templateColumns="1fr 1fr" gap="2">
          <SelectField
            label={t("calibrate.method")}
            value={`${draft.method}`}
            options={METHODS.map((method) => [`${method}`, t(`calibrate.methods.${method}`)])}
            onChange={(method) => change(method === "7" ? { method: 7, heights: "none" } : { method: 4 })}
          />
          <SelectField
            label={t("calibrate.heights")}
            value={draft.heights}
            options={HEIGHT_FITS.map((fit) => [fit, t(`calibrate.heightFits.${fit}`)])}
            onChange={(heights) => change({ heights })}
          />
        </Grid>
        {(matches.length > 0 || !grid) && <Failure error={refusal} />}
        {solution && <Notes notes={solution.warnings} boxed />}
        {solution && <Parameters solution={solution} />}
        {solution && takesHeights && (
          <Message tone="warning">
            {t(own.height.kind === "unknown" ? "calibrate.heightsUnstated" : "calibrate.heightsOverSea")}
          </Message>
        )}
        {outside.map(({ code, params }) => (
          <Message key={code} tone="warning">
            {t("calibrate.outside", { number: params!.number })}
          </Message>
        ))}
      </Section>
      {grid && (
        <Section title={t("calibrate.grid")}>
          <SystemField
            {...context}
            site={site}
            horizontalOnly
            fixedUnit={settings.control.system !== null}
            value={grid}
            noneLabel={t("calibrate.usualGrid")}
            onChange={(chosen) => change({ grid: chosen })}
          />
        </Section>
      )}
      <Section title={t("calibrate.saveTitle")}>
        <TextField
          label={t("common.name")}
          maxLength={LIMITS.nameLength}
          value={name}
          onChange={(typed) => change({ name: typed })}
        />
        {!saving && isTaken(name.trim()) && <Message tone="warning">{t("calibrate.nameTaken")}</Message>}
        <Failure error={error} />
        <Button
          alignSelf="start"
          loading={saving}
          disabled={lacking !== null || !folderId}
          title={lacking ?? undefined}
          onClick={save}
        >
          {t("calibrate.save")}
        </Button>
      </Section>
    </>
  );
}
