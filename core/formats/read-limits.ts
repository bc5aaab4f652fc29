const MIB = 2 ** 20;

export const READ_LIMITS = {
  textBytes: 1024 * MIB,
  rows: 10_000_000,
  columns: 500,
  lineLength: 65_536,
  /** A workbook is unpacked whole, and a small archive can hold gigabytes. */
  workbookBytes: 100 * MIB,
  /** Of the rectangle from A1 to a sheet's last filled cell. */
  sheetCells: 20_000_000,
  /** Of a KML, GPX, GeoJSON or MIF file, which is held as one string. */
  wholeTextBytes: 500 * MIB,
  /** Of a FlatGeobuf, or of a part of a shapefile. */
  binaryBytes: 2047 * MIB,
  /** Of all that is unpacked from a zip or a KMZ, and from those within it. */
  unpackedBytes: 1024 * MIB,
  zipEntries: 50_000,
  layers: 200,
  vertices: 50_000_000,
  surfacePoints: 10_000_000,
  /** One row of tiles is held at a time. */
  rasterWidth: 200_000,
  rasterPixels: 40_000_000_000,
  /** Of one strip or tile of a TIFF, which is decoded whole. */
  rasterBlockBytes: 256 * MIB,
  /** Of a TIFF, whose chain of images may be a loop. */
  tiffImages: 1000,
  /** Of a photo, a texture or a ground overlay, which is decoded whole. */
  picturePixels: 250_000_000,
  /** Of a header's origin or step: beyond any grid, even in millimetres. */
  coordinate: 1e13,
  meshTriangles: 8_000_000,
  tiles: 200_000,
  attributeColumns: 2000,
  /** Features times columns: an empty cell takes room too. */
  attributeCells: 200_000_000,
  /** Of XML elements, JSON values and geometry collections. */
  depth: 100,
  /** Of all the pictures of a KMZ's ground overlays. */
  overlayBytes: 32 * MIB,
  /** Notes about single rows. The rest are counted. */
  listedNotes: 200,
} as const;
