import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { LANGUAGES } from "#core/contract/languages.ts";
import { i18n, NAMESPACE } from "#src/i18n/i18n.ts";
import { keysIn, noteCodesIn } from "./keys-in-source.ts";

const PLURAL = /_(zero|one|two|few|many|other)$/;
const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

function flatten(tree: object, prefix = ""): [string, string][] {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const locales = LANGUAGES.map(({ key: language }) => {
  const devMachines = readJson(`src/features/dev-machines/texts/${language}.json`);
  return { language, texts: new Map(flatten({ ...i18n.getResourceBundle(language, NAMESPACE), devMachines })) };
});
const allKeys = locales.flatMap(({ texts }) => [...texts.keys()]);
const baseKeys = new Set(allKeys.map((key) => key.replace(PLURAL, "")));

function sources(...folders: string[]): { path: string; code: string }[] {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${String(name)}`))
    .filter((path) => /\.tsx?$/.test(path) && !path.endsWith("/harness.ts"))
    .map((path) => ({ path, code: readFileSync(path, "utf8") }));
}

describe.each(locales)("$language", ({ language, texts }) => {
  it("has every key that any language has, in each of its own plural forms", () => {
    const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
    const needed = [...baseKeys].flatMap((key) =>
      [...texts.keys()].some((own) => own !== key && own.replace(PLURAL, "") === key) || !texts.has(key)
        ? forms.map((form) => `${key}_${form}`)
        : [key],
    );
    expect(needed.filter((key) => !texts.get(key)?.trim())).toEqual([]);
  });

  it("takes the same parameters as the others", () => {
    const paramsOf = (text: string) => [...text.matchAll(/\{\{\s*-?\s*(\w+)/g)].map((match) => match[1]);
    const wanted = new Map([...baseKeys].map((key) => [key, new Set<string>()]));
    for (const [key, text] of locales.flatMap((locale) => [...locale.texts])) {
      for (const param of paramsOf(text)) wanted.get(key.replace(PLURAL, "")).add(param);
    }
    // Russian's "one" also covers 21, so only English may leave the number out of it.
    const mayOmit = (key: string, param: string) => param === "count" && language === "en-US" && key.endsWith("_one");
    const lacking = [...texts].flatMap(([key, text]) =>
      [...wanted.get(key.replace(PLURAL, ""))]
        .filter((param) => !paramsOf(text).includes(param) && !mayOmit(key, param))
        .map((param) => `${key} lacks {{${param}}}`),
    );
    expect(lacking).toEqual([]);
  });

  it("has a text for every error code", () => {
    expect(Object.values(ERRORS).filter(({ code }) => !texts.has(`errors.${code}`))).toEqual([]);
  });

  it("gives no note's code to two files", () => {
    const folder = `core/contract/texts/${language}`;
    const files = readdirSync(folder).filter((name) => name.endsWith(".json"));
    const codes = files.flatMap((name) => Object.keys(readJson(`${folder}/${name}`)));
    expect(codes.filter((code, index) => codes.indexOf(code) !== index)).toEqual([]);
  });
});

it("has a text for every key that the client asks for", () => {
  const asked = sources("src").flatMap(({ path, code }) => keysIn(code).map((key) => ({ path, key })));
  const exists = (key: string) =>
    key.endsWith("*") ? allKeys.some((known) => known.startsWith(key.slice(0, -1))) : baseKeys.has(key);
  expect(asked.map(({ key }) => key)).toContain("request.timeout");
  expect(asked.filter(({ key }) => !exists(key))).toEqual([]);
});

it("has a text for every note and refusal", () => {
  const raised = sources("core", "server", "machines", "src").flatMap(({ path, code }) =>
    noteCodesIn(code).map((note) => ({ path, note })),
  );
  expect(raised.length).toBeGreaterThan(0);
  expect(raised.filter(({ note }) => !baseKeys.has(`notes.${note}`))).toEqual([]);
});

it("finds keys and codes however they are written", () => {
  const client =
    't("a.b", { x: "no" }); i18n.t(\n ok(a, b) ? "c.d" : "e.f"); t(`g.${id ?? "no"}`); split("h.i"); t(x === "no" ? y : z)';
  expect(keysIn(client)).toEqual(["a.b", "c.d", "e.f", "g.*"]);
  const core = `new Refusal(kind === "no" ? "a" : "b", { c: "no" }); ({ code: "c", params: { x }, level: "info" });
    ({ code: "no", name }); this.skip("d", row); translate(language, "notes.e")`;
  expect(noteCodesIn(core).sort()).toEqual(["a", "b", "c", "d", "e"]);
});
