import type { Photo } from "#core/survey/photos/task.ts";
import { distance } from "./scene.ts";

/** Up to this many, every photo is matched with every other. */
const FEW = 40;
const NEAREST = 20;
/** Of those that follow it in the task: for a photo with a position, and for one with none. */
const [FOLLOWING, FOLLOWING_BLIND] = [3, 20];

/** The photos that may overlap, by their places in the list, the lower first. */
export function pairsOf(photos: Pick<Photo, "position">[]): [number, number][] {
  const partners = photos.map(() => new Set<number>());
  const join = (a: number, b: number) => a !== b && partners[Math.min(a, b)]!.add(Math.max(a, b));
  for (const [nth, { position }] of photos.entries()) {
    const reach = photos.length <= FEW ? FEW : position ? FOLLOWING : FOLLOWING_BLIND;
    for (let other = Math.max(nth - reach, 0); other <= nth + reach && other < photos.length; other++) join(nth, other);
    if (!position) continue;
    const others = photos.flatMap((other, at) =>
      other.position ? { at, away: distance(position, other.position) } : [],
    );
    for (const { at } of others.sort((a, b) => a.away - b.away).slice(0, NEAREST + 1)) join(nth, at);
  }
  return partners.flatMap((own, nth) => [...own].sort((a, b) => a - b).map((other): [number, number] => [nth, other]));
}
