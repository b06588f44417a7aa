//! The chapters of a one-on-one game's rulebook.

use super::entries::{Article, Chapter, label_of, section};
use super::prose::{Audience, Prose};
use crate::ir::{
    Block, DuelRules, Expr, Node, Reading, Status, StatusKind, Subject, TagId, TechniqueId,
};
use crate::lang::{Lang, Phrase, join, phrase, say};
use crate::vocabulary::{Hook, Rounding, Spelt, Stage, Who};

const MOST_COPIES: (&str, &str) = ("most copies", "習得数の上限");

#[derive(Clone, Copy)]
pub(super) struct Writer<'r> {
    pub(super) rules: &'r DuelRules,
    pub(super) audience: Audience,
}

fn optional<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub(super) fn chapters(rules: &DuelRules, audience: Audience) -> Vec<Chapter> {
    let writer = Writer { rules, audience };
    let stats =
        rules.stats.iter().map(|stat| {
            let most = (stat.max < rules.points).then_some(stat.max);
            Article::of(&stat.about)
                .fact("min", ("at least", "下限"), |_| stat.min.to_string())
                .fact("max", ("at most", "上限"), |_| optional(most))
        });
    let schools = rules.schools.iter().map(|school| {
        Article::of(&school.about)
            .fact("slots", ("slots a copy", "使う枠"), |_| school.slots.to_string())
            .fact("max_copies", ("most copies in all", "合計の習得数の上限"), |_| {
                optional(school.max_copies)
            })
    });
    let in_order = rules.firing_order().into_iter().map(|status| &rules.statuses[status]);
    let is_told = |status: &&Status| {
        status.kind != StatusKind::Game && (!status.is_hidden || audience == Audience::Designers)
    };
    let statuses: Vec<&Status> = in_order.filter(is_told).collect();
    let Phrase { en, ja } =
        Phrase::from_fn(|lang| lang.list(statuses.iter().map(|status| status.about.label(lang))));
    let is_timed = statuses.iter().any(|status| status.lasts.is_some());
    let [or_en, or_ja] = if is_timed {
        [" or run out", "減るか持続が切れるまで"]
    } else {
        ["", "減らない限り"]
    };
    let order = phrase!(
        "Statuses stack, and last until they are spent{or_en}. They fire in this order: {en}. A negated hit reaches no later status.",
        "状態は累積し、{or_ja}残ります。発動する順は{ja}です。無効になった攻撃では、後の状態は発動しません。"
    );
    let Phrase { en, ja } = Phrase::from_fn(|lang| rules.rounding.entry().label(lang).to_owned());
    let halves =
        if rules.rounding == Rounding::Nearest { "; halves go away from zero" } else { "" };
    let rounding = phrase!(
        "A stat with no owner named is one's own. Fractions are kept exact while statuses apply, and then rounded {en}{halves}.",
        "式の中の能力値は、断りがなければ自分のものです。端数は状態の効果をすべて反映してから{ja}します。"
    );
    let (passives, techniques): (Vec<_>, Vec<_>) =
        (0..rules.techniques.len()).partition(|&id| rules.techniques[id].passive.is_some());
    let [passives, techniques] =
        [passives, techniques].map(|ids| ids.into_iter().map(move |id| writer.technique(id)));
    let always = phrase!(
        "A passive takes room in the list and is never used. It works as a status, with a stack for each copy.",
        "パッシブは枠を使って習得し、使わなくても効果があります。習得した数だけ、状態として持っているものとして扱います。"
    );
    vec![
        section("game", phrase!("The game", "基本ルール"), [writer.game()]),
        section("stats", phrase!("Stats", "能力値"), stats),
        section("schools", phrase!("Schools", "系統"), schools),
        section("tags", phrase!("Tags", "タグ"), rules.tags.iter().map(Article::of)),
        Chapter {
            remark: Some(rounding),
            ..section("techniques", phrase!("Techniques", "術"), techniques)
        },
        Chapter {
            remark: Some(always),
            ..section("passives", phrase!("Passives", "パッシブ"), passives)
        },
        Chapter {
            remark: Some(order),
            ..section(
                "statuses",
                phrase!("Statuses", "状態"),
                statuses
                    .iter()
                    .filter(|status| status.kind == StatusKind::Status)
                    .map(|status| writer.status(status)),
            )
        },
    ]
}

