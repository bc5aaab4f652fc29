import { Refusal } from "#core/geodesy/refusal.ts";
import type { Bookmark, Records } from "./records.ts";

/** Where things lie in a DXF, whatever the order of its sections. */
export interface Outline {
  header?: Bookmark;
  /** The entries of every table. */
  tables: Bookmark[];
  blocks: Bookmark[];
  /** The SECTION records of ENTITIES. */
  entities: Bookmark[];
}

function enter(records: Records): void {
  try {
    records.next();
  } catch (error) {
    if (!(error instanceof Refusal) || records.type !== "SECTION") throw new Refusal("cadNotDxf");
    throw error;
  }
  if (records.type !== "SECTION") throw new Refusal("cadNotDxf");
}

/** The first pass. It finds a cut or a broken line before any work is spent on drawing. */
export function outlineOf(records: Records): Outline {
  enter(records);
  const outline: Outline = { tables: [], blocks: [], entities: [] };
  let section = "";
  for (let type: string; (type = records.type) !== "EOF"; records.next()) {
    if (type === "") {
      // Some programs leave out the closing EOF, and nothing is lost by that.
      if (section === "" && outline.entities.length > 0) break;
      throw new Refusal("cadCut");
    }
    if (type === "SECTION") {
      section = records.name(2).toUpperCase() || "?";
      if (section === "HEADER") outline.header = records.bookmark;
      if (section === "ENTITIES") outline.entities.push(records.bookmark);
    } else if (type === "ENDSEC") section = "";
    else if (section === "TABLES") outline.tables.push(records.bookmark);
    else if (section === "BLOCKS" && type === "BLOCK") outline.blocks.push(records.bookmark);
  }
  return outline;
}

export interface Header {
  /** As `AC1015`. */
  release: string;
  codePage: string;
  units: number;
  lineTypeScale: number;
  pointMode: number;
}

export function headerOf(records: Records, { header: bookmark }: Outline): Header {
  const header = { release: "", codePage: "", units: 0, lineTypeScale: 1, pointMode: 0 };
  if (!bookmark) return header;
  records.goTo(bookmark);
  records.runs(records.findAll(9), () => {
    const variable = records.name(9).toUpperCase();
    if (variable === "$ACADVER") header.release = records.name(1).toUpperCase();
    if (variable === "$DWGCODEPAGE") header.codePage = records.name(3).toUpperCase();
    if (variable === "$INSUNITS") header.units = records.number(70);
    if (variable === "$LTSCALE") header.lineTypeScale = records.number(40, 1);
    if (variable === "$PDMODE") header.pointMode = records.number(70);
  });
  return header;
}
