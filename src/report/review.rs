//! One character's score, its losses, and the changes that would help.

use std::sync::Arc;

use serde::Serialize;

use super::Report;
use super::battle::Story;
use super::certainty::{scope_phrase, starts_line, state};
use super::counter::some_names;
use super::formula::{build_cell, name_or_words};
use super::json::review::ReviewJson;
use super::json::stamped;
use super::output::{Document, Opens, Part, Table, figure, percent, signed, words};
use crate::analysis::{Edit, Encounter, Improvement, Narrowing, Review};
use crate::character::{Build, Character};
use crate::compile::Compiled;
use crate::interpret::Seat;
use crate::ir::DuelRules;
use crate::lang::{Lang, join, say};

/// With more opponents than these together, only the best and the worst are listed.
const BEST: usize = 4;
const WORST: usize = 12;
/// Against the metagame, how many losses are told.
const LOSSES_TOLD: usize = 5;

pub(crate) struct ReviewReport {
    pub(crate) compiled: Arc<Compiled>,
    pub(crate) rules: Arc<DuelRules>,
    pub(crate) narrowing: Narrowing,
    pub(crate) character: Character,
    pub(crate) is_against_metagame: bool,
    pub(crate) opponents: Vec<Character>,
    pub(crate) review: Review,
}

impl Report for ReviewReport {
    fn json(&self) -> impl Serialize {
        stamped(&self.compiled, ReviewJson::new(self))
    }

    fn document(&self, lang: Lang) -> Document<'_> {
        let name = self.name_of(&self.character, lang);
        let title =
            say!(lang, "A review of {name}", "{name}の診断") + &scope_phrase(&self.narrowing, lang);
        let mut document = Document::new(title, &[&self.compiled], lang);
        self.add_score(&mut document);
        self.add_losses(&mut document);
        self.add_improvements(&mut document);
        self.add_encounters(&mut document);
        document
    }
}

impl ReviewReport {
    fn name_of(&self, character: &Character, lang: Lang) -> String {
        name_or_words(&character.name, &character.build, &self.rules, lang)
    }

    fn battle(&self, build: &Build, opponent: usize) -> Opens {
        Opens::Builds(
            [build, &self.opponents[opponent].build].map(|build| build.spell(&self.rules)).into(),
        )
    }

    /// The encounters whose result it makes better, and those that it makes worse.
    pub(crate) fn changed_by(&self, improvement: &Improvement) -> [Vec<usize>; 2] {
        let encounters = &self.review.encounters;
        let change =
            |at: usize| improvement.results[encounters[at].opponent] - encounters[at].result;
        [1, -1]
            .map(|sign| (0..encounters.len()).filter(|&at| change(at).signum() == sign).collect())
    }

    pub(crate) fn in_words(&self, edit: Edit, lang: Lang) -> String {
        let technique = |id: usize| self.rules.techniques[id].about.label(lang);
        match edit {
            Edit::Replace { place, old, new } => {
                let (place, old, new) = (place + 1, technique(old), technique(new));
                say!(
                    lang,
                    "replace {old} (no. {place}) with {new}",
                    "{place}番目の{old}を{new}に替える"
                )
            }
            Edit::Add { place, new } => {
                let (place, new) = (place + 1, technique(new));
                say!(lang, "add {new} as no. {place}", "{place}番目に{new}を加える")
            }
            Edit::Remove { place, old } => {
                let (place, old) = (place + 1, technique(old));
                say!(lang, "remove {old} (no. {place})", "{place}番目の{old}を外す")
            }
            Edit::Move { from, to, technique: moved } => {
                let (from, to, moved) = (from + 1, to + 1, technique(moved));
                say!(
                    lang,
                    "move {moved} from no. {from} to no. {to}",
                    "{from}番目の{moved}を{to}番目に移す"
                )
            }
            Edit::MovePoint { from, to } => {
                let [from, to] = [from, to].map(|stat| self.rules.stats[stat].about.label(lang));
                say!(lang, "move a point from {from} to {to}", "{from}を1下げて{to}を1上げる")
            }
        }
    }

