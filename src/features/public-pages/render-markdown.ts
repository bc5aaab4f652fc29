import DOMPurify from "dompurify";
import { Marked } from "marked";

/** Text and its structure. No form, frame, style or SVG: the sign-in token is in this page's storage. */
const ALLOWED_TAGS =
  "a b blockquote br code dd del dl dt em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s strong sub sup table tbody td th thead tr u ul".split(
    " ",
  );
const ALLOWED_ATTR = ["href", "src", "alt", "title", "align", "start", "colspan", "rowspan"];

/** CommonMark does not close `**注意：**请` for want of a space, which Chinese never has. */
const marked = new Marked({
  tokenizer: {
    emStrong(source) {
      const [raw, text] = /^\*\*([^*\s][^*\n]*[：，。；！？、）》”】])\*\*(?!\*)/.exec(source) ?? [];
      return raw && text ? { type: "strong", raw, text, tokens: this.lexer.inlineTokens(text) } : false;
    },
  },
});

/** Keeps a heading's id from taking the name of anything else in the page. */
const ANCHOR_PREFIX = "part-";

/** As GitHub makes them, which is what a table of contents in Markdown counts on. */
const anchorOf = (heading: string) =>
  heading
    .trim()
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}\s_-]/gu, "")
    .replaceAll(/\s/g, "-");

/** The operator's Markdown as nodes that are safe to put into the page. */
export function renderMarkdown(markdown: string): DocumentFragment {
  const clean = DOMPurify.sanitize(marked.parse(markdown, { async: false }), {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  const nodes = clean ?? new DocumentFragment();
  // Any other picture would tell its host who is reading.
  for (const image of nodes.querySelectorAll("img")) {
    if (!image.getAttribute("src")?.startsWith("data:image/")) image.replaceWith(image.alt);
  }
  for (const heading of nodes.querySelectorAll("h1, h2, h3, h4, h5, h6")) {
    heading.id = ANCHOR_PREFIX + anchorOf(heading.textContent);
  }
  for (const link of nodes.querySelectorAll("a[href]")) {
    const href = link.getAttribute("href")!;
    if (href.startsWith("#")) link.setAttribute("href", `#${ANCHOR_PREFIX}${href.slice(1)}`);
    else link.setAttribute("rel", "noreferrer");
  }
  return nodes;
}
