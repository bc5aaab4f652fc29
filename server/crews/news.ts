import type { CrewNews } from "#core/contract/schemas/crews.ts";
import { isPlaced } from "#core/survey/crews/position.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import { oldestKept, readCrew } from "./crews.ts";
import { tables } from "./tables.ts";

const COMMITS_IN_REPLY = 300;

export async function readNews(db: Db, spaceId: string, after?: number): Promise<CrewNews> {
  const [crew, now] = [await readCrew(db, spaceId), Date.now()];
  if (after === crew.sequence) return { sequence: after, now, afresh: false, news: [] };
  if (after !== undefined) {
    const later = tables(db)
      .selectFrom("crewNews")
      .selectAll()
      .where("spaceId", "=", spaceId)
      .where("sequence", ">", after);
    const rows = await later.orderBy("sequence").limit(COMMITS_IN_REPLY).execute();
    if (rows[0]?.sequence === after + 1)
      return { sequence: rows.at(-1)!.sequence, now, afresh: false, news: rows.flatMap(({ news }) => fromJson(news)) };
  }

  const states = await tables(db)
    .selectFrom("deviceStates")
    .innerJoin("devices", "devices.id", "deviceId")
    .select(["deviceId", "heardAt", "trouble", "following"])
    .where("spaceId", "=", spaceId)
    .execute();
  const oldest = oldestKept(crew);
  const news = states.map(({ following, ...state }) => {
    const { last, footing } = fromJson(following);
    const known = last && isPlaced(last) ? [last] : [footing?.place, last];
    return { ...state, positions: known.flatMap((position) => (position && position.time >= oldest ? position : [])) };
  });
  return { sequence: crew.sequence, now, afresh: true, news };
}
