import { randomUUID } from "node:crypto";
import type { Area } from "./rules.ts";

const at = (north: number, east: number) => ({ north: 3362400 + north, east: 541200 + east });
const RING = [at(0, 0), at(0, 10), at(10, 0), at(0, 0)];

export const engineering: Area = async ({ owner, layer: { id: layerId } }) => {
  const query = { layerId };
  function cases(kind: "Spots" | "Lines" | "Areas", vertices) {
    const adding = { body: { layerId, features: [{ vertices }] } };
    const added = async () => (await owner.call(`add${kind}`, adding)).ids;
    return {
      [`list${kind}`]: ["viewer", { query }],
      [`add${kind}`]: ["editor", adding],
      [`change${kind}`]: [
        "editor",
        async () => ({ body: { layerId, features: [{ id: (await added())[0], name: "B" }] } }),
      ],
      [`delete${kind}`]: ["editor", async () => ({ body: { layerId, ids: await added() } })],
    };
  }
  const column = () => ({ body: { layerId, column: { name: randomUUID(), type: "text" as const } } });
  const addedColumn = async () => (await owner.call("addColumn", column())).version.setup.columns.at(-1).name;
  const rule = {
    code: "CP",
    aliases: [],
    description: "",
    layer: "",
    geometry: "point",
    symbol: null,
    colour: "#ff0000",
  };
  const putting = { body: { layerId, rule } };
  return {
    ...cases("Spots", RING.slice(0, 1)),
    ...cases("Lines", RING.slice(0, 2)),
    ...cases("Areas", RING),
    listColumns: ["viewer", { query }],
    addColumn: ["editor", column],
    changeColumn: ["editor", async () => ({ body: { layerId, name: await addedColumn(), column: { type: "date" } } })],
    deleteColumn: ["editor", async () => ({ query: { layerId, name: await addedColumn() } })],
    listCodeTypes: ["viewer", { query }],
    putCodeType: ["editor", putting],
    deleteCodeType: [
      "editor",
      async () => (await owner.attempt("putCodeType", putting), { query: { layerId, code: "cp" } }),
    ],
  };
};
