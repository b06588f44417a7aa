import { useState } from "preact/hooks";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Field } from "../../ui/controls";
import { Paged } from "../../ui/Paged";
import { CopyButton } from "../../ui/Save";
import { wholeNumber } from "./Plan";

/** The results as text, in pieces that a chat will take. */
export function Posts({ cut }: { cut(length: number): Promise<string[] | undefined> }) {
  const [posts, setPosts] = useState<string[]>([]);
  const length = wholeNumber("events.split");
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
          <Field name="events.split" label={t("Characters in a post", "1投稿の文字数")} isNumeric />
        </div>
        <Action isOff={!length} onPress={async () => setPosts((length && (await cut(length))) || [])}>
          {t("Cut into posts", "分割する")}
        </Action>
      </div>
      <Paged className="posts" items={posts} row={row} />
    </details>
  );
}
