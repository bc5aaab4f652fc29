import type { Region } from "#core/contract/schemas/brands.ts";
import type { Harness } from "#machines/harness.ts";
import { regionMachine, type Unfinished } from "./region-machine.ts";

const regions: Region[] = [
  { prefix: "", names: { "en-US": "Europe", "zh-CN": "欧洲", "ru-RU": "Европа" } },
  { prefix: "/cn", names: { "en-US": "China", "zh-CN": "中国", "ru-RU": "Китай" } },
];

export const regionHarness: Harness = {
  machine: regionMachine,
  input: { current: "" },
  derive: (snapshot) => ({ changing: snapshot.hasTag("changing") }),
  events: [{ type: "choose", prefix: "/cn" }],
  ports: {
    fetchRegions: { output: regions, otherOutputs: { none: [] } },
    askRegion: { output: { prefix: "/cn" } },
    countUnfinished: {
      output: { uploads: 0, edits: 0 } satisfies Unfinished,
      otherOutputs: { some: { uploads: 2, edits: 1 } satisfies Unfinished },
    },
  },
};
