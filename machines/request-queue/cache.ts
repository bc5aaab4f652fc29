const CACHE_LIMIT = 20;
const CACHE_LEVEL_MS = 10 * 60_000;

export interface CachePolicy {
  /** Left out: for ever. */
  lifetimeMs?: number;
  /** Each level keeps an entry from eviction as if it expired ten minutes later. It does not keep it fresh. */
  level?: number;
}

export interface CacheEntry {
  identity: string;
  reply: unknown;
  storedAt: number;
  expiresAt: number;
  level: number;
}

export function freshEntries(cache: CacheEntry[], now: number): CacheEntry[] {
  return cache.filter((entry) => now < entry.expiresAt);
}

/** The cache with one more reply, ordered from the first to be evicted to the last. */
export function withReply(
  cache: CacheEntry[],
  identity: string,
  reply: unknown,
  { lifetimeMs = Infinity, level = 0 }: CachePolicy,
  now: number,
): CacheEntry[] {
  const others = cache.filter((entry) => entry.identity !== identity);
  const added = { identity, reply, storedAt: now, expiresAt: now + lifetimeMs, level };
  return freshEntries([...others, added], now)
    .sort(byRank)
    .slice(-CACHE_LIMIT);
}

function byRank(a: CacheEntry, b: CacheEntry): number {
  // Entries that never expire would all tie, so their age stands in for their expiry.
  const time = a.expiresAt === Infinity && b.expiresAt === Infinity ? "storedAt" : "expiresAt";
  return a[time] - b[time] + (a.level - b.level) * CACHE_LEVEL_MS;
}
