import { gather, type Parsed } from "#core/formats/gather.ts";
import type { Reading } from "#core/formats/reader.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { type Landing, landingOf } from "./landing.ts";

/** Tries readings of the start of a file against the map, reading it once for each. */
export class Trials {
  private readonly previews = new Map<ReadSettings | undefined, Promise<Parsed>>();

  constructor(
    readonly reading: Reading,
    readonly sites: Bounds[],
  ) {}

  /** There is something on the map to compare with. */
  get hasSites(): boolean {
    return this.sites.length > 0;
  }

  preview(alternative?: ReadSettings): Promise<Parsed> {
    const preview = this.previews.get(alternative) ?? gather(this.reading.batches(alternative), "preview");
    this.previews.set(alternative, preview);
    return preview;
  }

  async landing(system: CoordinateSystem, alternative?: ReadSettings): Promise<Landing> {
    return landingOf((await this.preview(alternative)).table, system, this.sites);
  }
}
