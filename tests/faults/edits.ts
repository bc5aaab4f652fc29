import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { editing, featuresIn, spot } from "#tests/server/support/editing.ts";
import type { StartWorkload } from "./workload.ts";

/** Edit n moves the first point to the height n and adds a point, so half an edit would show. */
export const startEdits: StartWorkload = async ({ client }, random) => {
  const { id: projectId, system } = await client.createProject(randomUUID(), 4547);
  const at = (id: number, height: number) =>
    spot(id, `P${id}`, { vertices: [{ north: 3_362_500.5, east: 541_300.25, height, decimals: [1, 2, 3] }] });
  const body = { clientId: randomUUID(), projectId, name: "Drawn", system, features: [at(1, 0).feature] };
  let layer = await client.call("createLayer", { body: body as never });
  const heights: number[] = [];
  let unanswered: ReturnType<typeof editing> | undefined;

  return {
    async advance(step) {
      if (!unanswered) {
        const number = heights.push(random.between(0, 800) / 8);
        unanswered = editing(layer, at(1, number), at(number + 1, heights.at(-1)));
      }
      layer = await step("save", () => client.call("editLayer", unanswered));
      unanswered = undefined;
    },

    async check() {
      const [{ version }] = await client.layers(projectId);
      const saved = version.number - 1;
      const allowed = unanswered ? [heights.length - 1, heights.length] : [heights.length];
      assert(allowed.includes(saved), `${saved} edits are there, and not ${allowed.join(" or ")}`);
      const found = (await featuresIn(client, version)).map(({ name, vertices }) => [name, vertices[0].height]);
      const expected = [saved, ...heights.slice(0, saved)].map((height, index) => [`P${index + 1}`, height]);
      assert.deepEqual([found, version.count], [expected, saved + 1]);
    },
  };
};
