export { archiveLayer, footprintOfLayer, outlineLayers, restoreArchivedLayer } from "./archive.ts";
export { nextFeatureIdOf } from "./feature-ids.ts";
export { findLayer, summariseLayers, versionOf } from "./layers.ts";
export { addImportedLayer, contentOf, findVersion, readVersion, workOnLayer } from "./versions.ts";
export { forgetImport, layerIdsOf, readLayerRows, restoreLayer, trashedLayers, versionIdsOf } from "./trash.ts";
