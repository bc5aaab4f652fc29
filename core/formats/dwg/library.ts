import { type CadDocument, DwgReader, Insert, NotificationType } from "@node-projects/acad-ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { bounded } from "./bounds.ts";

// A DWG stores attributes where they lie, and the library would move them by their block reference once more.
Insert.prototype.applyAttributeTransform = () => {};

class Reader extends DwgReader {
  /** What the user chose, and then what is in use. */
  encoding: string | undefined;

  protected override getListedEncoding(codePage: number): string {
    return (this.encoding ??= super.getListedEncoding(codePage));
  }
}

export interface Opened {
  document: CadDocument;
  encoding: string | undefined;
  /** Objects that could not be read. Any of them may have been an entity. */
  unread: number;
}

export function openDwg(bytes: Uint8Array, encoding: string | undefined): Opened {
  let unread = 0;
  const reader = new Reader(new Uint8Array(bytes).buffer, (_, { notificationType }) => {
    if (notificationType === NotificationType.Error) unread++;
  });
  reader.encoding = encoding;
  Object.assign(reader.configuration, { keepUnknownEntities: true, readSummaryInfo: false, ignoreProxyGraphics: true });
  try {
    const document = bounded(bytes.length, () => reader.read());
    return { document, encoding: reader.encoding, unread };
  } catch {
    // The library throws plain errors of every kind, and none says more than this refusal does.
    throw new Refusal("cadDwgDamaged");
  }
}
