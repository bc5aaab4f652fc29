export { archiveLayer, footprintOfLayer, outlineLayers, restoreArchivedLayer } from "./archive.ts";
export { changesSince } from "./changes-since.ts";
export { nextFeatureIdOf } from "./feature-ids.ts";
export {
  findLayer,
  liveLayers,
  newestVersion,
  renameLayer,
  restyleLayer,
  summariseLayers,
  versionOf,
  layerOf,
} from "./layers.ts";
export { editLayer, wasApplied } from "./edit.ts";
export { addDrawnLayer, addImportedLayer, workOnLayer } from "./new-base.ts";
export { setUpLayer } from "./revise.ts";
export { contentOf, findVersion, readVersion, readBase } from "./versions.ts";
export {
  forgetImport,
  layerIdsOf,
  readLayerRows,
  restoreLayer,
  trashedLayers,
  trashLayer,
  unbindLayer,
  versionIdsOf,
} from "./trash.ts";
export { indexOf } from "./spatial-indexes.ts";
export { listedPartNames, partsOfBase, readPart } from "./parts.ts";
