import { inDegrees, listOfCounts } from "#core/formats/instruments/fields.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { HeightKind } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import { Epochs } from "./epochs.ts";
import { scanSentences } from "./sentences.ts";
import { Track } from "./track.ts";

function heightsOf({ seen }: Track, isEllipsoidal: boolean): { kind: HeightKind; note?: Note } {
  if (seen.altitude === 0) return { kind: "unknown" };
  if (isEllipsoidal) return { kind: "ellipsoidal", note: { code: "nmeaEllipsoidal", level: "info" } };
  if (seen.geoid > 0) return { kind: "orthometric", note: { code: "nmeaAltitude", level: "info" } };
  return { kind: "unknown", note: { code: "nmeaNoGeoid", level: "warning" } };
}

function depthNotes({ pings: { seen } }: Track): Note[] {
  const notes: Note[] = [];
  if (seen.DPT + seen.DBT > 0)
    notes.push({ code: "nmeaDepths", level: "info", params: { dpt: seen.DPT, dbt: seen.DBT } });
  if (seen.offset > 0) notes.push({ code: "transducerOffsetKept", level: "info" });
  return notes;
}

/** A point for each epoch that has a fix. */
export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const { ellipsoidalHeights = false } = settings;
  const tallies = new Tallies();
  const track = new Track(tallies, ellipsoidalHeights);
  const epochs = new Epochs((epoch) => track.add(epoch));
  await scanSentences(
    source,
    (sentence) => (sentence.isSound ? epochs.add(sentence) : tallies.add("badChecksums", "skipped", sentence.line)),
    onProgress,
  );
  epochs.finish();

  const table = track.finish();
  if (table.count === 0 && tallies.skipped === 0) throw new Refusal("nmeaHoldsNoPositions");
  const { kind, note } = heightsOf(track, ellipsoidalHeights);
  const { skipped, notes } = tallies.report([...(note ? [note] : []), ...depthNotes(track)]);
  if (track.calendar.lacksDate) notes.push({ code: "nmeaNoDate", level: "info" });
  if (epochs.unread.size > 0)
    notes.push({ code: "sentencesUnread", level: "info", params: { list: listOfCounts(epochs.unread) } });
  const layers = [{ table, system: inDegrees(kind), isAssumed: true, heightUnit: "metre" as const }];
  return { settings: {}, layers, skipped, notes };
};
