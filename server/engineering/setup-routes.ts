import type { SetupRequest } from "#core/contract/schemas/layers.ts";
import { codeKey, type CodeSet } from "#core/survey/codes/code-set.ts";
import { USUAL_JOINING } from "#core/survey/codes/starter-set.ts";
import type { AskedColumn } from "#core/survey/editing/setup.ts";
import type { LayerColumn } from "#core/survey/layer.ts";
import { contentOf, findLayer, newestVersion, setUpLayer, versionOf } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import { pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";

/** Columns and codes one at a time. Each change is a version with another setup. */
export function setupRoutes(platform: Platform): Route[] {
  const { db, tasks } = platform;
  const inQuery = ({ query }: { query: { layerId: string } }) => findLayer(db, query.layerId);
  const inBody = ({ body }: { body: { layerId: string } }) => findLayer(db, body.layerId);
  type Call = { subject: { id: string; name: string }; user: { id: string } };

  async function newestOf({ subject, user }: Call) {
    const version = await newestVersion(db, subject.id);
    const { columns, codeSet } = versionOf(version).setup;
    return {
      codeSet,
      content: () => contentOf(db, version),
      columns: async () => columns ?? tasks.runForRequest("listColumns", await contentOf(db, version)),
      setUp: (setup: SetupRequest) => setUpLayer(platform, subject.id, { setup, baseVersionId: version.id }, user.id),
    };
  }

  async function withColumns(call: Call, change: (columns: LayerColumn[]) => AskedColumn[]) {
    const { columns, setUp } = await newestOf(call);
    return setUp({ columns: change(await columns()) });
  }
  const placeOf = (columns: LayerColumn[], name: string) =>
    columns.indexOf(found(columns.find((each) => each.name === name)));

  async function withRules(
    call: Call,
    code: string,
    change: (rules: CodeSet["rules"], at: number) => CodeSet["rules"],
  ) {
    const { codeSet, setUp } = await newestOf(call);
    const set = codeSet ?? { name: call.subject.name, ...USUAL_JOINING, rules: [] };
    const at = set.rules.findIndex((rule) => codeKey(rule.code) === codeKey(code));
    return setUp({ codeSet: { ...set, rules: change(set.rules, at) } });
  }

  return [
    spaceRoute("listColumns", inQuery, async (call) => pageFrom(await (await newestOf(call)).columns(), call.query)),
    spaceRoute("addColumn", inBody, (call) => withColumns(call, (columns) => [...columns, call.body.column])),
    spaceRoute("changeColumn", inBody, (call) =>
      withColumns(call, (columns) => {
        const at = placeOf(columns, call.body.name);
        return columns.with(at, { ...columns[at]!, ...call.body.column });
      }),
    ),
    spaceRoute("deleteColumn", inQuery, (call) =>
      withColumns(call, (columns) => columns.toSpliced(placeOf(columns, call.query.name), 1)),
    ),
    spaceRoute("listCodeTypes", inQuery, async (call) => {
      const { codeSet, content } = await newestOf(call);
      const { known, unknown } = await tasks.runForRequest("countCodes", await content());
      const rules = codeSet?.rules.map((rule) => ({ ...rule, count: known.get(rule.code) ?? 0 })) ?? [];
      return { ...pageFrom(rules, call.query), unknown };
    }),
    spaceRoute("putCodeType", inBody, ({ body: { rule }, ...call }) =>
      withRules(call, rule.code, (rules, at) => (at < 0 ? [...rules, rule] : rules.with(at, rule))),
    ),
    spaceRoute("deleteCodeType", inQuery, (call) =>
      withRules(call, call.query.code, (rules, at) => found(rules[at]) && rules.toSpliced(at, 1)),
    ),
  ];
}
