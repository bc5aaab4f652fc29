import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { codeSet } from "#core/survey/codes/code-set-schema.ts";
import { id, pageOf, paging } from "./common.ts";
import { feature, featureId, layer, layerColumn } from "./layers.ts";

export const listing = paging.extend({ layerId: id });
export const featurePage = pageOf(feature).extend({ versionId: id });

const write = {
  layerId: id,
  clientId: id.optional().describe("A call that is repeated with it is applied once."),
  baseVersionId: id.optional().describe("Refuses if one of these features has changed since this version."),
};

const vertices = z.array(feature.shape.vertices.element.partial({ height: true })).min(1);
const fields = feature.omit({ id: true, shape: true }).extend({ vertices }).partial();
export type FeatureFields = z.infer<typeof fields>;

const some = <Item extends z.ZodType>(item: Item) => z.array(item).min(1).describe(`At most ${LIMITS.changesPerEdit}.`);

export const additions = z.strictObject({ ...write, features: some(fields.extend({ vertices })) });
export const alterations = z.strictObject({
  ...write,
  features: some(fields.extend({ id: featureId })).describe("A field or an attribute that is left out is kept."),
});
export const deletions = z.strictObject({ ...write, ids: some(featureId) });

export const written = z.object({ layer, ids: z.array(featureId) });

export const newColumn = layerColumn.omit({ key: true });

export const codeRule = codeSet.shape.rules.element;

export const codePage = pageOf(codeRule.extend({ count: z.int().describe("Features that carry it.") })).extend({
  unknown: z.array(z.object({ text: z.string(), count: z.int() })).describe("The commonest codes that the set lacks."),
});
