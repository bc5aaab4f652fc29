import type { Limits, Term } from "./schemas/orders.ts";

const most = (limit: number | null) => limit ?? Infinity;
const larger = (a: number | null, b: number | null) => (a === null || b === null ? null : Math.max(a, b));
const iso = (time: number) => new Date(time).toISOString();
const lengthOf = ({ startsAt, endsAt }: Term) => Date.parse(endsAt) - Date.parse(startsAt);

/** A plan never takes away what a space has for free. */
export function limitsUnder(free: Limits, plan: Limits | undefined): Limits {
  if (!plan) return free;
  return {
    quotaBytes: larger(free.quotaBytes, plan.quotaBytes),
    memberLimit: larger(free.memberLimit, plan.memberLimit),
  };
}

/** Members count in a group alone. */
export const addsTo = (free: Limits, plan: Limits, isGroup: boolean): boolean =>
  most(plan.quotaBytes) > most(free.quotaBytes) || (isGroup && most(plan.memberLimit) > most(free.memberLimit));

const outranks = (a: Limits, b: Limits) =>
  a.quotaBytes === b.quotaBytes ? most(a.memberLimit) > most(b.memberLimit) : most(a.quotaBytes) > most(b.quotaBytes);

const dayOf = (time: string) => new Date(time).getUTCDate();
const isLastOfMonth = (time: string) => dayOf(iso(Date.parse(time) + 86_400_000)) === 1;

/**
 * The day of the month on which a term that follows these ends. One that a short month has cut is given back, so that
 * twelve renewals of a month from 31 January come to a year, and not to 28 January.
 */
function renewalDay(terms: Term[], end: string): number {
  const last = terms.find(({ endsAt }) => endsAt === end);
  const isWholeDays = last?.startsAt.slice(10) === end.slice(10);
  return isWholeDays && isLastOfMonth(end) ? Math.max(dayOf(end), renewalDay(terms, last.startsAt)) : dayOf(end);
}

/** In UTC. A day that the last month lacks becomes its last day. */
function monthsLater(time: string, months: number, day: number): string {
  const date = new Date(time);
  date.setUTCMonth(date.getUTCMonth() + months + 1, 0);
  date.setUTCDate(Math.min(day, date.getUTCDate()));
  return date.toISOString();
}

/** What has been used up by `now`, and what is left. The running term has a part in each. */
function cut(terms: Term[], now: string): [past: Term[], left: Term[]] {
  return [
    terms.filter(({ startsAt }) => startsAt < now).map((term) => (term.endsAt > now ? { ...term, endsAt: now } : term)),
    terms.filter(({ endsAt }) => endsAt > now).map((term) => (term.startsAt < now ? { ...term, startsAt: now } : term)),
  ];
}

function endToEnd(terms: Term[], from: string): Term[] {
  let time = Date.parse(from);
  return terms.map((term) => ({ ...term, startsAt: iso(time), endsAt: iso((time += lengthOf(term))) }));
}

function rejoined(terms: Term[]): Term[] {
  const whole: Term[] = [];
  for (const term of terms) {
    const last = whole.at(-1);
    if (last?.orderId === term.orderId && last.endsAt === term.startsAt) last.endsAt = term.endsAt;
    else whole.push({ ...term });
  }
  return whole;
}

/**
 * A space's terms run one at a time, the largest plan first. So a renewal or a smaller plan waits its turn, and a
 * larger one starts at once and puts off the rest, of which no time is lost. `terms` are in the order of time.
 */
export function withTerm(terms: Term[], bought: Omit<Term, "startsAt" | "endsAt">, months: number, now: string) {
  const [past, left] = cut(terms, now);
  const before = left.filter((term) => !outranks(bought, term));
  const startsAt = before.at(-1)?.endsAt ?? now;
  const day = before.length > 0 ? renewalDay(terms, startsAt) : dayOf(now);
  const added = { ...bought, startsAt, endsAt: monthsLater(startsAt, months, day) };
  return rejoined([...past, ...endToEnd([...before, added, ...left.slice(before.length)], now)]);
}

/** The member limit under `plan`, where that is lower than under the plan that it puts off. */
export function loweredMemberLimit(free: Limits, running: Limits, plan: Limits): number | null {
  const { memberLimit } = limitsUnder(free, plan);
  return most(memberLimit) < most(limitsUnder(free, running).memberLimit) ? memberLimit : null;
}

/** Takes away what is left of one order's time. The later terms move up. */
export function withoutOrder(terms: Term[], orderId: string, now: string): Term[] {
  const [past, left] = cut(terms, now);
  const kept = left.filter((term) => term.orderId !== orderId);
  return rejoined([...past, ...endToEnd(kept, now)]);
}
