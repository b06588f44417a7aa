import { sheetOf } from "./characters";
import type { Work } from "./format";
import { addFile } from "./names";

/** Adds all of `guest` to `work`, replaces nothing, and turns to the guest's view and rules. */
export function merge(work: Work, guest: Work, idPrefix: string): void {
  const folder = folderFor(work, guest);
  for (const { name, text } of guest.files) addFile(work.files, { name: folder + name, text });
  const moved = (name: string) => (guest.files.some((file) => file.name === name) ? folder + name : name);
  work.inForce = { duel: moved(guest.inForce.duel), combat: moved(guest.inForce.combat) };
  const view = { ...guest.view };
  for (const key of ["rules.file", "balance.old"]) if (view[key]) view[key] = moved(view[key]);

  const known = new Map(work.characters.map((character) => [JSON.stringify(sheetOf(character)), character.id]));
  const ids = new Map<string, string>();
  for (const character of guest.characters) {
    const twin = known.get(JSON.stringify(sheetOf(character)));
    ids.set(character.id, twin ?? idPrefix + character.id);
    if (twin === undefined) work.characters.push({ ...character, id: idPrefix + character.id });
  }
  view["battles.a"] ||= guest.characters[0]?.id ?? "";
  view["battles.b"] ||= guest.characters[1]?.id ?? "";
  for (const key of ["battles.a", "battles.b", "battles.editing", "balance.opponent"]) {
    if (view[key]) view[key] = ids.get(view[key]) ?? view[key];
  }

  for (const scene of guest.scenes) view["mahoujin.scene"] = addFile(work.scenes, scene);
  for (const file of guest.event.files) addFile(work.event.files, file);
  if (!work.event.thread) work.event.thread = guest.event.thread;
  else if (guest.event.thread && guest.event.thread !== work.event.thread) {
    addFile(work.event.files, { name: "thread.txt", text: guest.event.thread });
  }
  const ownExchange = Object.entries(work.view).filter(([key]) => key.startsWith("exchange."));
  work.view = { ...view, ...Object.fromEntries(ownExchange) };
}

/** If any name is taken, all the files go in a new folder, where their `use` lines still hold. */
function folderFor(work: Work, guest: Work): string {
  const texts = new Map(work.files.map(({ name, text }) => [name, text]));
  const fits = (folder: string) => guest.files.every(({ name, text }) => (texts.get(folder + name) ?? text) === text);
  let folder = "";
  for (let number = 1; !fits(folder); number++) folder = `link-${number}/`;
  return folder;
}
