// A link's fragment is `v1.` and the work as JSON, or `t1.` and one technique as rules text. Either
// is in zlib, in URL-safe base64. Work that names a pack has `p1.`, which an older page refuses.

import { fromBase64, piped, toBase64 } from "../bytes";
import { parseWork, type Unreadable, VERSION, type Work } from "./format";

export const MOST_LINK_CHARACTERS = 200_000;
const MOST_UNPACKED_BYTES = 4 << 20;

export type BadLink = Unreadable | "oversized";
export type Linked = { work: Work } | { parcel: string };

/** Gives nothing if it is too large for a link. */
export async function toFragment(linked: Linked): Promise<string | undefined> {
  const [kind, text] =
    "work" in linked
      ? [linked.work.files.some((file) => file.pack) ? "p" : "v", JSON.stringify(linked.work)]
      : ["t", linked.parcel];
  const bytes = new TextEncoder().encode(text);
  if (bytes.length > MOST_UNPACKED_BYTES) return undefined;
  const base64 = toBase64(await piped(bytes, new CompressionStream("deflate")));
  const fragment = `${kind}${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return fragment.length <= MOST_LINK_CHARACTERS ? fragment : undefined;
}

export async function toLink(linked: Linked): Promise<string | undefined> {
  const fragment = await toFragment(linked);
  return fragment && `${location.href.split("#")[0]}#${fragment}`;
}

export async function fromFragment(fragment: string): Promise<Linked | BadLink> {
  if (fragment.length > MOST_LINK_CHARACTERS) return "oversized";
  // In a message, a full stop or a bracket often sticks to the end of a link.
  const [, kind, version, payload] = /^([vpt])(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) return "newer";
  if (Number(version) !== VERSION) return "damaged";
  try {
    const packed = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const text = new TextDecoder().decode(await piped(packed, new DecompressionStream("deflate"), MOST_UNPACKED_BYTES));
    if (kind === "t") return { parcel: text };
    const work = parseWork(text);
    return typeof work === "string" ? work : { work };
  } catch (error) {
    return error instanceof RangeError ? "oversized" : "damaged";
  }
}
