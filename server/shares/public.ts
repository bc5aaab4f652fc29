export { cutOnRevocation } from "./contents.ts";
