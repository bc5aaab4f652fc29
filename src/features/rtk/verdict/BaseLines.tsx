import { useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { basesOf, shiftedBases } from "#core/survey/quality/bases.ts";
import type { Job } from "#core/survey/quality/job.ts";
import { placerOnMap, type Station, useOnMap } from "#src/state/map-review.ts";
import { CheckField } from "#src/ui/fields.tsx";

/** Null where the file gives no base, or none that lies on the layer's sheet. */
function stationsOf(job: Job) {
  const bases = basesOf(job);
  if (bases?.space !== job.space) return null;
  const [baseAt, place] = [shiftedBases(job, bases), placerOnMap(job.space.system)];
  const stations: (Station | null)[] = [];
  for (const row of job.points) {
    const nth = bases.ofRow[row]!;
    if (nth < 0 || stations[nth] !== undefined) continue;
    const at = place(baseAt(row));
    stations[nth] = at && { name: bases.list[nth]!.name, at };
  }
  return { stations, ofRow: bases.ofRow };
}

export function BaseLines({ job }: { job: Job }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(true);
  const bases = useMemo(() => stationsOf(job), [job]);
  useOnMap("bases", shown ? bases : null);
  return bases && <CheckField label={t("rtk.baseLines")} checked={shown} onChange={setShown} />;
}
