export { findLayer, summariseLayers, versionOf } from "./layers.ts";
export { addImportedLayer, contentOf, findVersion, readVersion } from "./versions.ts";
