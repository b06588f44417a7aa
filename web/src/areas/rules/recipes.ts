import cookbook from "../../../../docs/cookbook.md?raw";
import { t } from "../../lang";

export interface Recipe {
  title: string;
  /** Without its `use` line. */
  text: string;
}

const RECIPE = /^## (?<en>.+) \((?<ja>.+)\)$[^`]*?(?:`[^`\n]+`[^`]*?)*```rules\nuse .+\n+(?<text>[^`]+)```/gm;

export function recipes(): Recipe[] {
  return [...cookbook.matchAll(RECIPE)].map(({ groups: { en, ja, text } = {} }) => ({ title: t(en, ja), text }));
}