    pub(crate) fn steps(&self, improvement: &Improvement, lang: Lang) -> String {
        join(
            improvement.edits.iter().map(|&edit| self.in_words(edit, lang)),
            lang.pick(", then ", "。さらに"),
        )
    }

    fn add_score(&self, document: &mut Document<'_>) {
        let (lang, review) = (document.lang, &self.review);
        let with = |result| review.encounters.iter().filter(move |each| each.result == result);
        let [score, metagame] = [review.score, review.metagame_score].map(signed);
        let mut lines = Vec::new();
        if self.is_against_metagame {
            let [wins, draws, losses] =
                [1, 0, -1].map(|result| percent(with(result).map(|each| each.weight).sum()));
            lines.push(say!(lang, "It scores {score} against the metagame, the builds that the best players would use: it wins {wins}, draws {draws} and loses {losses}.", "上級者が使うビルド（メタゲーム）に対する成績は{score}です：勝ち{wins}、引き分け{draws}、負け{losses}。"));
        } else {
            let [wins, draws, losses] = [1, 0, -1].map(|result| with(result).count());
            lines.push(say!(
                lang,
                "It scores {score}: won {wins}, drawn {draws}, lost {losses}.",
                "{wins}勝{draws}分{losses}敗で、成績は{score}です。"
            ));
            lines.push(say!(lang, "It scores {metagame} against the metagame, the builds that the best players would use.", "上級者が使うビルド（メタゲーム）に対する成績は{metagame}です。"));
        }
        lines.push(say!(lang, "A score of +1 wins every battle and -1 loses them all. Against the metagame, 0 is as good as any build gets.", "成績は、全勝で+1、全敗で-1です。上級者が相手なら、0で最強クラスです。"));
        let sureness = state(&review.equilibrium, lang);
        lines.push(match review.equilibrium.is_settled() {
            true => say!(lang, "The metagame is {sureness}. Another that is as good might give other scores.", "メタゲームは{sureness}です。ほかにも同じだけ強い顔ぶれがありえて、その場合は成績も変わります。"),
            false => say!(lang, "The metagame is {sureness}, so scores against it are only rough.", "メタゲームは{sureness}なので、それに対する成績は目安です。"),
        });
        document.bullets(lines);
        if !review.equilibrium.is_settled() {
            document.advice(
                "For a surer metagame, give --time, or --from with a saved `balance`.",
                "メタゲームを確かめるには、--time で時間を延ばすか、保存した balance の結果を --from に指定してください。",
            );
        }
        let starts = starts_line(review.equilibrium.starts, lang);
        document.parts.extend(starts.map(Part::Advice));
    }

    fn add_losses(&self, document: &mut Document<'_>) {
        let lang = document.lang;
        let losses = self.review.encounters.iter().rev().filter(|each| each.result < 0);
        for loss in losses.take(if self.is_against_metagame { LOSSES_TOLD } else { WORST }) {
            let Some(log) = &loss.log else { continue };
            let name = self.name_of(&self.opponents[loss.opponent], lang);
            let story = Story::new(&self.rules, log, [&self.character.name, &name], lang);
            document.heading(&format!("Why it loses to {name}"), &format!("{name} に負ける理由"));
            document.bullets([story.downfall(Seat::A)].into_iter().chain(story.summary(Seat::A)));
        }
    }

