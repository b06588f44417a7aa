import { XzReadableStream } from "xz-decompress";
import { fromBase64 } from "./bytes";

/** What the build has packed into the page. */
export function unpacked(base64: string): Response {
  return new Response(new XzReadableStream(new Blob([fromBase64(base64)]).stream()));
}
