import type { TextFile } from "../core/protocol";

/** The name, or the first of `name-2.ext`, `name-3.ext` … that is free. */
export function freeName(wanted: string, files: readonly { name: string }[]): string {
  const taken = new Set(files.map((file) => file.name));
  const dot = wanted.includes(".") ? wanted.lastIndexOf(".") : wanted.length;
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted.slice(0, dot)}-${number}${wanted.slice(dot)}`;
  return name;
}

/** Adds a file without replacing any, and gives the name that it has there. */
export function addFile(files: TextFile[], file: TextFile): string {
  if (files.some(({ name, text }) => name === file.name && text === file.text)) return file.name;
  const name = freeName(file.name, files);
  files.push({ ...file, name });
  return name;
}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function today(): string {
  // Swedish dates are year, month and day, in the user's own time zone.
  return new Date().toLocaleDateString("sv");
}
