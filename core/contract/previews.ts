const KINDS = {
  image: /\.(jpe?g|png|gif|webp|bmp|avif|svg)$/i,
  pdf: /\.pdf$/i,
  video: /\.(mp4|webm|mov|m4v)$/i,
  text: /\.(txt|csv|tsv|dat|asc|xyz|pnt|log|md|json|geojson|xml|kml|gpx|prj|ini|cfg|nmea|pos|rw5|gsi|jxl|html?)$/i,
};
export type PreviewKind = keyof typeof KINDS;

/** How a page can show a file. A view-only link gives out no other kind of file. */
export const previewKindOf = (name: string) =>
  (Object.keys(KINDS) as PreviewKind[]).find((kind) => KINDS[kind].test(name));
