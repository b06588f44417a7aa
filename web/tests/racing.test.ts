// Tabs that save at the same moment, which a test in a browser cannot arrange.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Work } from "../src/work/format";
import { Journal } from "../src/work/journal";
import { mergeText } from "../src/work/mergeText";
import { addFile } from "../src/work/names";
import { Store } from "../src/work/store";
import { seeded } from "./support";

const START: Work = {
  version: 1,
  files: [{ name: "a.rules", text: "top\nend\n" }],
  inForce: { duel: "a.rules", combat: "a.rules" },
  characters: [],
  event: { thread: "", files: [] },
  scenes: [],
  view: {},
};

test("tabs that hear late of each other's saves end with every edit", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    let newest: string | null = null;
    const tabs = [0, 1, 2].map(() => {
      let heard: string | null = null;
      const setItem = (_: string, text: string) => {
        heard = newest = text;
      };
      const journal = new Journal(new Store(() => ({ getItem: () => heard, setItem }), "work", START));
      const hear = () => {
        heard = newest;
        journal.store.catchUp();
      };
      return { journal, hear };
    });
    const marks: string[] = [];
    for (let step = 0; step < 30; step++) {
      const { journal, hear } = tabs[random(tabs.length)];
      if (random(3) === 0) hear();
      const mark = `mark${step}`;
      const kind = random(3);
      marks.push(mark);
      journal.perform(mark, ({ files, characters, scenes }) => {
        const lines = files[0].text.split("\n");
        if (kind === 0) files[0].text = lines.toSpliced(random(lines.length), 0, mark).join("\n");
        else if (kind === 1) characters.push({ id: String(step), name: mark, stats: [], techniques: [], notes: "" });
        else addFile(scenes, { name: `${step % 2}.txt`, text: mark });
      });
    }
    for (const { hear } of [...tabs, ...tabs]) hear();
    for (const { journal } of tabs) {
      assert.deepEqual(
        JSON.stringify(journal.store.work.value)
          .match(/mark\d+/g)
          ?.sort(),
        marks.sort(),
        `seed ${seed}`,
      );
    }
  }
});

test("changes to one line merge unless they touch the same characters, and then both are kept", () => {
  assert.deepEqual(mergeText("a = 1; b = 2", "a = 3; b = 2", "a = 1; b = 4"), {
    text: "a = 3; b = 4",
    hasClash: false,
  });
  assert.deepEqual(mergeText("a = 1", "a = 2", "a = 3"), { text: "a = 2\na = 3", hasClash: true });
});
