// A link's fragment is `v1.` and then the work: JSON, in zlib, in URL-safe base64.

import { fromBase64, piped, toBase64 } from "../bytes";
import { parseWork, type Unreadable, VERSION, type Work } from "./format";

export const MOST_LINK_CHARACTERS = 200_000;
const MOST_UNPACKED_BYTES = 4 << 20;

export type BadLink = Unreadable | "oversized";

/** Gives nothing if the work is too large for a link. */
export async function toFragment(work: Work): Promise<string | undefined> {
  const json = new TextEncoder().encode(JSON.stringify(work));
  if (json.length > MOST_UNPACKED_BYTES) return undefined;
  const base64 = toBase64(await piped(json, new CompressionStream("deflate")));
  const fragment = `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return fragment.length <= MOST_LINK_CHARACTERS ? fragment : undefined;
}

export async function fromFragment(fragment: string): Promise<Work | BadLink> {
  if (fragment.length > MOST_LINK_CHARACTERS) return "oversized";
  // In a message, a full stop or a bracket often sticks to the end of a link.
  const [, version, payload] = /^v(\d+)\.([\w-]*)/.exec(fragment) ?? [];
  if (Number(version) > VERSION) return "newer";
  if (Number(version) !== VERSION) return "damaged";
  try {
    const packed = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const json = await piped(packed, new DecompressionStream("deflate"), MOST_UNPACKED_BYTES);
    return parseWork(new TextDecoder().decode(json));
  } catch (error) {
    return error instanceof RangeError ? "oversized" : "damaged";
  }
}
