import english from "../../../../docs/cookbook.md?raw";
import japanese from "../../../../docs/ja/cookbook.md?raw";
import { t } from "../../lang";

export interface Recipe {
  title: string;
  /** Without its `use` line. */
  text: string;
}

const RECIPE = /^## (?<title>.+)$[^`]*?(?:`[^`\n]+`[^`]*?)*```rules\n(?:use|読込) .+\n+(?<text>[^`]+)```/gm;

export function recipes(): Recipe[] {
  return [...t(english, japanese).matchAll(RECIPE)].map(({ groups: { title, text } = {} }) => ({ title, text }));
}
