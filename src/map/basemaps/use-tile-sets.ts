import { addProtocol, removeProtocol } from "maplibre-gl";
import { useEffect, useState } from "react";
import type { Basemap } from "#core/contract/schemas/basemaps.ts";
import { type TileHealth, UNTRIED, useTileHealth } from "#src/state/basemaps.ts";
import { Fetcher, TileError } from "./fetcher.ts";
import { openSource, type TileSet } from "./open-source.ts";

export type ServedSet = TileSet & { protocol: string };

let opened = 0;

/** Opens a source for as long as it is mounted, and offers each of its sets to the map under a protocol of its own. */
export function useTileSets(source: Basemap): ServedSet[] {
  const [sets, setSets] = useState<ServedSet[]>([]);

  useEffect(() => {
    const fetcher = new Fetcher();
    const protocols: string[] = [];
    let closed = false;
    const health = () => useTileHealth.getState()[source.id] ?? UNTRIED;
    function report(change: Partial<TileHealth>) {
      const next = { ...health(), ...change };
      if (!closed && JSON.stringify(next) !== JSON.stringify(health())) useTileHealth.setState({ [source.id]: next });
    }
    const fail = (error: unknown) =>
      report({ trouble: error instanceof TileError ? error.trouble : { cause: "notPicture", detail: "" } });
    /** The sets whose latest tile failed. */
    const failing = new Set<TileSet>();

    function serve(set: TileSet): ServedSet {
      const protocol = `basemap${++opened}`;
      protocols.push(protocol);
      addProtocol(protocol, async ({ url }, { signal }) => {
        const [z, x, y] = url.split("/").slice(-3).map(Number) as [number, number, number];
        const data = await set.load({ z, x, y }, signal).catch((error: unknown) => {
          if (signal.aborted) throw error;
          failing.add(set);
          fail(error);
          throw error;
        });
        if (data) failing.delete(set);
        report(data ? { loaded: true, ...(failing.size === 0 && { trouble: null }) } : { missing: true });
        // For this status the map shows a coarser tile instead.
        if (!data) throw Object.assign(new Error("No tile"), { status: 404 });
        return { data };
      });
      return { ...set, protocol };
    }

    report(UNTRIED);
    openSource(source, fetcher).then((each) => closed || setSets(each.map(serve)), fail);
    return () => {
      closed = true;
      fetcher.close();
      protocols.forEach(removeProtocol);
      setSets([]);
    };
  }, [source]);

  return sets;
}
