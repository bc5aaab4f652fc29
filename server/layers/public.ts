export { archiveLayer, footprintOfLayer, outlineLayers, restoreArchivedLayer } from "./archive.ts";
export { nextFeatureIdOf } from "./feature-ids.ts";
export { findLayer, summariseLayers, versionOf, layerOf } from "./layers.ts";
export { addImportedLayer, contentOf, findVersion, readVersion, workOnLayer, readBase } from "./versions.ts";
export { forgetImport, layerIdsOf, readLayerRows, restoreLayer, trashedLayers, versionIdsOf } from "./trash.ts";
export { indexOf } from "./spatial-indexes.ts";
