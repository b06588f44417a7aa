//! Every fact of a set of rules, in both languages: what the rulebook prints and `diff` compares.

use std::sync::Arc;

use super::duel;
use super::prose::{Audience, Prose};
use crate::ir::{About, CombatRules, Function, Game, Param};
use crate::lang::{Lang, Phrase, join, phrase};
use crate::vocabulary::{Formula, Spelt};

pub(crate) struct Chapter {
    pub(crate) key: &'static str,
    pub(super) title: Phrase,
    pub(super) remark: Option<Phrase>,
    pub(crate) entries: Vec<Article>,
}

pub(crate) struct Article {
    pub(crate) name: String,
    pub(crate) alias: Option<String>,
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
    pub(super) fn titled(name: &str, title: Phrase) -> Article {
        Article { title, ..Article::named(name) }
    }

    fn named(name: &str) -> Article {
        Article {
            name: name.to_owned(),
            alias: None,
            title: Phrase::from_fn(|_| name.to_owned()),
            facts: Vec::new(),
            offered: 0,
        }
    }

    pub(super) fn of(about: &About) -> Article {
        let name = &about.name;
        let title = about.alias.as_ref().map_or_else(
            || phrase!("{name}", "{name}"),
            |alias| phrase!("{alias} ({name})", "{name}"),
        );
        let param = |param: &Param| {
            let label = Phrase::from_fn(|lang| param.label(lang).to_owned());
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
    pub(super) fn fact(
        mut self,
        key: &str,
        (en, ja): (&str, &str),
        text: impl Fn(Lang) -> String,
    ) -> Article {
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

pub(super) fn section(
    key: &'static str,
    title: Phrase,
    entries: impl IntoIterator<Item = Article>,
) -> Chapter {
    Chapter { key, title, remark: None, entries: entries.into_iter().collect() }
}

pub(crate) fn sections(game: &Game, audience: Audience) -> Vec<Chapter> {
    let (mut sections, params, functions) = match game {
        Game::Duel(rules) => (duel::chapters(rules, audience), &rules.params, &rules.functions),
        Game::Combat(rules) => (combat(rules), &rules.params, &rules.functions),
    };
    let param = |param: &Param| {
        Article::titled(&param.name, Phrase::from_fn(|lang| param.label(lang).to_owned())).fact(
            "value",
            ("value", "値"),
            |_| param.value.to_string(),
        )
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
    Prose { rules: None, lang, audience: Audience::Designers, hook: None }
}

pub(super) fn label_of(word: impl Spelt) -> (&'static str, &'static str) {
    (word.entry().label(Lang::En), word.entry().label(Lang::Ja))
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
