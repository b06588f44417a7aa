// The searches: what each asks of the user, and the job that their answers make.

import type { ComponentChild } from "preact";
import type { Budget, Catalogue, Job, Listing } from "../../core/protocol";
import { t } from "../../lang";
import { Action } from "../../ui/Action";
import { Choice, chosenOption, Field, type Options, Select, Several } from "../../ui/controls";
import { characters, files, inForce } from "../../work/current";
import { BUILT_IN, rulesTitle } from "../../work/starter";
import { choose, chosen, chosenList, chosenOf } from "../../work/view";
import { characterOptions } from "../battles/Battles";
import { named } from "../battles/Bout";
import { knobsOf, pathOf } from "../rules/knobs";
import { narrowing, subjects } from "./Scope";
import { type Search, search } from "./searching";
import { WishesForm, wishes } from "./Tuning";

export const SECONDS = ["", "5", "20", "60", "300"];

interface Question {
  tab: string;
  title: string;
  explanation: string;
  form?: ComponentChild;
  job?: Job<Search>;
}

export function question(kind: Search, catalogue?: Catalogue): Question {
  const budget = {
    narrowing: narrowing(catalogue),
    starts: { builds: [], runs: [] },
    seconds: Number(chosenOf("balance.seconds", SECONDS)) || null,
  };
  return { counter, balance, appraise, sweep, tune, diff }[kind](budget, catalogue);
}

function counter(budget: Budget, catalogue?: Catalogue): Question {
  const all = characters.value;
  const picked = all.find(({ id }) => id === chosen("balance.opponent")) ?? all[0];
  const opponents = chosen("balance.opponent") === "all" || !picked ? all : [picked];
  const options: Options = [...characterOptions(), ["all", t("All my characters at once", "自分のキャラクター全員")]];
  return {
    tab: t("Counters", "対策"),
    title: t("What beats it?", "何なら勝てる？"),
    explanation: t(
      "Tries every legal build, and counts those that win.",
      "作れるすべてのビルドを試し、勝てるものを数えます。",
    ),
    form: picked ? (
      <>
        <Choice name="balance.opponent" label={t("Opponent", "倒したい相手")} options={options} />
        <Several name="balance.using" label={t("Win by using", "使って勝ちたい術")} options={subjects(catalogue)} />
      </>
    ) : (
      <p>{t("Make a character to search against.", "先に、倒したい相手のキャラクターを作ってください。")}</p>
    ),
    job: picked && {
      opponents: opponents.map(named),
      budget: { ...budget, narrowing: { ...budget.narrowing, using: chosenList("balance.using") } },
    },
  };
}

function balance(budget: Budget): Question {
  return {
    tab: t("Metagame", "メタゲーム"),
    title: t("What would the best players use?", "上級者は何を使う？"),
    explanation: t(
      "Looks for the mix of builds that nothing beats on average. Narrowing the stats makes it far quicker.",
      "どのビルドにも負け越さない組み合わせ（均衡）を探します。能力値の範囲を絞ると、ずっと速く終わります。",
    ),
    job: { budget },
  };
}

function appraise(budget: Budget, catalogue?: Catalogue): Question {
  const options: Options = catalogue?.techniques.map(({ name, label }) => [name, label]) ?? [];
  return {
    tab: t("Appraise", "術の評価"),
    title: t("Is this technique fair?", "この術は強い？弱い？"),
    explanation: t(
      "Says whether the best players would use it too much or too little, and what would put that right. It can take some minutes, and narrowing the stats makes it quicker.",
      "上級者に使われすぎないか、出番がなさすぎないかを調べ、直し方を提案します。数分かかることがあります。能力値の範囲を絞ると早く終わります。",
    ),
    form: <Choice name="balance.technique" label={t("Technique", "調べる術")} options={options} />,
    job: options.length > 0 ? { name: chosenOption("balance.technique", options), budget } : undefined,
  };
}

