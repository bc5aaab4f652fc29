import { Markup, markup } from "./markup.ts";

const STYLE = new Markup(`@page{margin:16mm}
body{font:10pt/1.4 "Noto Sans","Segoe UI","Microsoft YaHei","PingFang SC","Noto Sans CJK SC",sans-serif;color:#182230;background:#fff;max-width:180mm;margin:0 auto}
@media screen{body{padding:10mm}}
h1{font-size:16pt;margin:0 0 3mm}h2{font-size:11.5pt;margin:6mm 0 1.5mm}h3{font-size:10pt;margin:4mm 0 1mm}h2,h3{break-after:avoid}
dl{display:grid;grid-template-columns:max-content 1fr;gap:0 5mm;margin:0}dt,small{color:#566273}dd{margin:0}
h1,dd,td{overflow-wrap:anywhere}td:first-child{min-width:22mm}
table{width:100%;border-collapse:collapse;font-size:9pt}tr,svg,footer{break-inside:avoid}
th,td{text-align:start;vertical-align:top;padding:1mm 3mm 1mm 0;border-bottom:1px solid #dfe3e8}th{border-color:#182230}
h3+table{table-layout:fixed}h3+table th:first-child{width:22%}h3+table th:last-child{width:32%}
.number{text-align:end;font-variant-numeric:tabular-nums;white-space:nowrap}b{white-space:nowrap}
.verdict{border-inline-start:4px solid;padding:1mm 3mm;margin:5mm 0}.verdict strong{display:block;font-size:12pt}
.failed{color:#c01f1f}.passed,.accepted{color:#12723b}.notChecked{color:#566273}
.plan{width:100%;border:1px solid #dfe3e8}.key{display:flex;flex-wrap:wrap;gap:0 5mm;margin:1mm 0;font-size:9pt}.key svg{width:14px;height:14px;vertical-align:-3px}
footer{display:flex;gap:10mm;margin-top:16mm}footer span{flex:1;border-top:1px solid;color:#566273;font-size:9pt}`);

interface Page {
  language: string;
  /** What it is about, for the browser's title. */
  subject: string;
  title: string;
  body: Markup;
  signatures: string[];
}

/** One page of HTML that needs nothing else, to print or to send. */
export const reportPage = ({ language, subject, title, body, signatures }: Page): string =>
  markup`<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${subject} – ${title}</title><style>${STYLE}</style></head><body>
<h1>${title}</h1>${body}<footer>${signatures.map((label) => markup`<span>${label}</span>`)}</footer>
</body></html>
`.text;
