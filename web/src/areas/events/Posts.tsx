import { useState } from "preact/hooks";
import type { Plan, Site } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Choice, Field, type Options } from "../../ui/controls";
import { Paged } from "../../ui/Paged";
import { CopyButton } from "../../ui/Save";
import { chosen } from "../../work/view";
import { wholeNumber } from "./Plan";

const SITES: Site[] = ["discord", "x", "5ch"];

/** The results as text, in pieces that a chat will take. */
export function Posts({ cut }: { cut(size: Partial<Plan>): Promise<string[] | undefined> }) {
  const [posts, setPosts] = useState<string[]>([]);
  const length = wholeNumber("events.split");
  const site = SITES.find((site) => site === chosen("events.site"));
  const size = site ? { site } : length && { split: length };
  const sites: Options = [
    ["", t("Another (by length)", "その他（文字数を指定）")],
    ["discord", "Discord"],
    ["x", "X"],
    ["5ch", t("5ch and other boards", "5ch などの掲示板")],
  ];
  const row = (post: string, index: number) => (
    <li class="card" key={index}>
      <div class="row">
        <b class="grow">{`${index + 1} / ${posts.length}`}</b>
        <CopyButton text={async () => post} />
      </div>
      <pre>{post}</pre>
    </li>
  );
  return (
    <details>
      <summary>{t("Post it to a chat", "チャットに貼る")}</summary>
      <div class="row">
        <div class="grow">
          <Choice name="events.site" label={t("Site", "投稿先")} options={sites} />
        </div>
        {!site && (
          <div class="grow">
            <Field name="events.split" label={t("Characters in a post", "1投稿の文字数")} isNumeric />
          </div>
        )}
        <Action isOff={!size} onPress={async () => setPosts((size && (await cut(size))) || [])}>
          {t("Cut into posts", "分割する")}
        </Action>
      </div>
      <Paged className="posts" items={posts} row={row} />
    </details>
  );
}
