import { setTimeout as delay } from "node:timers/promises";
import type { DeviceNews, Receipt } from "#core/contract/schemas/crews.ts";
import { admitPosition, type Position, type PositionRefusal } from "#core/survey/crews/position.ts";
import { groupBy } from "#core/survey/group-by.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { toJson, type Transact, type Tx } from "#server/platform/database/db.ts";
import { lockCrew, oldestKept } from "./crews.ts";
import { admitted, hashOfToken, revokeToken, selectDevices } from "./devices.ts";
import { follow } from "./following.ts";
import { type DeviceRow, tables } from "./tables.ts";
import { addToTracks } from "./tracks.ts";

interface Entry {
  position: Position;
  outcome?: "stored" | "repeated" | PositionRefusal;
}

interface Report {
  tokenHash: string;
  entries: Entry[];
  signsOff: boolean;
  isAdmitted: boolean;
}

const REPORTS_AT_ONCE = 400;
const POSITIONS_AT_ONCE = 5000;
/** Of a long backlog, a watcher's trail needs only the end. */
const POSITIONS_IN_NEWS = 300;

function troubleOf({ outcome, position }: Entry, newest: number, last?: Position): DeviceNews["trouble"] {
  if (outcome !== "stored" && outcome !== "repeated") return outcome!;
  return position.time === newest && last?.time !== newest ? "stray" : null;
}

async function takeInSpace(tx: Tx, spaceId: string, reports: Map<string, Report[]>, listeningSince: number) {
  const crew = await lockCrew(tx, spaceId, 1);
  // Asked again under the lock, since a token may have been revoked meanwhile.
  const named = selectDevices(tx.db)
    .where("spaceId", "=", spaceId)
    .where("tokenHash", "in", [...reports.keys()]);
  const devices = await admitted(tx.db, spaceId, await named.execute());
  const [now, oldest] = [Date.now(), oldestKept(crew)];
  const entriesOf = ({ tokenHash }: DeviceRow) => reports.get(tokenHash!)!.flatMap(({ entries }) => entries);

  const additions = devices.flatMap((device) => {
    for (const report of reports.get(device.tokenHash!)!) report.isAdmitted = true;
    return entriesOf(device).flatMap((entry) => {
      const position = admitPosition(entry.position, now, oldest);
      if (typeof position !== "string") return { deviceId: device.id, position: (entry.position = position), entry };
      entry.outcome = position;
      return [];
    });
  });
  for (const [at, outcome] of (await addToTracks(tx.db, additions)).entries()) additions[at]!.entry.outcome = outcome;

  const news = await follow(tx, devices, listeningSince, (all) =>
    all.map((followed): DeviceNews => {
      const [{ device, follower }, entries] = [followed, entriesOf(followed.device)];
      const stored = entries.flatMap(({ outcome, position }) => (outcome === "stored" ? position : []));
      const believed = follower.hear(
        stored.sort((a, b) => a.time - b.time),
        now,
      );
      if (entries.length > 0) followed.trouble = troubleOf(entries.at(-1)!, follower.state.newest, follower.state.last);
      return {
        deviceId: device.id,
        heardAt: now,
        positions: believed.slice(-POSITIONS_IN_NEWS),
        trouble: followed.trouble,
      };
    }),
  );
  await tables(tx.db)
    .insertInto("crewNews")
    .values({ spaceId, sequence: crew.sequence, madeAt: now, news: toJson(news) })
    .execute();
  for (const device of devices)
    if (reports.get(device.tokenHash!)!.some(({ signsOff }) => signsOff)) await revokeToken(tx, device);
}

async function take(tx: Tx, reports: Report[], listeningSince: number): Promise<void> {
  const byToken = groupBy(reports, ({ tokenHash }) => tokenHash);
  const spaces = tables(tx.db).selectFrom("devices").select("spaceId").distinct();
  // Every server locks in this order.
  for (const { spaceId } of await spaces
    .where("tokenHash", "in", [...byToken.keys()])
    .orderBy("spaceId")
    .execute())
    await takeInSpace(tx, spaceId, byToken, listeningSince);
}

function receiptOf({ entries }: Report): Receipt {
  const countOf = (wanted: Entry["outcome"]) => entries.filter(({ outcome }) => outcome === wanted).length;
  const refused = entries.flatMap(({ outcome }, index) =>
    outcome === "stored" || outcome === "repeated" ? [] : { index, reason: outcome! },
  );
  return { stored: countOf("stored"), repeated: countOf("repeated"), refused };
}

/** Answers a report only once it is on disk. Reports that come together share one commit, since a commit waits for the disk. */
export class Intake {
  readonly #waiting: (Report & { settle: (commit: Promise<void>) => void })[] = [];
  #isBusy = false;

  constructor(
    private readonly transact: Transact,
    private readonly listeningSince: number,
  ) {}

  async report(token: string, positions: Position[], signsOff = false): Promise<Receipt> {
    const report = {
      tokenHash: hashOfToken(token),
      entries: positions.map((position) => ({ position })),
      signsOff,
      isAdmitted: false,
    };
    await new Promise<void>((settle) => {
      this.#waiting.push(Object.assign(report, { settle }));
      if (!this.#isBusy) void this.#drain();
    });
    if (!report.isAdmitted) throw new ApiError("deviceTokenInvalid");
    return receiptOf(report);
  }

  async #drain(): Promise<void> {
    this.#isBusy = true;
    while (this.#waiting.length > 0) {
      let positions = 0;
      const full = this.#waiting.findIndex(
        ({ entries }, at) => (positions += entries.length) >= POSITIONS_AT_ONCE || at + 1 === REPORTS_AT_ONCE,
      );
      const reports = this.#waiting.splice(0, full < 0 ? Infinity : full + 1);
      const commit = this.transact((tx) => take(tx, reports, this.listeningSince));
      for (const { settle } of reports) settle(commit);
      await commit.catch(() => {});
      // The more have come, the longer the next are gathered. A lone device hardly waits.
      await delay(full < 0 ? Math.min(100, 5 * reports.length) : 0);
    }
    this.#isBusy = false;
  }
}
