import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { manual } from "./manual";

/** As `unpacked` reads it. Gzip would take the page past its 3 MB. */
function packedModule(input: Buffer | string): string {
  const bytes = execFileSync("xz", ["--check=crc32", "-6e"], { input, maxBuffer: Number.POSITIVE_INFINITY });
  return `export default "${bytes.toString("base64")}";`;
}

/** `import text from "FILE?packed"` gives a file, and `"manual?packed"` the manual. */
const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  resolveId: (id) => (id === "manual?packed" ? id : null),
  load(id) {
    const [path, query] = id.split("?");
    if (query !== "packed") return null;
    return packedModule(path === "manual" ? JSON.stringify(manual()) : readFileSync(path));
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  // From disk, only a classic worker may start.
  worker: { format: "iife" },
  build: { target: "es2022", modulePreload: false },
});
