import type { Source } from "#core/formats/io.ts";
import { stemOf } from "#core/formats/parts.ts";
import type { Stated } from "#core/formats/vector/stated-system.ts";
import { type Element, readXml, textIn } from "#core/formats/vector/xml.ts";
import { type GridPoint, MOST_PAIRS } from "#core/geodesy/calibration/calibration.ts";
import { distanceOf, outlineOf } from "#core/geodesy/calibration/spread.ts";
import { asEllipsoidal, withPlainHeights } from "#core/geodesy/geoid.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { withRefinements } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { type Note, noteOf } from "#core/survey/note.ts";
import { quantile } from "#core/survey/strays.ts";
import { type Observed, pointOf } from "./field-book.ts";
import { heightsIn, isCalibrated, planeIn, projectionIn, shiftsIn } from "./system-terms.ts";

/** Metres. A controller shifts a datum at the point's height, and we on the ellipsoid. */
const AGREES = 0.02;
const MOST_CHECKS = 200;

/** Gathers what a job says of its coordinate system, as its elements close. */
export class JobSystem {
  private element: Element | undefined;
  private readonly grids = new Map<string, GridPoint>();
  /** Reduced points that are given both ways. */
  private readonly twins: Required<Pick<Observed, "grid" | "degrees">>[] = [];
  private control = { stamp: "", names: new Set<string>() };

  constructor(private readonly fileName: string) {}

  see(element: Element): void {
    const { name, parent, attributes } = element;
    if (name === "CoordinateSystem" && parent?.name === "Environment") this.element = element;
    if (name === "CalibrationPointRecord") {
      // Each calibration writes all its points again, and the last is in force.
      const stamp = attributes.TimeStamp ?? "";
      if (stamp !== this.control.stamp) this.control = { stamp, names: new Set() };
      this.control.names.add(textIn(element, "GridPointName"));
    }
    if (name !== "Point" || parent?.name !== "Reductions") return;
    const { name: pointName, grid, degrees } = pointOf(element);
    if (grid && this.control.names.has(pointName)) this.grids.set(pointName, grid);
    if (grid && degrees && this.twins.length < MOST_CHECKS) this.twins.push({ grid, degrees });
  }

  /** The typical miss of the job's own grid coordinates, in plan and in height. NaN where none can be checked. */
  private missUnder(system: CoordinateSystem): { plan: number; height: number } {
    const transform = createTransform(asEllipsoidal(WGS84), system);
    const misses = this.twins.map(({ grid, degrees }) => {
      const moved = transform.point(degrees);
      return {
        plan: moved ? distanceOf(moved, grid) : Infinity,
        height: Math.abs((moved?.height ?? NaN) - grid.height),
      };
    });
    const typical = (part: "plan" | "height") =>
      quantile(
        misses.map((miss) => miss[part]).filter((miss) => !Number.isNaN(miss)),
        0.75,
      );
    return { plan: typical("plan"), height: typical("height") };
  }

  /** The job's system, once it has given the job's own coordinates again. It throws a `Refusal` otherwise. */
  async read(): Promise<{ system: CoordinateSystem; notes: Note[] }> {
    const { element } = this;
    if (!element) throw new Refusal("jobSystemMissing");
    const { parseSystem } = await import("#core/geodesy/parse-system.ts");
    const [projection, shifts, plane, heights] = [
      projectionIn(element),
      shiftsIn(element),
      planeIn(element),
      heightsIn(element),
    ];
    if (shifts.length > 1 && this.twins.length === 0) throw new Refusal("jobDatumUnchecked");
    const outline = outlineOf([...this.grids.values()]).slice(0, MOST_PAIRS);
    // The file does not say which way its plane turns either. With no point to tell, it is clockwise.
    const fits = [1, -1].map((way) => ({
      ...(plane && { plane: { ...plane, rotation: way * plane.rotation } }),
      ...(heights.plane && { height: heights.plane }),
    }));
    const name = stemOf(this.fileName).trim().slice(0, 255) || "JobXML";
    const readings = shifts.flatMap((shift) => fits.map((fit) => ({ shift, fit })));
    const tried = readings.map(({ shift, fit }) => {
      const grid = parseSystem(`${projection} +towgs84=${shift.join()}`);
      const height = heights.plane ? ({ kind: "orthometric", datum: null } as const) : grid.height;
      const system =
        (plane ?? heights.plane)
          ? withRefinements({ ...grid, name, epsg: null, height }, { calibration: { ...fit, outline, pairs: [] } })
          : { ...grid, name: grid.epsg ? grid.name : name };
      return { system, miss: this.missUnder(system) };
    });
    const { system, miss } = tried.toSorted((a, b) => a.miss.plan - b.miss.plan)[0]!;
    if (miss.plan > AGREES) throw new Refusal("jobSystemDisagrees", { metres: miss.plan.toFixed(3) });

    const notes: Note[] = [
      this.twins.length > 0
        ? {
            code: "jobSystemChecked",
            level: "info",
            params: { number: this.twins.length, metres: miss.plan.toFixed(3) },
          }
        : { code: "jobSystemUnchecked", level: "warning" },
    ];
    if (heights.geoid) notes.push({ code: "jobGeoidMissing", level: "warning", params: { geoid: heights.geoid } });
    // Under a datum shift the job's plane lies over the local ellipsoid, which only its points can show to be harmless.
    const holds = miss.height <= AGREES || (Number.isNaN(miss.height) && shifts.length === 1);
    if (!heights.plane || holds) return { system, notes };
    notes.push({ code: "jobHeightsLeftOut", level: "warning" });
    return { system: withPlainHeights(system, system.height), notes };
  }

  /** For an import. A job with no calibration may be on a plain grid, or in a system that the catalogue can offer. */
  async stated(): Promise<{ stated: Stated; notes: Note[] }> {
    const needsOwn = this.element !== undefined && isCalibrated(this.element);
    if (!needsOwn && this.twins.length === 0) return { stated: {}, notes: [] };
    try {
      const { system, notes } = await this.read();
      return { stated: { system }, notes: notes.filter(({ code }) => needsOwn || code !== "jobGeoidMissing") };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { stated: needsOwn ? { systemRefusal: noteOf(error) } : {}, notes: [] };
    }
  }
}

export async function systemOfJobFile(source: Source): ReturnType<JobSystem["read"]> {
  const job = new JobSystem(source.name);
  function onClose(element: Element): boolean {
    job.see(element);
    return ["FieldBook", "Reductions"].includes(element.parent?.name ?? "");
  }
  await readXml({ source, encoding: undefined, format: "JobXML", roots: ["JOBFile"], onClose });
  return job.read();
}
