import type { Source } from "#core/formats/io.ts";
import { hasTooManyPixels, pictureSizeOf } from "#core/formats/picture-size.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { VectorFile, VectorReader, VectorRequest } from "#core/formats/vector-reader.ts";
import type { Part } from "#core/formats/vector/geometry.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { putOwn } from "#core/formats/vector/values.ts";
import { childOf, childrenOf, type Element, readXml, textIn } from "#core/formats/vector/xml.ts";
import { openZip } from "#core/formats/zip/entries.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { geometryOf } from "./read-geometry.ts";
import { type Pending, withLooks } from "./read-looks.ts";
import { dataAddressOf, fileAt, outlineOf } from "./read-overlay.ts";
import { choiceOf, flagIn, normalOf, type StyleChoice, styleOf } from "./read-styles.ts";
import { numericFieldsOf, valuesOf } from "./read-values.ts";

const ROOTS = ["kml", "Document", "Folder", "Placemark"];

/** Reads `main`, and the documents among `packed` that it links to, as one layer. Nothing is ever fetched. */
async function readKml(main: Source, packed: Source[], { settings, onProgress }: VectorRequest): Promise<VectorFile> {
  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  const pendings: Pending[] = [];
  const pictures: { pending: Pending; picture: Source }[] = [];
  // A set is walked to its end as it grows, and holds no document twice.
  const documents = new Set([main]);

  function handlerFor(document: Source) {
    const shared = new Map<string, StyleChoice>();
    const numeric = new Set<string>();
    const fileIn = (link: Element | undefined) => fileAt(textIn(link, "href"), document.name, packed);

    function add(feature: Element, parts: Part[], values: string[], picture?: Source): void {
      const [choice, isSwitchedOff] = [choiceOf(feature), flagIn(feature, "visibility") === false];
      let pending: Pending = { folder: feature.parent, choice, shared, isSwitchedOff };
      const last = pendings.at(-1);
      const isAlike =
        last &&
        last.folder === pending.folder &&
        last.choice.url === choice.url &&
        last.isSwitchedOff === isSwitchedOff;
      if (isAlike && !picture && pictures.at(-1)?.pending !== last && !last.choice.own && !choice.own) pending = last;
      draft.add(parts, values, undefined, feature.line);
      while (pendings.length < draft.count) pendings.push(pending);
      if (picture) pictures.push({ pending, picture });
    }

    return (element: Element): boolean => {
      const { name, line, attributes, parent } = element;
      if (name === "Placemark") {
        const geometry = geometryOf(element);
        for (const code of geometry.remarks) tallies.add(code, "info", line);
        add(element, geometry.parts, valuesOf(draft, element, numeric, geometry));
      } else if (name === "GroundOverlay") {
        const [values, icon] = [valuesOf(draft, element, numeric), childOf(element, "Icon")];
        const picture = fileIn(icon);
        if (!picture) tallies.add("overlayImageMissing", "warning", line);
        if (!picture) putOwn(draft, values, "picture", textIn(icon, "href").slice(0, 2000));
        add(element, outlineOf(element), values, picture);
      } else if (name === "NetworkLink") {
        const linked = fileIn(childOf(element, "Link") ?? childOf(element, "Url"));
        if (linked && /\.kml$/i.test(linked.name)) documents.add(linked);
        else tallies.add("networkLinks", "skipped", line);
      } else if (name === "ScreenOverlay" || name === "PhotoOverlay" || name === "Tour")
        tallies.add("screenOverlays", "skipped", line);
      else if (name === "Schema") for (const field of numericFieldsOf(element)) numeric.add(field);
      else if (name === "Style" || name === "StyleMap" || name === "CascadingStyle") {
        // Google Earth on the web wraps each style, and puts the id on the wrapper.
        const [id, style] =
          name === "CascadingStyle"
            ? [attributes["kml:id"], childrenOf(element, "Style")[0]]
            : [attributes.id, element];
        if (id && style) shared.set(id, name === "StyleMap" ? normalOf(style) : { url: "", own: styleOf(style) });
        return parent?.name === "Document" || parent?.name === "Folder";
      } else return name === "Folder" || name === "Document";
      return true;
    };
  }

  let [encoding, notes]: [string | undefined, Note[]] = [undefined, []];
  for (const source of documents) {
    const onClose = handlerFor(source);
    const found = await readXml({
      source,
      encoding: settings.encoding,
      format: "KML",
      roots: ROOTS,
      onClose,
      onProgress: source === main ? onProgress : undefined,
    });
    encoding ??= found.encoding;
    if (found.notes.length > 0) notes = found.notes;
  }

  let room = READ_LIMITS.overlayBytes;
  for (const { pending, picture } of pictures) {
    if (picture.size <= room && hasTooManyPixels(pictureSizeOf(await picture.read(0, picture.size)))) {
      tallies.add("overlayTooManyPixels", "warning", undefined, { limit: READ_LIMITS.picturePixels });
      continue;
    }
    pending.image = (picture.size <= room && (await dataAddressOf(picture))) || undefined;
    if (pending.image) room -= picture.size;
    else tallies.add("overlayImageUnusable", "warning", undefined, { megabytes: READ_LIMITS.overlayBytes / 2 ** 20 });
  }
  return {
    settings: { encoding },
    layers: [{ ...withLooks(draft.finish(), pendings), system: WGS84 }],
    ...tallies.report(notes),
  };
}

/** KML or KMZ, whichever its bytes are. */
export const read: VectorReader = async (request) => {
  const [source] = request.sources;
  const [first, second] = await source.read(0, 2);
  const isZip = first === 0x50 && second === 0x4b;
  if (!isZip) return readKml(source, request.packed ?? [], request);
  const files = await openZip(source);
  // The standard takes the first document, and Google Earth calls its own doc.kml.
  const depthOf = ({ name }: Source) => (name.toLowerCase() === "doc.kml" ? 0 : name.split("/").length);
  const [main] = files.filter(({ name }) => /\.kml$/i.test(name)).toSorted((a, b) => depthOf(a) - depthOf(b));
  if (!main) throw new Refusal("notThisFormat", { format: "KMZ" });
  return readKml(main, files, request);
};
