//! Every fact of a set of rules, in both languages: what the rulebook prints and `diff` compares.

use std::sync::Arc;

use super::prose::Prose;
use crate::ir::{
    About, CombatRules, DuelRules, Expr, Function, Game, Node, Param, Status, Technique,
};
use crate::lang::{Lang, Phrase, join, phrase, say};
use crate::vocabulary::Spelt;
use crate::vocabulary::{Formula, Hook, Stage, Who};

pub(crate) struct Chapter {
    pub(crate) key: &'static str,
    pub(super) title: Phrase,
    pub(super) remark: Option<Phrase>,
    pub(crate) entries: Vec<Article>,
}

pub(crate) struct Article {
    pub(crate) name: String,
    pub(super) alias: Option<String>,
    pub(super) title: Phrase,
    pub(crate) facts: Vec<Fact>,
    /// How many facts it might have had so far, which places each in its column.
    offered: usize,
}

pub(crate) struct Fact {
    pub(crate) key: String,
    pub(crate) label: Phrase,
    pub(crate) text: Phrase,
    pub(super) order: usize,
    /// Params are not: their values already stand in the sentences.
    pub(crate) is_in_rulebook: bool,
}

impl Fact {
    pub(super) fn line(&self, lang: Lang) -> String {
        [self.label.get(lang), self.text.get(lang)].join(lang.pick(": ", "："))
    }
}

impl Article {
    fn named(name: &str) -> Article {
        Article {
            name: name.to_owned(),
            alias: None,
            title: Phrase::from_fn(|_| name.to_owned()),
            facts: Vec::new(),
            offered: 0,
        }
    }

    fn of(about: &About) -> Article {
        let name = &about.name;
        let title = about.alias.as_ref().map_or_else(
            || phrase!("{name}", "{name}"),
            |alias| phrase!("{alias} ({name})", "{name}"),
        );
        let param = |param: &Param| {
            let label = Phrase::from_fn(|_| param.name.clone());
            let text = Phrase::from_fn(|_| param.value.to_string());
            Fact { key: param.name.clone(), label, text, order: 0, is_in_rulebook: false }
        };
        let entry = Article {
            alias: about.alias.clone(),
            title,
            facts: about.params.iter().map(param).collect(),
            ..Article::named(name)
        };
        entry.fact("description", ("description", "説明"), |_| about.description.join(" "))
    }

    /// Adds a fact, unless its text is empty.
    fn fact(mut self, key: &str, (en, ja): (&str, &str), text: impl Fn(Lang) -> String) -> Article {
        self.offered += 1;
        let label = Phrase { en: en.into(), ja: ja.into() };
        let text = Phrase::from_fn(text);
        self.facts.extend((!text.en.is_empty()).then(|| Fact {
            key: key.to_owned(),
            label,
            text,
            order: self.offered,
            is_in_rulebook: true,
        }));
        self
    }
}

fn section(
    key: &'static str,
    title: Phrase,
    entries: impl IntoIterator<Item = Article>,
) -> Chapter {
    Chapter { key, title, remark: None, entries: entries.into_iter().collect() }
}

pub(crate) fn sections(game: &Game) -> Vec<Chapter> {
    let (mut sections, params, functions) = match game {
        Game::Duel(rules) => (duel(rules), &rules.params, &rules.functions),
        Game::Combat(rules) => (combat(rules), &rules.params, &rules.functions),
    };
    let param = |param: &Param| {
        Article::named(&param.name).fact("value", ("value", "値"), |_| param.value.to_string())
    };
    let function = |function: &Arc<Function>| {
        let head = format!(
            "{}({})",
            function.name,
            join(function.arguments.iter().map(|(name, _)| name), ", ")
        );
        Article::named(&function.name).fact("value", ("definition", "定義"), |lang| {
            format!("{head} = {}", plain(lang).amount(&function.body))
        })
    };
    sections.push(section(
        "params",
        phrase!("Shared numbers", "共通の数値"),
        params.iter().map(param),
    ));
    sections.push(section(
        "fns",
        phrase!("Shared formulas", "共通の式"),
        functions.iter().map(function),
    ));
    sections
}

fn plain(lang: Lang) -> Prose<'static> {
    Prose { rules: None, lang, is_in_hook: false }
}

fn prose(rules: &DuelRules, lang: Lang) -> Prose<'_> {
    Prose { rules: Some(rules), ..plain(lang) }
}

fn label_of(word: impl Spelt) -> (&'static str, &'static str) {
    (word.entry().label(Lang::En), word.entry().label(Lang::Ja))
}

