import { useState } from "preact/hooks";
import { ask, useAnswer } from "../../core/ask";
import type { Beginning, Catalogue, Listing, Problem } from "../../core/protocol";
import { t } from "../../lang";
import { notify } from "../../shell/notices";
import { Action } from "../../ui/Action";
import { Input } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { Facts } from "../../ui/Facts";
import { Paged } from "../../ui/Paged";
import { Problems } from "../../ui/Problems";
import { inForce } from "../../work/current";
import { RULES, textOf, writeText } from "../../work/texts";
import { choose, chosen } from "../../work/view";
import { AppraiseButton } from "../balance/questions";
import { rewrite } from "../rules/rewrite";
import { Bench } from "./Bench";

export function open(name: string): void {
  choose({ area: "rules", "rules.game": "duel", "rules.pane": "workshop", "rules.making": name });
  scrollTo(0, 0);
}

export function Workshop() {
  const [beginning, setBeginning] = useState<Beginning>();
  const { value: catalogue, problems } = useAnswer("catalogue", inForce.value.duel, {});
  if (problems || !catalogue) return <Problems problems={problems} />;
  const listing = [...catalogue.techniques, ...catalogue.others].find(({ name }) => name === chosen("rules.making"));
  return (
    <>
      {listing ? (
        <Bench
          key={listing.name}
          listing={listing}
          catalogue={catalogue}
          onCopy={() => setBeginning({ like: listing.name })}
        />
      ) : (
        <Shelves catalogue={catalogue} onBegin={setBeginning} />
      )}
      {beginning && <Naming beginning={beginning} onClose={() => setBeginning(undefined)} />}
    </>
  );
}

function Shelves({ catalogue, onBegin }: { catalogue: Catalogue; onBegin(beginning: Beginning): void }) {
  const all = [...catalogue.techniques, ...catalogue.others];
  const card = (listing: Listing) => (
    <li class={`card schooled c${listing.school ?? 7}`} key={listing.name}>
      <div class="row compact">
        <h3 class="grow">{listing.label}</h3>
        <Action label={t(`Open ${listing.label}`, `${listing.label}を開く`)} onPress={() => open(listing.name)}>
          {t("Open", "開く")}
        </Action>
        {listing.school !== null && <AppraiseButton listing={listing} catalogue={catalogue} />}
      </div>
      <Facts article={listing} />
    </li>
  );
  const entitle = async (title: string) => {
    const [problem] = (await rewrite("entitle", inForce.value.duel, { title }, t("the title", "ルールの題"))) ?? [];
    if (problem) notify(problem.message);
  };
  return (
    <>
      <h2>{t("Make your own", "自分の術を作る")}</h2>
      <div class="row">
        <Action className="primary" onPress={() => onBegin("technique")}>
          {t("A technique", "術を作る")}
        </Action>
        <Action onPress={() => onBegin("passive")}>{t("A passive", "パッシブを作る")}</Action>
        <Action onPress={() => onBegin("status")}>{t("A status", "状態を作る")}</Action>
      </div>
      <p class="quiet">
        {t(
          "A technique is used for action points. A passive works by being held. A status is something that a technique leaves on a fighter.",
          "術は行動力を払って使うもの、パッシブは持っているだけで働くもの、状態は術が相手や自分に残す効果です。",
        )}
      </p>
      <Paged className="cards" items={all.filter(({ is_own }) => is_own)} row={card} />
      <label class="field">
        <span>
          {t(
            "The title of these rules, for battles, events and links",
            "このルールの題（対戦、大会、リンクに表示されます）",
          )}
        </span>
        <input
          key={catalogue.title}
          defaultValue={catalogue.title ?? ""}
          maxLength={100}
          onChange={(event) => entitle(event.currentTarget.value)}
        />
      </label>
      <h2>{t("Start from an official one", "公式の術を元にする")}</h2>
      <Paged className="cards" items={all.filter(({ is_own }) => !is_own)} row={card} />
    </>
  );
}

function Naming({ beginning, onClose }: { beginning: Beginning; onClose(): void }) {
  const [name, setName] = useState("");
  const [problems, setProblems] = useState<Problem[]>();
  const submit = async (event: Event) => {
    event.preventDefault();
    const file = inForce.value.duel;
    const from = textOf(RULES, file) ?? "";
    const { value, problems } = await ask("begin", file, { beginning, name });
    if (problems)
      return setProblems(
        problems.filter(({ is_error }) => is_error).map((problem) => ({ ...problem, help: [], place: null })),
      );
    writeText(RULES, file, { from, to: value.text }, t(`making ${value.name}`, `${value.name}の作成`));
    onClose();
    open(value.name.normalize("NFKC"));
  };
  return (
    <Dialog title={t("Name it", "名前を付ける")} onClose={onClose}>
      <form onSubmit={submit}>
        <Input label={t("Name", "名前")} value={name} onType={setName} />
        <button type="submit" class="primary">
          {t("Create", "作成")}
        </button>
        <Problems problems={problems} />
      </form>
    </Dialog>
  );
}
