import type { TextFile } from "../core/protocol";
import { sheetOf } from "./characters";
import type { Work } from "./format";
import { addFile } from "./names";
import { isBlank } from "./starter";
import { isEventSetting, viewWhere } from "./view";

/** Adds all of `guest` to `work` and puts its rules in force. Gives its view, as that reads in `work`. */
export function merge(work: Work, guest: Work, idPrefix: string): Work["view"] {
  // A link to a character or an event has combat rules only because all work must.
  const isFiller = ({ name, text }: TextFile) =>
    Boolean(guest.view["link.kind"]) && name === guest.inForce.combat && isBlank(text, "combat");
  const folder = addRules(
    work,
    guest.files.filter((file) => !isFiller(file)),
  );
  const moved = (name: string) => (guest.files.some((file) => file.name === name) ? folder + name : name);
  work.inForce = {
    duel: moved(guest.inForce.duel),
    combat: guest.files.some(isFiller) ? work.inForce.combat : moved(guest.inForce.combat),
  };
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

  for (const scene of guest.scenes) {
    const name = addFile(work.scenes, scene);
    if (scene.name === (guest.view["mahoujin.scene"] || guest.scenes[0].name)) view["mahoujin.scene"] = name;
  }
  const past = guest.pastEvents?.filter(({ id }) => !work.pastEvents?.some((own) => own.id === id)) ?? [];
  if (past.length > 0) work.pastEvents = [...(work.pastEvents ?? []), ...past];
  const hasOwnEvent = work.event.thread || work.event.files.length > 0;
  const settings = viewWhere(guest.view, (key) => isEventSetting(key) && (!hasOwnEvent || key === "events.columns"));
  work.view = { ...settings, ...work.view };
  for (const file of guest.event.files) addFile(work.event.files, file);
  if (!work.event.thread) work.event.thread = guest.event.thread;
  else if (guest.event.thread && guest.event.thread !== work.event.thread) {
    addFile(work.event.files, { name: "thread.txt", text: guest.event.thread });
  }
  return view;
}

/** If any name is taken, all the files go in a new folder, where their `use` lines still hold. Gives the folder. */
export function addRules(work: Work, added: TextFile[]): string {
  const texts = new Map(work.files.map(({ name, text }) => [name, text]));
  // A file that no one has written in yet has nothing to lose.
  const givesWay = (own: string | undefined, text: string) =>
    own === undefined || own === text || isBlank(own, "duel") || isBlank(own, "combat");
  const fits = (folder: string) => added.every(({ name, text }) => givesWay(texts.get(folder + name), text));
  let folder = "";
  for (let number = 1; !fits(folder); number++) folder = `link-${number}/`;
  for (const { name, text } of added) {
    const own = work.files.find((file) => file.name === folder + name);
    if (own) own.text = text;
    else work.files.push({ name: folder + name, text });
  }
  return folder;
}
