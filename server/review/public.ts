export { changeReviewSettings, readReviewSettings, setControl } from "./settings.ts";
