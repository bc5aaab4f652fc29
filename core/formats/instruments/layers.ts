import type { Source } from "#core/formats/io.ts";
import { stemOf } from "#core/formats/parts.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import type { Note } from "#core/survey/note.ts";
import { fixed, inDegrees } from "./fields.ts";
import { type LoggedPoint, PointLog } from "./point-log.ts";

type Position = Pick<LoggedPoint, "north" | "east" | "height" | "decimals">;

export interface JobPoint extends Omit<LoggedPoint, keyof Position> {
  grid?: Position;
  /** In WGS 84, with the ground mark's ellipsoidal height in metres. */
  degrees?: Position;
}

/** Sorts a controller's points into layers, since one layer cannot hold both grid coordinates and degrees. */
export class JobLayers {
  private readonly onGrid = new PointLog();
  private readonly inDegrees = new PointLog();
  private readonly stations = new PointLog();
  private readonly seenStations = new Set<string>();

  constructor(private readonly prefersDegrees = false) {}

  get hasGrid(): boolean {
    return this.onGrid.count + this.stations.count > 0;
  }

  add({ grid, degrees, ...point }: JobPoint): void {
    if (degrees && (this.prefersDegrees || !grid)) return this.inDegrees.add({ ...point, ...degrees });
    const twin = degrees && {
      latitude: fixed(degrees.north, 10),
      longitude: fixed(degrees.east, 10),
      ellipsoidal: fixed(degrees.height, 4),
    };
    if (grid) this.onGrid.add({ ...point, ...grid, cells: { ...point.cells, ...twin } });
  }

  /** An instrument writes its station again at every setup. */
  addStation(station: LoggedPoint): void {
    const key = [station.name, station.north, station.east, station.height].join();
    if (!this.seenStations.has(key)) this.stations.add(station);
    this.seenStations.add(key);
  }

  /** The first layer takes the file's name. `grid` is what the file says of its grid. */
  finish(source: Source, grid: Omit<VectorLayer, "table">): { layers: VectorLayer[]; notes: Note[] } {
    const points = ["grid", { ...grid, table: this.onGrid.finish(), hasDegrees: true }] as const;
    const gnss = ["GNSS", { table: this.inDegrees.finish(), system: inDegrees("ellipsoidal") }] as const;
    const stations = ["stations", { ...grid, table: this.stations.finish() }] as const;
    const layers = [...(this.prefersDegrees ? [gnss, points] : [points, gnss]), stations]
      .filter(([, { table }]) => table.count > 0)
      .map(([word, layer], nth) => (nth === 0 ? layer : { ...layer, name: `${stemOf(source.name)} (${word})` }));

    const notes: Note[] = [];
    if (this.inDegrees.count > 0)
      notes.push({ code: "gnssInDegrees", level: "info", params: { count: this.inDegrees.count } });
    if (this.stations.count > 0 && layers.length > 1)
      notes.push({ code: "stationsApart", level: "info", params: { count: this.stations.count } });
    return { layers, notes };
  }
}
