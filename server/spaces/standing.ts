import type { VipInfo } from "#core/contract/schemas/orders.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { timestampAgo } from "#server/platform/time.ts";
import { freeLimitsOf, limitsOf } from "./limits.ts";
import { selectMembers } from "./members.ts";
import { readSpace } from "./spaces.ts";
import { selectTerms } from "./terms.ts";

/** How a space stands: its membership, and its use against its limits. */
export function standingRoutes({ db, config: { defaultQuotaBytes, uploadWindow } }: Platform): Route[] {
  const inQuery = ({ query }: { query: { spaceId: string } }) => readSpace(db, query.spaceId);
  const ownTimeZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return [
    spaceRoute("getVipInfo", inQuery, async ({ subject }): Promise<VipInfo> => {
      const [terms, now] = [await selectTerms(db, subject.id).execute(), timestampAgo(0)];
      const [running, ...upcoming] = terms.filter(({ endsAt }) => endsAt > now);
      const last = terms.at(-1);
      return {
        spaceId: subject.id,
        status: running ? "active" : last ? "expired" : "free",
        term: running ?? last ?? null,
        upcoming,
        expiresAt: last?.endsAt ?? null,
        free: await freeLimitsOf(db, subject, defaultQuotaBytes),
      };
    }),
    spaceRoute("getSpaceInfo", inQuery, async ({ subject }) => {
      const { spaceId, kind, usedBytes, reservedBytes } = subject;
      const { quotaBytes, memberLimit } = await limitsOf(db, subject, defaultQuotaBytes);
      return {
        spaceId,
        usedBytes,
        reservedBytes,
        quotaBytes,
        freeBytes: quotaBytes === null ? null : Math.max(0, quotaBytes - usedBytes - reservedBytes),
        memberCount: (await selectMembers(db, spaceId).execute()).length,
        memberLimit: kind === "group" ? memberLimit : 1,
        uploadWindow: uploadWindow && { ...uploadWindow, timeZone: uploadWindow.timeZone ?? ownTimeZone() },
      };
    }),
  ];
}