fn optional<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn duel(rules: &DuelRules) -> Vec<Chapter> {
    let amount = |expr| move |lang| prose(rules, lang).amount(expr);
    let key = |key: &Expr, lang| match &key.node {
        Node::Negative(inner) => {
            let what = prose(rules, lang).amount(inner);
            say!(lang, "lower {what}", "{what}が少ない方")
        }
        _ => {
            let what = prose(rules, lang).amount(key);
            say!(lang, "higher {what}", "{what}が多い方")
        }
    };
    let game = Article { title: phrase!("the game", "ゲーム全体"), ..Article::named("game") }
        .fact("points", ("points to share out", "割り振るポイント"), |_| {
            rules.points.to_string()
        })
        .fact("stats", ("stats", "能力値"), |lang| {
            lang.list(rules.stats.iter().map(|stat| stat.about.label(lang)))
        })
        .fact("slots", ("slots", "術の枠"), amount(&rules.slots))
        .fact(
            "max_life",
            ("life at the start, and at most", "初期生命力（上限も同じ）"),
            amount(&rules.max_life),
        )
        .fact(
            "ap_gain",
            ("AP gained each turn", "毎ターン加算される行動力"),
            amount(&rules.ap_gain),
        )
        .fact("turns", ("turns", "ターン数"), |_| rules.turns.to_string())
        .fact("judge", ("the winner", "勝者"), |lang| {
            join(
                rules.judge.iter().map(|expr| key(expr, lang)).chain([say!(
                    lang,
                    "a draw",
                    "引き分け"
                )]),
                lang.pick("; if equal, ", "。同じなら"),
            )
        });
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
    });
    let mut statuses: Vec<&Status> = rules.statuses.iter().collect();
    statuses.sort_by_key(|status| std::cmp::Reverse(status.priority));
    let order =
        Phrase::from_fn(|lang| lang.list(statuses.iter().map(|status| status.about.label(lang))));
    let Phrase { en, ja } = &order;
    vec![
        section("game", phrase!("The game", "基本ルール"), [game]),
        section("stats", phrase!("Stats", "能力値"), stats),
        section("schools", phrase!("Schools", "系統"), schools),
        Chapter {
            remark: Some(phrase!(
                "Fractions are kept exact while statuses apply, and then rounded; halves go away from zero.",
                "端数は状態の効果をすべて反映してから四捨五入します。"
            )),
            ..section(
                "techniques",
                phrase!("Techniques", "術"),
                rules.techniques.iter().map(|entry| technique(entry, rules)),
            )
        },
        Chapter {
            remark: Some(phrase!(
                "Statuses stack, and last until they are spent. They fire in this order: {en}. A negated hit reaches no later status.",
                "状態は累積し、減らない限り残ります。発動する順は{ja}です。無効になった攻撃では、後の状態は発動しません。"
            )),
            ..section(
                "statuses",
                phrase!("Statuses", "状態"),
                statuses.iter().map(|entry| status(entry, rules)),
            )
        },
    ]
}

fn technique(technique: &Technique, rules: &DuelRules) -> Article {
    let entry = Article::of(&technique.about)
        .fact("school", ("school", "系統"), |lang| {
            optional(rules.schools.get(technique.school).map(|school| school.about.label(lang)))
        })
        .fact("target", ("target", "対象"), |lang| {
            if technique.target == Who::Own {
                say!(lang, "self", "自分")
            } else {
                say!(lang, "opponent", "相手")
            }
        })
        .fact("cost", ("cost", "消費行動力"), |lang| {
            prose(rules, lang).amount(&technique.cost)
        })
        .fact("when", ("usable when", "使用条件"), |lang| {
            optional(technique.when.as_ref().map(|when| prose(rules, lang).condition(when)))
        })
        .fact("max_copies", ("most copies", "習得数の上限"), |_| {
            optional(technique.max_copies)
        });
    Stage::ALL.into_iter().fold(entry, |entry, stage| {
        entry.fact(stage.word(), label_of(stage), |lang| {
            prose(rules, lang).block(&technique.stages[stage as usize])
        })
    })
}

fn status(status: &Status, rules: &DuelRules) -> Article {
    let prose = |lang| Prose { is_in_hook: true, ..prose(rules, lang) };
    let effect = |lang: Lang| {
        let hooks = Hook::ALL.into_iter().filter(|&hook| !status.hooks[hook as usize].is_empty());
        join(
            hooks.map(|hook| {
                format!(
                    "{}{}{}",
                    hook.entry().prose(lang),
                    lang.pick(": ", "、"),
                    prose(lang).block(&status.hooks[hook as usize])
                )
            }),
            lang.pick(". Also ", "。また、"),
        )
    };
    Article::of(&status.about)
        .fact("initial", ("stacks at the start", "初期値"), |lang| {
            optional(status.initial.as_ref().map(|initial| prose(lang).amount(initial)))
        })
        .fact("max_stacks", ("most stacks", "上限"), |_| optional(status.max_stacks))
        .fact("priority", ("priority", "優先度"), |_| {
            optional(Some(status.priority).filter(|&priority| priority != 0))
        })
        .fact("effect", ("effect", "効果"), effect)
}

fn combat(rules: &CombatRules) -> Vec<Chapter> {
    let amount = |expr| move |lang| plain(lang).amount(expr);
    let formulas = Formula::ALL.into_iter().zip(&rules.formulas);
    let combat = formulas.fold(Article::of(&rules.about), |entry, (formula, expr)| {
        entry.fact(formula.word(), label_of(formula), amount(expr))
    });
    let grades = rules.grades.iter().map(|grade| {
        Article::of(&grade.about)
            .fact("when", ("when", "条件"), |lang| plain(lang).condition(&grade.when))
            .fact("deals", ("factor when attacking", "攻撃時の判定倍率"), amount(&grade.deals))
            .fact("takes", ("factor when defending", "防御時の判定倍率"), amount(&grade.takes))
    });
    let arts = rules.arts.iter().map(|art| {
        Article::of(&art.about)
            .fact("dice", ("dice", "ダイスの数"), amount(&art.dice))
            .fact("sides", ("sides", "面数"), amount(&art.sides))
            .fact("bonus", ("bonus", "追加ダメージ"), amount(&art.bonus))
            .fact("area", ("area, in metres square", "範囲（m四方）"), amount(&art.area))
            .fact("fatigue", ("fatigue", "疲労"), amount(&art.fatigue))
    });
    vec![
        section("combat", phrase!("Formulas", "計算式"), [combat]),
        Chapter {
            remark: Some(phrase!(
                "The last grade whose condition holds is the result.",
                "条件を満たすもののうち、一番下が結果になります。"
            )),
            ..section("grades", phrase!("Grades", "判定"), grades)
        },
        section("arts", phrase!("絶技", "絶技"), arts),
    ]
}
