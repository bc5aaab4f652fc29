import type { BasemapSource } from "#core/contract/schemas/basemaps.ts";

export const BLANK: BasemapSource = {
  name: "",
  kind: "xyz",
  url: "",
  layer: "",
  labelsUrl: "",
  key: "",
  attribution: "",
  minZoom: 0,
  maxZoom: 19,
  imagery: false,
  gcj02: false,
  forVisitors: false,
};

const tiandituLayer = (layer: string) =>
  `https://t{0-7}.tianditu.gov.cn/${layer}_w/wmts?SERVICE=WMTS&REQUEST=GetTile&VERSION=1.0.0&LAYER=${layer}` +
  "&STYLE=default&TILEMATRIXSET=w&FORMAT=tiles&TILEMATRIX={z}&TILEROW={y}&TILECOL={x}&tk={key}";

/** Tianditu is in CGCS2000, with no displacement. */
const TIANDITU = { kind: "wmts", attribution: "© 天地图 Tianditu", minZoom: 1, maxZoom: 18 } as const;
const AMAP = { attribution: "© 高德地图 Amap", minZoom: 3, maxZoom: 18, gcj02: true };

/** Each has a name and its terms among the texts. */
export const PRESETS = {
  tiandituMap: { ...TIANDITU, url: tiandituLayer("vec"), labelsUrl: tiandituLayer("cva") },
  tiandituImagery: { ...TIANDITU, url: tiandituLayer("img"), labelsUrl: tiandituLayer("cia"), imagery: true },
  amapMap: {
    ...AMAP,
    url: "https://webrd0{1-4}.is.autonavi.com/appmaptile?lang=zh_cn&size=1&scale=1&style=8&x={x}&y={y}&z={z}",
  },
  amapImagery: {
    ...AMAP,
    url: "https://webst0{1-4}.is.autonavi.com/appmaptile?style=6&x={x}&y={y}&z={z}",
    imagery: true,
  },
  esriImagery: {
    url: "https://ibasemaps-api.arcgis.com/arcgis/rest/services/World_Imagery/MapServer/tile/{z}/{y}/{x}?token={key}",
    attribution: "Powered by Esri · Esri and its data providers",
    imagery: true,
  },
  usgsImagery: {
    url: "https://basemap.nationalmap.gov/arcgis/rest/services/USGSImageryOnly/MapServer/tile/{z}/{y}/{x}",
    attribution: "USDA, USGS The National Map",
    maxZoom: 16,
    imagery: true,
  },
} satisfies Record<string, Partial<BasemapSource>>;

export type PresetName = keyof typeof PRESETS;
