import { lazily } from "./catalogue-data.ts";

/** What surveyors type, and the words that EPSG has for it. */
const TRADE_TERMS: [RegExp, string][] = [
  [/新(?:北京)?\s*54/g, "new beijing"],
  [/(?:19)?54\s*年?北京|北京\s*(?:19)?54|\bbj\s*-?54|(?<!\d)54(?=坐标)/g, "beijing 1954"],
  [/(?:19)?80\s*年?西安|西安\s*(?:19)?80|\bxi'?an\s*-?80|(?<!\d)80(?=坐标)/g, "xian 1980"],
  [/(?:国家|大地)+\s*2000|2000\s*(?:国家|大地|(?=坐标))+/g, "cgcs 2000"],
  [/北京/g, "beijing"],
  [/西安|xi'an/g, "xian"],
  [/(?<!\d)(?:3\s*[度°]|三度)分?带?|(?<!\d)3-?х?\s*градусн\p{L}*|тр[её]хградусн\p{L}*/gu, "3-degree"],
  [/(?<!\d)(?:6\s*[度°]|六度)分?带?|(?<!\d)6-?(?:ти)?\s*градусн\p{L}*|шестиградусн\p{L}*/gu, "6-degree"],
  [/(\d+)\s*[号度]?带/g, "zone $1"],
  [/(?:东经|中央子午线|中央经线)\s*(\d+)[度°]?/g, "$1e"],
  [/高斯|гаусс\p{L}*/gu, "gauss"],
  [/克吕格|крюгер\p{L}*/gu, "kruger"],
  [/墨卡托|меркатор\p{L}*/gu, "mercator"],
  [/兰[伯勃]特|ламберт\p{L}*/gu, "lambert"],
  [/гск/g, "gsk"],
  [/(?:пулково|[сc][кk]|\bsk)[\s-]*(?:19)?(42|95)/g, "pulkovo 19$1"],
  [/(?:[сc][кk]|\bsk)[\s-]*63/g, "cs 63"],
  [/пулково/g, "pulkovo"],
  [/пз(?=[\s-]*\d)/g, "pz"],
  [/вгс/g, "wgs"],
  [/带号?|зон[аы]/g, "zone"],
  [/(?<=utm.{0,20}?)(\d+)\s*(?:north(?:ern)?|северн?\p{L}*|北)/gu, "$1n"],
  [/(?<=utm.{0,20}?)(\d+)\s*(?:south(?:ern)?|южн\p{L}*|юг|南)/gu, "$1s"],
  [/\b(?:(?:us[ -]?)?survey |us[ -]?)(?:feet|foot|ft)\b|\b(?:feet|foot|ft)[ -]us\b/g, "ftus"],
  [/\b(?:international|intl?\.?) (?:feet|foot|ft)\b/g, "ift"],
  [/\b(?:feet|foot)\b|英尺|фут\p{L}*/gu, "ft"],
  [/\bmet(?:er|re)s?\b|метр\p{L}*/gu, "metre"],
  [/\bstate\s*plane\b|\bcoordinate systems?\b|半球|полушари\p{L}*|\bhemisphere\b/gu, ""],
  [/大地|坐标系统?|坐标|投影|систем\p{L}*|координат\p{L}*|проекци\p{L}*|\bepsg\b/gu, ""],
];

const US_STATES = new Map(
  `AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware,
  FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky,
  LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri,
  MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York,
  NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island,
  SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington,
  WV West Virginia, WI Wisconsin, WY Wyoming`
    .split(/,\s+/)
    .map((entry) => [entry.slice(0, 2), entry.slice(3)]),
);

/** In lower case two letters are more often the start of a word, unless the query is plainly American. */
function withStatesSpelt(query: string): string {
  const pattern = /state\s*plane|spcs|\bnad/i.test(query) ? /\b[a-z]{2}\b/gi : /\b[A-Z]{2}\b(?![ -]?\d\d\b)/g;
  return query.replace(pattern, (letters) => US_STATES.get(letters.toUpperCase()) ?? letters);
}

/** Chinese and Russian names of countries with their English ones, longest first. */
const countryNames = lazily(() => {
  const letters = Array.from({ length: 26 }, (_, i) => String.fromCharCode(65 + i));
  const regions = letters.flatMap((first) => letters.map((second) => first + second));
  const namer = (language: string, style: "long" | "short") =>
    new Intl.DisplayNames(language, { type: "region", style, fallback: "none" });
  const english = namer("en", "long");
  return [namer("zh", "short"), namer("ru", "short"), namer("ru", "long")]
    .flatMap((local) =>
      regions.flatMap((region) => {
        const [name, meaning] = [local.of(region), english.of(region)];
        return name && meaning ? { name: name.toLowerCase(), meaning: meaning.replace(" SAR China", "") } : [];
      }),
    )
    .sort((a, b) => b.name.length - a.name.length);
});

/** Letters and digits part, as in `CGCS2000`, but `50N`, `114E` and `3-degree` stay whole. */
export function wordsOf(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/\p{M}|°/gu, "")
    .replace(/(?<!\d)([36])[-_ ]?deg(?:ree)?/g, "$1degree ");
  return plain.match(/[36]degree|\d+(?:[nsew](?!\p{L}))?|\p{L}+/gu) ?? [];
}

export function wordsOfQuery(query: string): string[] {
  let text = withStatesSpelt(query.normalize("NFKC")).toLowerCase();
  for (const [term, words] of TRADE_TERMS) text = text.replace(term, ` ${words} `);
  if (/[\p{sc=Han}\p{sc=Cyrillic}]/u.test(text)) {
    for (const { name, meaning } of countryNames()) text = text.replace(name, ` ${meaning} `);
  }
  return wordsOf(text.replace(/(\d) ([nsew])\b/g, "$1$2"));
}

/** Finds a word in a list joined by blanks: letters as a beginning, and a number whole, so that 5 is not 50. */
export function patternOf(word: string): RegExp {
  if (/^\d+$/.test(word)) return new RegExp(` 0*${word}[nsew]? `);
  return new RegExp(/^\d/.test(word) ? ` ${word} ` : ` ${word}`);
}
