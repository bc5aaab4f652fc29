import { lookAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { type Look, LookList } from "#core/survey/look.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import type { CodeRule, CodeSet } from "./code-set.ts";
import { codeReader } from "./read-code.ts";

const POINT = SHAPES.indexOf("point");

export const lookOfRule = ({ code, layer, colour }: CodeRule): Look => ({ group: layer || code, colour });

/** Each feature with a known code takes that code's layer and colour, and a point its symbol too. */
export function withCodeLooks(table: FeatureTable, codeSet: CodeSet): FeatureTable {
  const [read, codeAt] = [codeReader(codeSet), bulkReader(table.codes)];
  const ofLine = new Map(codeSet.rules.map((rule) => [rule, lookOfRule(rule)]));
  const ofPoint = new Map(
    [...ofLine].map(([rule, look]) => [rule, rule.symbol ? { ...look, symbol: rule.symbol } : look]),
  );
  const looks = new LookList();
  const indexes = new Uint32Array(table.count);
  for (let row = 0; row < table.count; row++) {
    const { uses } = read(codeAt(row));
    // A lamp post on a kerb line shows as a lamp post.
    const rule = (uses.find((use) => use.rule.symbol) ?? uses[0])?.rule;
    const own = lookAt(table, row);
    const coded = rule && (table.shapes[row] === POINT ? ofPoint : ofLine).get(rule);
    const keepsMore = coded && (own.fill ?? own.align ?? own.baseline ?? own.dashes ?? own.weight ?? own.image);
    indexes[row] = looks.indexOf(keepsMore ? { ...own, ...coded } : (coded ?? own));
  }
  return { ...table, looks: { list: looks.list, indexes } };
}
