import { readFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** `import text from "FILE?packed"` gives the file gzipped, in base64. Zopfli keeps the page under its 3 MB. */
const packed: Plugin = {
  name: "packed",
  enforce: "pre",
  async load(id) {
    const [path, query] = id.split("?");
    if (query !== "packed") return null;
    const gzipped = await gzipAsync(readFileSync(path), { numiterations: 3 });
    return `export default "${Buffer.from(gzipped).toString("base64")}";`;
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  // From disk, only a classic worker may start.
  worker: { format: "iife" },
  build: { target: "es2022", modulePreload: false },
});
