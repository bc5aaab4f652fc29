import { z } from "zod";
import { isTemplate, needsKey, originsOf, unknownPlaceholder } from "#core/contract/tile-addresses.ts";
import { id, name } from "./common.ts";

export const BASEMAP_KINDS = ["xyz", "tms", "wms", "wmts", "pmtiles"] as const;
/** Every host is named in a header of every page, which proxies limit to a few kilobytes. */
export const MOST_BASEMAP_HOSTS = 60;

const address = z.string().trim().max(2000);
const zoom = z.int().min(0).max(24);

const fields = {
  name,
  kind: z.enum(BASEMAP_KINDS),
  /** A tile template, the address of a WMS or WMTS, or that of a PMTiles file. */
  url: address.min(1),
  /** Of a WMS or WMTS. A WMS takes several, with commas between them. */
  layer: z.string().trim().max(500).default(""),
  /** The template of transparent tiles that are laid on top. */
  labelsUrl: address.default(""),
  /** Takes the place of `{key}`. Browsers fetch the tiles, so whoever may use the source can read it. */
  key: z.string().trim().max(1000).default(""),
  /** Plain text. */
  attribution: z.string().trim().min(1).max(300),
  minZoom: zoom.default(0),
  maxZoom: zoom.default(19),
  /** Photographs are listed as satellite maps, and keep their colours. */
  imagery: z.boolean().default(false),
  /** The tiles are displaced by GCJ-02. */
  gcj02: z.boolean().default(false),
  /** Also offered to the visitors of share links. */
  forVisitors: z.boolean().default(false),
};

export const basemap = z.object({ id, ...fields });
export type Basemap = z.output<typeof basemap>;
export type BasemapSource = Omit<Basemap, "id">;

const FAULTS = {
  address: "expected an http or https address with a plain host and no password",
  template: "expected {z}, {x} and {y}",
  placeholder: "has a name in braces that is not known",
  layer: "required for a WMS or WMTS",
  key: "required, because an address has {key}",
  zooms: "must not be below minZoom",
};

/** What is wrong with each field, given the others. */
export function basemapFaults(source: BasemapSource): Partial<Record<keyof BasemapSource, keyof typeof FAULTS>> {
  const { kind, url, labelsUrl } = source;
  function faultOf(text: string, template: boolean) {
    if (originsOf(text).length === 0) return "address";
    if (template && !isTemplate(text)) return "template";
    return unknownPlaceholder(text) === undefined ? undefined : "placeholder";
  }
  const asksForLayer = kind === "wms" || (kind === "wmts" && !isTemplate(url));
  const faults = {
    url: faultOf(url, kind === "xyz" || kind === "tms"),
    labelsUrl: labelsUrl ? faultOf(labelsUrl, true) : undefined,
    layer: asksForLayer && !source.layer ? "layer" : undefined,
    key: [url, labelsUrl].some(needsKey) && !source.key ? "key" : undefined,
    maxZoom: source.maxZoom < source.minZoom ? "zooms" : undefined,
  };
  return Object.fromEntries(Object.entries(faults).filter(([, fault]) => fault));
}

export const basemapSource = z.strictObject(fields).superRefine((source, context) => {
  for (const [field, fault] of Object.entries(basemapFaults(source))) {
    context.addIssue({ code: "custom", path: [field], message: FAULTS[fault] });
  }
});

export const hostsOf = ({ url, labelsUrl }: BasemapSource): string[] => [
  ...new Set([url, labelsUrl].flatMap(originsOf)),
];
