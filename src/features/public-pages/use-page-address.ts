import { useLocation, useParams, useSearchParams } from "wouter";
import { FALLBACK_LANGUAGE, type Language } from "#core/contract/languages.ts";
import { languageOfSpelling, PUBLIC_PAGES } from "#core/contract/public-pages.ts";
import { useLanguage } from "#src/state/language.ts";

/** The page and the language that the address names. The user's own language serves where it names none. */
export function usePageAddress() {
  const [path, navigate] = useLocation();
  const inPath = useParams().language;
  const [query] = useSearchParams();
  const own = useLanguage().language;

  const [, product, subject = ""] = path.toLowerCase().split("/");
  const spelling = inPath ?? query.get("language") ?? query.get("lang") ?? own;
  const asked = languageOfSpelling(spelling || own);
  return {
    name: PUBLIC_PAGES.find((name) => name === `${product}-${subject}`)!,
    subject,
    /** Undefined for a language that we do not have. */
    asked,
    language: asked ?? FALLBACK_LANGUAGE,
    /** Changes the address, and so leaves the saved language alone. */
    showIn: (language: Language) =>
      navigate(`/${product}/${subject}${inPath ? "/" : "?language="}${language}`, { replace: true }),
  };
}