impl<'r> Writer<'r> {
    pub(super) fn prose(self, lang: Lang) -> Prose<'r> {
        Prose { rules: Some(self.rules), lang, audience: self.audience, hook: None }
    }

    fn tags(self, tags: &[TagId], lang: Lang) -> String {
        lang.list(tags.iter().map(|&tag| self.rules.tags[tag].label(lang)))
    }

    /// Who comes out ahead, and `tie` if neither does.
    pub(super) fn ranking(self, keys: &[Expr], tie: &str, lang: Lang) -> String {
        let key = |key: &Expr| match &key.node {
            Node::Negative(inner) => {
                let what = self.prose(lang).measure(inner);
                say!(lang, "lower {what}", "{what}が少ない方")
            }
            _ => {
                let what = self.prose(lang).measure(key);
                say!(lang, "higher {what}", "{what}が多い方")
            }
        };
        join(keys.iter().map(key).chain([tie.to_owned()]), lang.pick("; if equal, ", "。同じなら"))
    }

    fn game(self) -> Article {
        let rules = self.rules;
        let amount = |expr| move |lang| self.prose(lang).amount(expr);
        let ceiling = match (&rules.start_life, &rules.life_limit) {
            (Some(_), Some(_)) => ("max life", "最大生命力"),
            (None, Some(_)) => ("life at the start", "初期生命力"),
            (Some(_), None) => ("life at most", "生命力の上限"),
            (None, None) => ("life at the start, and at most", "初期生命力（上限も同じ）"),
        };
        let rounding = Some(rules.rounding).filter(|&rounding| rounding != Rounding::Nearest);
        Article::titled("game", phrase!("the game", "ゲーム全体"))
            .fact("points", ("points to share out", "割り振るポイント"), |_| {
                rules.points.to_string()
            })
            .fact("stats", ("stats", "能力値"), |lang| {
                lang.list(rules.stats.iter().map(|stat| stat.about.label(lang)))
            })
            .fact("slots", ("slots", "術の枠"), amount(&rules.slots))
            .fact(
                "max_copies",
                ("most copies of a technique", "同じ術の習得数の上限"),
                |_| optional(rules.max_copies),
            )
            .fact("max_life", ceiling, amount(&rules.max_life))
            .fact("start_life", ("life at the start", "開始時の生命力"), |lang| {
                optional(rules.start_life.as_ref().map(|life| amount(life)(lang)))
            })
            .fact("life_limit", ("life may rise to", "生命力を増やせる上限"), |lang| {
                optional(rules.life_limit.as_ref().map(|life| amount(life)(lang)))
            })
            .fact(
                "ap_gain",
                ("AP gained each turn", "毎ターン加算される行動力"),
                amount(&rules.ap_gain),
            )
            .fact(
                "order",
                ("first to activate, when both have paid", "同時行動で先に発動するのは"),
                |lang| {
                    optional(
                        rules.order.as_ref().map(|keys| {
                            self.ranking(keys, lang.pick("both at once", "同時"), lang)
                        }),
                    )
                },
            )
            .fact("rounding", ("rounding", "端数"), |lang| {
                optional(rounding.map(|rounding| rounding.entry().label(lang)))
            })
            .fact("turns", ("turns", "ターン数"), |_| rules.turns.to_string())
            .fact("judge", ("the winner", "勝者"), |lang| {
                self.ranking(&rules.judge, lang.pick("a draw", "引き分け"), lang)
            })
            .fact("effect", ("for each fighter", "双方に適用するルール"), |lang| {
                optional(
                    rules
                        .statuses
                        .last()
                        .filter(|last| last.kind == StatusKind::Game)
                        .map(|hooks| self.effect(hooks, lang)),
                )
            })
    }

    pub(super) fn technique(self, id: TechniqueId) -> Article {
        let (rules, technique) = (self.rules, &self.rules.techniques[id]);
        let condition = |condition: &Option<Expr>, lang| {
            optional(condition.as_ref().map(|condition| self.prose(lang).condition(condition)))
        };
        let entry = Article::of(&technique.about)
            .fact("school", ("school", "系統"), |lang| {
                optional(rules.schools.get(technique.school).map(|school| school.about.label(lang)))
            })
            .fact("slots", ("slots", "使う枠"), |_| optional(technique.slots))
            .fact("tags", ("tags", "タグ"), |lang| self.tags(&technique.tags, lang));
        let limits = |entry: Article| {
            entry
                .fact("requires", ("may be held when", "習得条件"), |lang| {
                    condition(&technique.requires, lang)
                })
                .fact("max_copies", MOST_COPIES, |lang| match technique.max_copies {
                    own if own == rules.max_copies => String::new(),
                    own => {
                        own.map_or_else(|| say!(lang, "no limit", "なし"), |most| most.to_string())
                    }
                })
        };
        if let Some(status) = technique.passive.and_then(|status| rules.statuses.get(status)) {
            return self.with_hooks(limits(entry), status);
        }
        let entry = entry
            .fact("target", ("target", "対象"), |lang| match technique.target {
                Who::Own => say!(lang, "self", "自分"),
                _ => say!(lang, "opponent", "相手"),
            })
            .fact("cost", ("cost", "消費行動力"), |lang| {
                self.prose(lang).amount(&technique.cost)
            })
            .fact("when", ("usable when", "使用条件"), |lang| match technique.is_passive() {
                true => self.effect_of_holding(id, lang),
                false => condition(&technique.when, lang),
            });
        Stage::ALL.into_iter().fold(limits(entry), |entry, stage| {
            entry.fact(stage.word(), label_of(stage), |lang| {
                self.prose(lang).block(&technique.stages[stage as usize])
            })
        })
    }

    /// For a technique that is never used, and works through the statuses that ask for it.
    fn effect_of_holding(self, id: TechniqueId, lang: Lang) -> String {
        let asks_for_it = |status: &&Status| {
            let mut asks = false;
            status.initial.iter().for_each(|initial| {
                initial.walk(&mut |part| asks |= matches!(part.node, Node::Read(Reading::Has(_, subject)) if subject == Subject::Technique(id)))
            });
            asks
        };
        let effects =
            self.rules.statuses.iter().filter(asks_for_it).map(|status| self.effect(status, lang));
        match join(effects.filter(|effect| !effect.is_empty()), lang.pick(". Also ", "。また、"))
        {
            effect if effect.is_empty() => say!(lang, "never", "使うことはできない"),
            effect => say!(
                lang,
                "never; it works by being held, {effect}",
                "使わなくても効果がある。{effect}"
            ),
        }
    }

    fn effect(self, status: &Status, lang: Lang) -> String {
        let moments = Hook::ALL.map(|hook| hook.entry().prose(lang).to_owned()).into_iter();
        let gains = status.gaining.iter().map(|(target, _)| {
            let what = self.prose(lang).target(*target);
            say!(lang, "before the holder gains {what}", "自分の{what}が増えるとき")
        });
        let sentence = |(moment, (hook, block)): (String, (Hook, &Block))| {
            let text = Prose { hook: Some(hook), ..self.prose(lang) }.block(block);
            (!text.is_empty()).then(|| say!(lang, "{moment}: {text}", "{moment}、{text}"))
        };
        join(
            moments.chain(gains).zip(status.blocks()).filter_map(sentence),
            lang.pick(". Also ", "。また、"),
        )
    }

    fn with_hooks(self, entry: Article, status: &Status) -> Article {
        entry
            .fact("priority", ("priority", "優先度"), |_| {
                optional(Some(status.priority).filter(|&priority| priority != 0))
            })
            .fact("hidden", ("hidden", "非表示"), |lang| {
                optional(status.is_hidden.then_some(lang.pick("yes", "はい")))
            })
            .fact("effect", ("effect", "効果"), |lang| self.effect(status, lang))
    }

    pub(super) fn status(self, status: &Status) -> Article {
        let entry = Article::of(&status.about)
            .fact("tags", ("tags", "タグ"), |lang| self.tags(&status.tags, lang))
            .fact("initial", ("stacks at the start", "初期値"), |lang| {
                let prose = Prose { hook: Some(Hook::TurnStart), ..self.prose(lang) };
                optional(status.initial.as_ref().map(|initial| prose.amount(initial)))
            })
            .fact("max_stacks", ("most stacks", "上限"), |_| optional(status.max_stacks))
            .fact("lasts", ("lasts", "持続"), |lang| {
                optional(status.lasts.map(|turns| match turns {
                    1 => say!(lang, "until the turn ends", "そのターンの終わりまで"),
                    _ => say!(
                        lang,
                        "{turns} turns, counting the one in which it is given",
                        "{turns}ターン（付与されたターンを含む）"
                    ),
                }))
            });
        self.with_hooks(entry, status)
    }
}
