import type { Source } from "#core/formats/io.ts";
import { folderOf } from "#core/formats/parts.ts";
import { hasTooManyPixels, pictureSizeOf } from "#core/formats/picture-size.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { VectorRequest } from "#core/formats/vector-reader.ts";
import { bytesOf, companionText } from "#core/formats/vector/text.ts";
import type { Note } from "#core/survey/note.ts";

export interface Picture {
  mimeType: string;
  bytes: Uint8Array;
}

/** What every browser reads, by how it starts. */
const SIGNATURES = { "image/png": /^.PNG/s, "image/jpeg": /^ÿØ/, "image/webp": /^RIFF....WEBP/s };
const NAMES_LISTED = 20;

const keyOf = (path: string) => path.normalize().toLowerCase();
const baseOf = (path: string) => keyOf(path.replace(/^.*\//, ""));

function resolved(folder: string, path: string): string {
  const names: string[] = [];
  for (const name of (folder + path).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "." && name !== "") names.push(name);
  }
  return names.join("/");
}

function unescaped(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** The files that came with a model. An address is only ever looked up among them: nothing is fetched. */
export class Companions {
  readonly main: Source;
  private readonly byPath: Map<string, Source>;
  private readonly lacking = {
    filesMissing: new Set<string>(),
    addressesRefused: new Set<string>(),
    texturesUnread: new Set<string>(),
    texturesTooLarge: new Set<string>(),
  };

  constructor({ sources: [main, ...beside], packed = [] }: Pick<VectorRequest, "sources" | "packed">) {
    this.main = main;
    this.byPath = new Map([...beside, ...packed].map((source) => [keyOf(source.name), source]));
  }

  /** A file in the model's folder or one above it, the nearest first. */
  near(name: RegExp): Source | undefined {
    const found = [...this.byPath.values()].filter(
      (each) => name.test(baseOf(each.name)) && this.main.name.startsWith(folderOf(each.name)),
    );
    return found.sort((a, b) => folderOf(b.name).length - folderOf(a.name).length)[0];
  }

  /** A path from the author's own disk is found by its last name, if only one file has that. */
  find(address: string, from = this.main.name): Source | undefined {
    const path = address.trim().replaceAll("\\", "/");
    if (/^(?:(?!file:)[a-z][\w+.-]+:|\/\/)/i.test(path))
      return void this.lacking.addressesRefused.add(path.slice(0, 100));
    const spellings = [path, unescaped(path.replace(/\?.*/, ""))];
    const exact = spellings.map((each) => this.byPath.get(keyOf(resolved(folderOf(from), each)))).find(Boolean);
    const alike = exact
      ? [exact]
      : [...this.byPath.values()].filter(({ name }) => spellings.map(baseOf).includes(baseOf(name)));
    if (alike.length === 1) return alike[0];
    return void this.lacking.filesMissing.add(spellings[1]!.slice(-100));
  }

  /** A blank file is as good as none. */
  async text(address: string): Promise<{ name: string; text: string } | undefined> {
    const source = this.find(address);
    const text = source && (await companionText(source));
    if (text === "") this.lacking.filesMissing.add(address.slice(-100));
    return source && text ? { name: source.name, text } : undefined;
  }

  async bytes(address: string, from?: string): Promise<Uint8Array | undefined> {
    if (address.startsWith("data:")) {
      const text = atob(address.slice(address.indexOf(",") + 1));
      return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    }
    const source = this.find(address, from);
    return source && bytesOf(source);
  }

  pictureOf(bytes: Uint8Array | undefined, name: string): Picture | undefined {
    if (!bytes) return undefined;
    if (hasTooManyPixels(pictureSizeOf(bytes))) return void this.lacking.texturesTooLarge.add(name.slice(0, 100));
    const start = String.fromCharCode(...bytes.subarray(0, 12));
    const mimeType = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
    return mimeType ? { mimeType, bytes } : void this.lacking.texturesUnread.add(name.slice(0, 100));
  }

  async picture(address: string, from?: string): Promise<Picture | undefined> {
    return this.pictureOf(await this.bytes(address, from), address);
  }

  notes(): Note[] {
    return Object.entries(this.lacking).flatMap(([code, all]): Note[] => {
      const params = {
        ...(code === "texturesTooLarge" && { limit: READ_LIMITS.picturePixels }),
        number: all.size,
        names: [...all].slice(0, NAMES_LISTED).join(", ") + (all.size > NAMES_LISTED ? ", …" : ""),
      };
      return all.size > 0 ? [{ code: `terrain.${code}`, level: "warning", params }] : [];
    });
  }
}
