import { outlineOfBox } from "#core/survey/bulk/bulk.ts";
import { MANIFEST_VERSION } from "#core/survey/bulk/shapes.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import type { Photo, PhotoTask } from "#core/survey/photos/task.ts";
import type { Draft } from "./assemble.ts";

/** FNV-1a twice over, from two starts. It tells values apart, and guards nothing. */
export function digestOf(value: unknown): string {
  const text = JSON.stringify(value);
  const halves = [0x81_1c_9d_c5, 0x05_0c_5d_1f].map((start) => {
    let hash = start;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01_00_01_93);
    return (hash >>> 0).toString(16).padStart(8, "0");
  });
  return halves.join("");
}

const stampOf = ({ meridian, lenses, photos }: Pick<PhotoTask, "meridian" | "lenses" | "photos">): string =>
  digestOf([meridian, lenses, photos.map(({ name, lens, position, rotation }) => [name, lens, position, rotation])]);

export function finishTask(draft: Draft, key: string, pictures: Map<string, Photo["picture"]>): PhotoTask {
  const { meridian, lenses, sharedSigma } = draft;
  const bounds = boundsOf(drawPhotos(draft));
  return {
    kind: "photos",
    version: MANIFEST_VERSION,
    outline: bounds ? outlineOfBox([bounds[0], bounds[1], 0, bounds[2], bounds[3], 0]) : [],
    key,
    stamp: stampOf(draft),
    meridian,
    lenses,
    photos: draft.photos.map((photo) => ({ ...photo, picture: pictures.get(photo.name) ?? null })),
    sharedSigma,
    notes: draft.notes.map(({ code, level, params }) => ({
      code,
      level: level === "info" ? level : "warning",
      params,
    })),
  };
}
