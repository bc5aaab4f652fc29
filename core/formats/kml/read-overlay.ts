import type { Source } from "#core/formats/io.ts";
import { type Part, STRIDE } from "#core/formats/vector/geometry.ts";
import { childOf, type Element, numberOf, textIn } from "#core/formats/vector/xml.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import { verticesIn } from "./read-geometry.ts";

const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8/, webp: /^RIFF[^]{4}WEBP/ };
const RUN_BYTES = 8192;

/** A ground overlay's corners, anticlockwise from its picture's bottom left. */
export function outlineOf(overlay: Element): Part[] {
  const quad = childOf(overlay, "LatLonQuad");
  if (quad)
    return [
      {
        kind: "ring",
        vertices: verticesIn(textIn(quad, "coordinates"))
          .slice(0, 4 * STRIDE)
          .map((value, at) => (at % STRIDE === 2 ? NaN : value)),
      },
    ];
  const box = childOf(overlay, "LatLonBox");
  if (!box) return [];
  const edge = (name: string) => numberOf(textIn(box, name));
  const [west, south, north] = [edge("west"), edge("south"), edge("north")];
  const east = edge("east") + (edge("east") < west ? 360 : 0);
  const corners = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
  ] as const;
  const angle = (edge("rotation") || 0) * RADIANS_PER_DEGREE;
  if (angle === 0) return [{ kind: "ring", vertices: corners.flatMap((corner) => [...corner, NaN, 0]) }];

  // It turns anticlockwise on the ground, where a degree of longitude is the shorter.
  const [middleEast, middleNorth] = [(west + east) / 2, (south + north) / 2];
  const [scale, cos, sin] = [Math.cos(middleNorth * RADIANS_PER_DEGREE), Math.cos(angle), Math.sin(angle)];
  const vertices = corners.flatMap(([longitude, latitude]) => {
    const [x, y] = [(longitude - middleEast) * scale, latitude - middleNorth];
    return [middleEast + (x * cos - y * sin) / scale, middleNorth + x * sin + y * cos, NaN, 0];
  });
  return [{ kind: "ring", vertices, isComputed: true }];
}

/** The file of a KMZ that an address means, from the document at `base`. An address on the web means none. */
export function fileAt(href: string, base: string, files: Source[]): Source | undefined {
  if (/^[a-z]{2,}:\/\//i.test(href)) return undefined;
  const steps = base.split("/").slice(0, -1);
  for (const step of href.split(/[\\/]/)) {
    if (step === "..") steps.pop();
    else if (step !== "." && step !== "") steps.push(step);
  }
  const path = steps.join("/").normalize().toLowerCase();
  const bytesOf = (escaped: string) => Uint8Array.from(escaped.slice(1).split("%"), (byte) => parseInt(byte, 16));
  const unescaped = path
    .replaceAll(/(?:%[\da-f]{2})+/g, (escaped) => new TextDecoder().decode(bytesOf(escaped)))
    .toLowerCase();
  return files.find(({ name }) => [path, unescaped].includes(name.toLowerCase()));
}

/** Null unless its bytes are of a kind of picture that every browser shows and that holds no script. */
export async function dataAddressOf(picture: Source): Promise<string | null> {
  const bytes = await picture.read(0, picture.size);
  let binary = "";
  for (let at = 0; at < bytes.length; at += RUN_BYTES)
    binary += String.fromCharCode(...bytes.subarray(at, at + RUN_BYTES));
  const type = Object.entries(SIGNATURES).find(([, signature]) => signature.test(binary.slice(0, 12)))?.[0];
  return type ? `data:image/${type};base64,${btoa(binary)}` : null;
}
