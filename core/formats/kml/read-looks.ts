import { type Element, textIn } from "#core/formats/vector/xml.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { type Look, LookList } from "#core/survey/look.ts";
import { flagIn, lookOf, resolveStyle, type StyleChoice } from "./read-styles.ts";

/** How a feature is to look. It is settled last, since a style or a folder's name may follow the placemarks that use it. */
export interface Pending {
  folder: Element | undefined;
  choice: StyleChoice;
  shared: Map<string, StyleChoice>;
  isSwitchedOff: boolean;
  image?: string;
}

function foldersAround(element: Element | undefined): Element[] {
  if (!element) return [];
  const outer = foldersAround(element.parent);
  return element.name === "Folder" || element.name === "Document" ? [...outer, element] : outer;
}

/** The outermost document is the layer itself. A slash in a name would pass for a step of the path. */
function groupOf(folders: Element[]): string {
  const names = folders.map((folder, depth) =>
    depth === 0 && folder.name === "Document" ? "" : textIn(folder, "name"),
  );
  return names
    .filter(Boolean)
    .map((name) => name.slice(0, 200).replaceAll(/\s+/g, " ").replaceAll("/", "∕"))
    .join("/");
}

/** `pendings` has one for each row. A group is hidden where nothing in it is visible, unless that would hide the whole file. */
export function withLooks(table: FeatureTable, pendings: Pending[]): { table: FeatureTable; hiddenGroups: string[] } {
  const looks = new LookList();
  const indexes = new Uint32Array(table.count);
  const [groups, shown] = [new Set<string>(), new Set<string>()];
  const places = new Map<Element | undefined, { group: string; isHidden: boolean }>();
  const known = new Map<Pending, Look[]>();
  for (const [row, pending] of pendings.entries()) {
    const { folder, choice, shared, image, isSwitchedOff } = pending;
    if (!places.has(folder)) {
      const folders = foldersAround(folder);
      places.set(folder, {
        group: groupOf(folders),
        isHidden: folders.some((each) => flagIn(each, "visibility") === false),
      });
    }
    const { group, isHidden } = places.get(folder)!;
    groups.add(group);
    if (!isHidden && !isSwitchedOff) shown.add(group);
    const byShape = known.get(pending) ?? [];
    known.set(pending, byShape);
    const shape = table.shapes[row]!;
    byShape[shape] ??= {
      ...(group && { group }),
      ...(image ? { image } : lookOf(resolveStyle(choice, shared), SHAPES[shape]!)),
    };
    indexes[row] = looks.indexOf(byShape[shape]);
  }
  // Hiding a folder hides those within it. A set is walked to its end as it grows.
  for (const path of shown) shown.add(path.slice(0, Math.max(path.lastIndexOf("/"), 0)));
  const isHidden = (group: string) => !shown.has(group);
  return {
    table: looks.list.length > 1 ? { ...table, looks: { list: looks.list, indexes } } : table,
    hiddenGroups: shown.size > 0 ? [...groups].filter(isHidden) : [],
  };
}
