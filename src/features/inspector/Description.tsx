import { Box } from "@chakra-ui/react";
import DOMPurify from "dompurify";
import { useEffect, useRef } from "react";

/** Nothing here runs or fetches: there is no picture, frame, style or form, and a link waits for its click. */
const HARMLESS = {
  ALLOWED_TAGS:
    "a b blockquote br caption center code dd div dl dt em h1 h2 h3 h4 h5 h6 hr i li ol p pre s small span strong sub sup table tbody td tfoot th thead tr u ul".split(
      " ",
    ),
  ALLOWED_ATTR: ["href", "colspan", "rowspan"],
  ADD_URI_SAFE_ATTR: ["colspan", "rowspan"],
  ALLOWED_URI_REGEXP: /^(https?:\/\/|mailto:)/i,
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
  RETURN_DOM_FRAGMENT: true as const,
};

const LOOK = {
  "& a[href]": { color: "accent.fg", textDecoration: "underline" },
  "& :is(p, ul, ol, table, pre, blockquote, h1, h2, h3, h4)": { my: "1.5" },
  "& :is(h1, h2, h3, h4, h5, h6, th, b, strong)": { fontWeight: "semibold" },
  "& :is(i, em)": { fontStyle: "italic" },
  "& :is(ul, ol)": { ps: "5", listStyle: "revert" },
  "& :is(td, th)": { borderWidth: "1px", px: "1.5", py: "0.5", verticalAlign: "top", textAlign: "start" },
};

/** A KML description, formatted. */
export default function Description({ html }: { html: string }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const content = DOMPurify.sanitize(html, HARMLESS) ?? new DocumentFragment();
    for (const link of content.querySelectorAll("a"))
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer", title: link.href });
    box.current!.replaceChildren(content);
  }, [html]);
  return <Box ref={box} data-description overflowX="auto" overflowWrap="break-word" css={LOOK} />;
}
