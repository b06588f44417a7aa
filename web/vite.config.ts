import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** `import text from "FILE?packed"` gives the file gzipped, in base64. */
const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  load(id) {
    const [path, query] = id.split("?");
    if (query !== "packed") return null;
    return `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}";`;
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  // From disk, only a classic worker may start.
  worker: { format: "iife" },
  build: { target: "es2022", modulePreload: false },
});
