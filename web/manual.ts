// The users' pages of docs/, as HTML for the page's help.

import { readFileSync } from "node:fs";
import { Marked, Renderer } from "marked";
import type { Chapter, Manual } from "./src/shell/Help";

const CHAPTERS = ["page", "characters", "cookbook", "language", "mahoujin"];
/** What a page says only to users of the command line. */
const TERMINAL_ONLY = /<!--terminal-->.*?<!--\/terminal-->/gs;

function chapter(folder: string, name: string): Chapter {
  const [title, ...lines] = readFileSync(new URL(`../${folder}/${name}.md`, import.meta.url), "utf8")
    .replace(TERMINAL_ONLY, "")
    .split("\n");
  const markdown = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const anchor = text.toLowerCase().replaceAll(" ", "-");
        return `<h${depth + 1} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      // Only the other chapters come with the page.
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const [file, anchor = ""] = href.split("#");
        const target = file.replace(/\.md$/, "") || name;
        return CHAPTERS.includes(target)
          ? `<a href="#" data-chapter="${target}" data-to="${anchor}">${text}</a>`
          : text;
      },
      table(token) {
        return `<div class="scroll" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
    },
  });
  return { name, title: title.replace("# ", ""), html: markdown.parse(lines.join("\n"), { async: false }) };
}

export function manual(): Manual {
  return {
    en: CHAPTERS.map((name) => chapter("docs", name)),
    ja: CHAPTERS.map((name) => chapter("docs/ja", name)),
  };
}
