export { codeSet } from "#core/survey/codes/code-set-schema.ts";
