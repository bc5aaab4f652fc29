export { nextFeatureIdOf } from "./feature-ids.ts";
export { findLayer, summariseLayers, versionOf } from "./layers.ts";
export { addImportedLayer, contentOf, findVersion, readVersion, workOnLayer } from "./versions.ts";