    fn add_improvements(&self, document: &mut Document<'_>) {
        let (lang, Review { improvements, encounters, searched, .. }) =
            (document.lang, &self.review);
        let told = |changed: &[usize]| match self.is_against_metagame {
            _ if changed.is_empty() => String::new(),
            true => percent(changed.iter().map(|&at| encounters[at].weight).sum()),
            false => some_names(
                changed.iter().map(|&at| self.opponents[encounters[at].opponent].name.as_str()),
                lang,
            ),
        };
        let row = |improvement: &Improvement| {
            let [better, worse] = self.changed_by(improvement);
            let mut build = build_cell(&improvement.build, &self.rules, lang);
            if let Some(&at) = better.last() {
                build = build.opening(self.battle(&improvement.build, encounters[at].opponent));
            }
            let mut row = vec![
                words(self.steps(improvement, lang)),
                build,
                figure(signed(improvement.score)),
            ];
            row.extend([words(told(&better)), words(told(&worse))]);
            row.extend(
                (!self.is_against_metagame).then(|| figure(signed(improvement.metagame_score))),
            );
            row
        };
        let mut headers = vec![
            ("change", "変更"),
            ("build", "変更後"),
            ("score", "成績"),
            ("does better against", "結果が良くなる相手"),
            ("does worse against", "結果が悪くなる相手"),
        ];
        headers.extend(
            (!self.is_against_metagame).then_some(("against the metagame", "上級者に対する成績")),
        );
        document.heading("The best changes", "おすすめの変更");
        if !improvements.is_empty() {
            document.main_table(Table {
                is_wordy: true,
                ..Table::new(lang, &headers, improvements.iter().map(row))
            });
        }
        let has = |distance| improvements.iter().any(|each| each.edits.len() == distance);
        document.paragraph(match (searched, has(1), has(2)) {
            (0, ..) => say!(
                lang,
                "It was stopped before every single change had been tried.",
                "1か所の変更を試し終える前に中断しました。"
            ),
            (1, false, _) => say!(
                lang,
                "No single change does better. Only some pairs of changes were tried.",
                "1か所の変更では良くなりません。2か所の変更は、一部だけを試しました。"
            ),
            (1, true, _) => say!(
                lang,
                "Every single change was tried, and only some pairs of changes.",
                "1か所の変更はすべて、2か所の変更は一部だけを試しました。"
            ),
            (_, false, false) => say!(
                lang,
                "No one or two changes do better.",
                "2か所までの変更では、これより良くなりません。"
            ),
            _ => say!(
                lang,
                "No other one or two changes do better than the best of these.",
                "2か所までの変更では、これが最善です。"
            ),
        });
        let scope = scope_phrase(&self.narrowing, lang);
        if !scope.is_empty() {
            document.paragraph(say!(
                lang,
                "Only changes that give a build{scope} were tried.",
                "試したのは、変更後も条件{scope}に合うものだけです。"
            ));
        }
    }

    fn add_encounters(&self, document: &mut Document<'_>) {
        let (lang, all) = (document.lang, &self.review.encounters);
        let row = |each: &Encounter| {
            let opponent = &self.opponents[each.opponent];
            let result = lang.pick(["loss", "draw", "win"], ["負け", "引き分け", "勝ち"])
                [(each.result + 1) as usize];
            let opens = self.battle(&self.character.build, each.opponent);
            let who = match self.is_against_metagame {
                true => figure(percent(each.weight)),
                false => words(opponent.given_name(&self.rules).unwrap_or("-")),
            };
            let cell = build_cell(&opponent.build, &self.rules, lang);
            vec![
                who,
                words(result),
                figure(each.turn),
                figure(each.lives[0]),
                figure(each.lives[1]),
                cell.opening(opens),
            ]
        };
        let is_listed = |&(at, _): &(usize, &Encounter)| at < BEST || at + WORST >= all.len();
        let who =
            if self.is_against_metagame { ("weight", "比率") } else { ("opponent", "相手") };
        let headers = [
            who,
            ("result", "結果"),
            ("turn", "ターン"),
            ("life", "生命力"),
            ("theirs", "相手の生命力"),
            ("build", "相手のビルド"),
        ];
        document.heading("Its best and worst matchups", "得意な相手と苦手な相手");
        document.table(Table::new(
            lang,
            &headers,
            all.iter().enumerate().filter(is_listed).map(|(_, each)| row(each)),
        ));
    }
}
