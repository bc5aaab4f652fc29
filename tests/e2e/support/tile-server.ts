import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { PNG } from "pngjs";
import { zxyToTileId } from "pmtiles";

/** A spot in Shanghai, and where GCJ-02 draws it, from the test vectors of the eviltransform library. */
export const SPOT = { latitude: 31.1774276, longitude: 121.5272106 };
const DISPLACED = { latitude: 31.17530398364597, longitude: 121.531541859215 };

const HALF = 20037508.342789244;
const metresOf = ({ latitude, longitude }) => [
  (longitude / 180) * HALF,
  (Math.log(Math.tan(Math.PI / 4 + (latitude * Math.PI) / 360)) / Math.PI) * HALF,
];

/** `0xrrggbbaa`. A test changes it to tell one source from the last. */
export const square = { colour: 0x00c800ff };

/** White, with a square of 20 pixels around the place. */
function picture(place, [west, south, east, north]: number[]): Buffer {
  const png = new PNG({ width: 256, height: 256 });
  const [x, y] = metresOf(place);
  const [column, row] = [((x - west) / (east - west)) * 256, ((north - y) / (north - south)) * 256];
  for (let i = 0; i < 256 * 256; i++) {
    const near = Math.abs((i % 256) + 0.5 - column) < 10 && Math.abs(Math.floor(i / 256) + 0.5 - row) < 10;
    png.data.writeUInt32BE(near ? square.colour : 0xffffffff, i * 4);
  }
  return PNG.sync.write(png, { filterType: 0 });
}

function tile(place, z: number, x: number, y: number): Buffer {
  const side = (2 * HALF) / 2 ** z;
  return picture(place, [x * side - HALF, HALF - (y + 1) * side, (x + 1) * side - HALF, HALF - y * side]);
}

/** A raster PMTiles archive of the one tile at zoom 17 that holds the spot, laid out as its specification says. */
function rasterArchive(): Buffer {
  const [east, north] = metresOf(SPOT);
  const [x, y] = [east + HALF, HALF - north].map((metres) => Math.floor((metres / (2 * HALF)) * 2 ** 17));
  const png = tile(SPOT, 17, x, y);
  const varint = (n: number) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
  const directory = Buffer.from([1, zxyToTileId(17, x, y), 1, png.length, 1].flatMap(varint));
  const header = Buffer.alloc(127);
  header.write("PMTiles\x03", "latin1");
  const data = 127 + directory.length;
  [127, directory.length, data, 0, data, 0, data, png.length, 1, 1, 1].forEach((n, i) =>
    header.writeBigUInt64LE(BigInt(n), 8 + 8 * i),
  );
  header.set([1, 1, 1, 2, 17, 17], 96);
  [121, 31, 122, 32].forEach((degrees, i) => header.writeInt32LE(degrees * 1e7, 102 + 4 * i));
  return Buffer.concat([header, directory, png]);
}

const matrixSet = (name: string, system: string) =>
  `<TileMatrixSet><ows:Identifier>${name}</ows:Identifier><ows:SupportedCRS>urn:ogc:def:crs:EPSG::${system}</ows:SupportedCRS>${Array.from(
    { length: 19 },
    (_, z) => `<TileMatrix><ows:Identifier>${name}:${z}</ows:Identifier>
      <ScaleDenominator>${559082264.0287178 / 2 ** z}</ScaleDenominator><TopLeftCorner>-2.003750834E7 2.0037508E7</TopLeftCorner>
      <TileWidth>256</TileWidth><TileHeight>256</TileHeight></TileMatrix>`,
  ).join("")}</TileMatrixSet>`;

const CAPABILITIES = `<Capabilities xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1"><Contents>
  <Layer><ows:Identifier>town:ortho</ows:Identifier><Style isDefault="true"><ows:Identifier>plain</ows:Identifier></Style>
    <Format>application/json</Format><Format>image/png</Format>
    <TileMatrixSetLink><TileMatrixSet>degrees</TileMatrixSet></TileMatrixSetLink>
    <TileMatrixSetLink><TileMatrixSet>web</TileMatrixSet></TileMatrixSetLink>
    <ResourceURL format="image/png" resourceType="tile" template="http://behind-proxy/rest/{Style}/{TileMatrixSet}/{TileMatrix}/{TileRow}/{TileCol}"/>
  </Layer>${matrixSet("degrees", "4326")}${matrixSet("web", "3857")}</Contents></Capabilities>`;

function answer({ pathname, searchParams }: URL): Buffer | string | number {
  const [, kind, ...path] = pathname.split("/").map(decodeURIComponent);
  const [z, x, y] = path.map(Number);
  const asked = (...names: string[]) => names.map((name) => searchParams.get(name)).join(" ");
  const ofMatrix = (matrix: string, row, column) => tile(SPOT, Number(matrix.slice(4)), Number(column), Number(row));
  if (kind === "xyz") return tile(SPOT, z, x, y);
  if (kind === "tms") return tile(SPOT, z, x, 2 ** z - 1 - y);
  if (kind === "gcj") return asked("tk") === "k&1" ? tile(DISPLACED, z, x, y) : 403;
  if (kind === "raster.pmtiles") return rasterArchive();
  // Written by GDAL: a square of water, 0.0004° wide, around the spot.
  if (kind === "pond.pmtiles") return readFileSync("tests/fixtures/basemaps/pond.pmtiles");
  if (kind === "wms" && asked("REQUEST", "LAYERS", "SRS", "map") === "GetMap ortho EPSG:3857 town") {
    return picture(SPOT, asked("BBOX").split(",").map(Number));
  }
  if (kind === "wms")
    return "<ServiceExceptionReport><ServiceException>No such layer</ServiceException></ServiceExceptionReport>";
  if (kind === "capabilities.xml" || asked("REQUEST") === "GetCapabilities") return CAPABILITIES;
  if (kind === "rest" && path[0] === "plain" && path[1] === "web") return ofMatrix(path[2], path[3], path[4]);
  if (asked("LAYER", "STYLE", "FORMAT", "TILEMATRIXSET") === "town:ortho plain image/png web") {
    return ofMatrix(asked("TILEMATRIX"), asked("TILEROW"), asked("TILECOL"));
  }
  return 404;
}

/** Every kind of tile service on one loopback port, each showing the same spot. */
export async function startTileServer() {
  const requests: { url: string; headers: object }[] = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, headers });
    const body = answer(new URL(url, "http://tiles"));
    const [first, last] = headers.range?.match(/\d+/g).map(Number) ?? [];
    response.writeHead(typeof body === "number" ? body : headers.range ? 206 : 200, {
      "Access-Control-Allow-Origin": "*",
    });
    response.end(typeof body === "number" ? "" : headers.range ? body.slice(first, last + 1) : body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}
