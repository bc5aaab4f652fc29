import { Box, type SystemStyleObject } from "@chakra-ui/react";
import { useLayoutEffect, useRef } from "react";

const PROSE: SystemStyleObject = {
  fontSize: "16px",
  lineHeight: "1.65",
  overflowWrap: "break-word",
  "& :is(p, ul, ol, dl, table, pre, blockquote)": { my: "0.8em" },
  "& :is(h1, h2, h3, h4, h5, h6)": { fontWeight: "semibold", lineHeight: "1.3", mt: "1.5em", breakAfter: "avoid" },
  "& h1": { fontSize: { base: "24px", md: "28px" } },
  "& h2": { fontSize: "19px" },
  "& > :not(* + *)": { mt: "0!" },
  "& :is(ul, ol, dd)": { ps: "1.5em" },
  "& ul": { listStyleType: "disc" },
  "& ol": { listStyleType: "decimal" },
  "& li, & li > :is(ul, ol)": { my: "0.35em" },
  "& li::marker": { color: "fg.muted" },
  "& :is(strong, b, dt, th)": { fontWeight: "semibold" },
  "& :is(em, i)": { fontStyle: "italic" },
  "& a[href]": { color: "accent.fg", textDecoration: "underline", textUnderlineOffset: "3px" },
  "& blockquote": { ps: "4", borderInlineStartWidth: "3px", color: "fg.muted" },
  "& :is(code, pre)": { fontFamily: "mono", fontSize: "14px", bg: "bg.muted", rounded: "sm", px: "1" },
  "& pre": { p: "3", whiteSpace: "pre-wrap" },
  "& hr": { my: "1.5em" },
  "& img": { display: "inline-block", maxW: "full" },
  "& table": { display: "block", overflowX: "auto", fontSize: "14px" },
  "& :is(th, td)": { borderWidth: "1px", px: "2.5", py: "1.5", verticalAlign: "top" },
  "& th:not([align])": { textAlign: "start" },
  _print: {
    fontSize: "11pt",
    lineHeight: "1.45",
    "& table": { display: "table" },
    "& :is(tr, li)": { breakInside: "avoid" },
    "& a[href^=http]::after": { content: '" (" attr(href) ")"' },
  },
};

/** Shows what `renderMarkdown` has made. */
export function Markdown({ nodes, language }: { nodes: DocumentFragment; language: string }) {
  const article = useRef<HTMLElement>(null);
  useLayoutEffect(() => article.current?.replaceChildren(nodes.cloneNode(true)), [nodes]);
  return <Box as="article" ref={article} lang={language} css={PROSE} />;
}
