export { addFeatures, alterFeatures } from "./features.ts";