export function AppraiseButton({ listing, catalogue }: { listing: Listing; catalogue: Catalogue }) {
  const start = () => {
    choose({ area: "balance", "balance.question": "appraise", "balance.technique": listing.name });
    requestAnimationFrame(() => document.querySelector(".run")?.scrollIntoView({ block: "center" }));
    const { job } = question("appraise", catalogue);
    if (job) search("appraise", job);
  };
  return (
    <Action label={t(`Appraise ${listing.label}`, `${listing.label}の強さを調べる`)} onPress={start}>
      {t("Appraise", "強さを調べる")}
    </Action>
  );
}

function sweep(budget: Budget, catalogue?: Catalogue): Question {
  const knobs = catalogue ? [...knobsOf(catalogue).values()] : [];
  const knob =
    knobs.find((each) => pathOf(each) === chosen("balance.path")) ?? knobs.find(({ name }) => name.member === "cost");
  const [less, more] = knob?.neighbours ?? ["1", "3"];
  const hints = { from: less, to: more, step: knob?.step ?? "1" };
  const [from, to, step] = (["from", "to", "step"] as const).map(
    (part) => chosen(`balance.${part}`).trim() || hints[part],
  );
  const pick = (path: string) =>
    choose({ "balance.path": path, "balance.from": "", "balance.to": "", "balance.step": "" });
  return {
    tab: t("Sweep", "数値を振る"),
    title: t("What if this number moved?", "この数値を動かすと？"),
    explanation: t(
      "Finds the metagame at each value, and draws how each technique's share moves.",
      "値ごとに均衡を求め、術の採用率の変化をグラフにします。",
    ),
    form: (
      <>
        <Select
          label={t("Number", "動かす数値")}
          options={knobs.map((each) => [pathOf(each), each.label])}
          value={knob ? pathOf(knob) : ""}
          onPick={pick}
        />
        <div class="fields three">
          <Field name="balance.from" label={t("From", "最小")} hint={hints.from} />
          <Field name="balance.to" label={t("To", "最大")} hint={hints.to} />
          <Field name="balance.step" label={t("Step", "刻み")} hint={hints.step} />
        </div>
      </>
    ),
    job: knob && { range: `${pathOf(knob)}=${from}..${to}:${step}`, budget },
  };
}

function tune(budget: Budget, catalogue?: Catalogue): Question {
  return {
    tab: t("Tune", "自動調整"),
    title: t("Make every technique worth playing", "どの術にも出番を作る"),
    explanation: t(
      "Looks for a few small changes to costs and coefficients. It takes minutes, and narrowing the stats makes it quicker.",
      "消費行動力や係数を少しだけ変えて、目標に収まる案を探します。数分から十数分かかります。能力値の範囲を絞ると早く終わります。",
    ),
    form: <WishesForm catalogue={catalogue} />,
    job: { wishes: wishes(), budget },
  };
}

function diff(budget: Budget): Question {
  const others = files.value.map(({ name }) => name).filter((name) => !Object.values(inForce.value).includes(name));
  const olds: Options = [
    [BUILT_IN.duel, t("The official rules", "公式ルール")],
    ...others.map((name): Options[number] => [name, rulesTitle(name)]),
  ];
  const rosters: Options = [
    ["", t("The best builds under each", "それぞれの均衡のビルド")],
    ["characters", t("My characters", "自分のキャラクター")],
  ];
  const entrants = chosen("balance.roster") === "characters" ? characters.value.map(named) : null;
  return {
    tab: t("My patch", "変更の影響"),
    title: t("What did my patch change?", "変更で何が変わった？"),
    explanation: t(
      "Compares the rules in force with those before them.",
      "適用中のルールを、変更前のルールと比べます。",
    ),
    form: (
      <>
        <Choice name="balance.old" label={t("Before", "変更前")} options={olds} />
        <Choice name="balance.roster" label={t("Compare on", "比べるビルド")} options={rosters} />
      </>
    ),
    job: { old: chosenOf("balance.old", [BUILT_IN.duel, ...others]), entrants, budget },
  };
}
