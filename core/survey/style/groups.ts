import type { FeatureTable } from "#core/survey/features.ts";

/** A drawing's layer or a KML folder. */
export interface Group {
  path: string;
  name: string;
  /** Its features, with those of the groups in it. */
  count: number;
  /** That of its first feature. */
  colour?: string;
  children: Group[];
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
const pathsTo = (path: string): string[] => path.split("/").map((_, i, names) => names.slice(0, i + 1).join("/"));

export const isHidden = (path: string | undefined, hidden: ReadonlySet<string>): boolean =>
  path !== undefined && hidden.size > 0 && pathsTo(path).some((each) => hidden.has(each));

const naturalOrder = new Intl.Collator("en", { numeric: true });

export function groupsOf({ looks }: FeatureTable): Group[] {
  if (!looks) return [];
  const counts = new Uint32Array(looks.list.length);
  for (const index of looks.indexes) counts[index]!++;
  const top: Group[] = [];
  const byPath = new Map<string, Group>();
  looks.list.forEach(({ group, colour }, index) => {
    if (!group || counts[index] === 0) return;
    let siblings = top;
    for (const path of pathsTo(group)) {
      if (!byPath.has(path)) {
        byPath.set(path, { path, name: path.slice(path.lastIndexOf("/") + 1), count: 0, colour, children: [] });
        siblings.push(byPath.get(path)!);
      }
      byPath.get(path)!.count += counts[index]!;
      siblings = byPath.get(path)!.children;
    }
  });
  for (const siblings of [top, ...[...byPath.values()].map(({ children }) => children)])
    siblings.sort((a, b) => naturalOrder.compare(a.name, b.name));
  return top;
}

const isWithin = (path: string, outer: string) => path === outer || path.startsWith(`${outer}/`);

/** The hidden groups after some are switched, with all that is in them. Showing one in a hidden folder shows it alone. */
export function withGroupsShown(tree: Group[], hidden: string[], paths: string[], shown: boolean): string[] {
  const next = new Set(hidden.filter((each) => !paths.some((path) => isWithin(each, path))));
  if (!shown) return [...next, ...paths];
  function open(groups: Group[], underHidden: boolean): void {
    for (const { path, children } of groups) {
      if (paths.includes(path)) continue;
      if (paths.some((each) => isWithin(each, path))) open(children, next.delete(path) || underHidden);
      else if (underHidden) next.add(path);
    }
  }
  open(tree, false);
  return [...next];
}
