export { changeReviewSettings, readReviewSettings } from "./settings.ts";
