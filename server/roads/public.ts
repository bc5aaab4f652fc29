export { keepImportedRoad, keepRoad, roadReplacementNotes } from "./keep.ts";
export { awaitRedraw } from "./layers.ts";
