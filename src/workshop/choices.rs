//! What could go in each slot. The checker then says which of these are legal there.

use std::ops::Range;

use super::edit::Edit;
use super::form::{Removal, Slot, between};
use super::parts::{self, Effect, Part};
use super::wording::{COMPARISONS, Symbol};
use super::{Subject, Workshop};
use crate::ir::{About, StatusKind};
use crate::lang::{join, say};
use crate::source::Span;
use crate::syntax::ast::{Block, Expr, ExprKind, Member, MemberKind, Statement, StatementKind};
use crate::vocabulary::{Attribute, Gauge, Hook, Kind, Query, Spelt, Stage, Variable, Who};

type Offers = Vec<(String, Edit)>;

/// A part with a name from the rules put in.
struct Filled<'a> {
    label: String,
    code: &'static str,
    name: &'a str,
}

/// In brackets, unless it can be multiplied as it is.
fn as_a_factor(expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Chain(_, rest) if rest.iter().any(|(operator, _)| operator.is_additive()) => {
            format!("({})", expr.span.text())
        }
        _ => expr.span.text().to_owned(),
    }
}

impl<'a> Subject<'a> {
    fn member(self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a Member> {
        self.declaration.members().iter().find(|member| {
            !matches!(member.kind, MemberKind::Param(_)) && is_wanted(&member.name().key)
        })
    }

    fn block(self, stage: Stage) -> Option<&'a Block> {
        match &self.member(|key| stage.is(key))?.kind {
            MemberKind::Section(section) => Some(&section.block),
            _ => None,
        }
    }

    /// A technique's side, and where that is written.
    fn target(self) -> Option<(Who, Range<usize>)> {
        let MemberKind::Field(_, value) = &self.member(|key| Attribute::Target.is(key))?.kind
        else {
            return None;
        };
        Some((Who::named(&value.as_name()?.key)?, value.span().range()))
    }

    fn adding(self, last: Option<&Span>, code: &str) -> Edit {
        self.definition.body.as_ref().map(|body| Edit::after(last, body, code)).unwrap_or_default()
    }

    fn adding_last(self, code: &str) -> Edit {
        self.adding(self.declaration.members().last().map(|member| &member.span), code)
    }
}

fn appending(block: &Block, code: &str) -> Edit {
    Edit::after(block.items.last().map(|last| &last.span), block, code)
}

/// The code of an effect in a technique that is aimed at that side.
fn aimed(effect: &Effect, side: Option<Who>) -> String {
    let code = effect.part.2;
    match side {
        Some(Who::Own) if effect.stage == Some(Stage::Attack) => format!("{code} to opponent"),
        Some(side) if effect.stage.is_none() => {
            code.strip_prefix(side.word()).map_or(code.to_owned(), |rest| format!("target{rest}"))
        }
        _ => code.to_owned(),
    }
}

impl<'a> Workshop<'a> {
    pub(super) fn offers(&self, subject: Subject<'a>, slot: &Slot<'a>) -> Offers {
        match slot {
            Slot::NewField => self.fields(subject),
            Slot::NewEffect => self.effects(|effect| self.placed(subject, effect)),
            Slot::NewStatement(block) => self.effects(|effect| {
                appending(block, &aimed(effect, subject.target().map(|(side, _)| side)))
            }),
            Slot::NewHook => self.hooks(|head| subject.adding_last(&format!("{head} {{ }}"))),
            Slot::Hook(head) => self.hooks(|code| Edit::new(head.clone(), format!("{code} "))),
            Slot::Member(member) => vec![self.removal(Edit::deleting(&member.span))],
            Slot::Statement(statement, before) => self.rewrites(statement, *before),
            Slot::Whole(span) => (0..=12)
                .map(|number| (number.to_string(), Edit::new(span.range(), number.to_string())))
                .collect(),
            Slot::Value(expr, removal) => self.values(subject, expr, removal),
            Slot::Condition(expr, removal) => self.other_conditions(expr, removal),
            // Only the author can tell that a divisor is never 0.
            Slot::Symbol(gap, symbols) => {
                self.symbols(gap, symbols.iter().filter(|(code, ..)| !code.starts_with(['/', ':'])))
            }
            Slot::Joiner(gap) => {
                self.symbols(gap, &[("and", "and", "かつ"), ("or", "or", "または")])
            }
            Slot::Destination(span) => self.readings(span.range(), &[Who::Own, Who::Opponent]),
            Slot::Name(span) => {
                let sides = Who::SIDES.map(|side| {
                    (self.name_in_words(side.word()), Edit::new(span.range(), side.word()))
                });
                let names = self.abouts().map(|about| {
                    (
                        about.label(self.lang).to_owned(),
                        Edit::new(span.range(), "~").naming(about.label(self.lang)),
                    )
                });
                sides.into_iter().chain(names).collect()
            }
            Slot::Tags(held, span) => {
                self.rules.tags.iter().map(|tag| self.toggled(tag, held, span.range())).collect()
            }
        }
    }

    fn removal(&self, edit: Edit) -> (String, Edit) {
        (say!(self.lang, "Remove this", "これを消す"), edit)
    }

    fn symbols<'s>(
        &self,
        gap: &Range<usize>,
        symbols: impl IntoIterator<Item = &'s Symbol>,
    ) -> Offers {
        let offer = |&(code, en, ja): &Symbol| {
            (self.lang.pick(en, ja).to_owned(), Edit::new(gap.clone(), format!(" {code} ")))
        };
        symbols.into_iter().map(offer).collect()
    }

    fn stats(&self) -> impl Iterator<Item = &'a About> {
        self.rules.stats.iter().map(|stat| &stat.about)
    }

    fn statuses(&self) -> impl Iterator<Item = &'a About> {
        let statuses = self
            .rules
            .statuses
            .iter()
            .filter(|status| status.kind == StatusKind::Status && !status.is_hidden);
        statuses.map(|status| &status.about)
    }

    fn filled(&self, (en, ja, code): Part, about: Option<&'a About>) -> Filled<'a> {
        let name = about.map_or("", |about| about.label(self.lang));
        Filled { label: self.lang.pick(en, ja).replace('~', name), code, name }
    }

    fn effects(&self, edit: impl Fn(&Effect) -> Edit) -> Offers {
        let hits = self.stats().map(|stat| (&parts::HIT, Some(stat)));
        let with_statuses = self.statuses().flat_map(|status| {
            parts::WITH_A_STATUS.iter().map(move |effect| (effect, Some(status)))
        });
        let all =
            hits.chain(parts::EFFECTS.iter().map(|effect| (effect, None))).chain(with_statuses);
        all.map(|(effect, about)| {
            let Filled { label, name, .. } = self.filled(effect.part, about);
            (label, Edit { status: effect.status, ..edit(effect).naming(name) })
        })
        .collect()
    }

    /// In the block where it belongs. A technique's first effect also settles whom it is aimed at.
    fn placed(&self, subject: Subject<'a>, effect: &Effect) -> Edit {
        let is_first = Stage::ALL.iter().all(|&stage| subject.block(stage).is_none());
        let target = subject.target();
        let side =
            if is_first { Some(effect.side) } else { target.as_ref().map(|(side, _)| *side) };
        let code = aimed(effect, side);
        let usual =
            if subject.block(Stage::Attack).is_some() { Stage::After } else { Stage::Special };
        let stage = effect.stage.unwrap_or(usual);
        let mut edit = match subject.block(stage) {
            Some(block) => appending(block, &code),
            None => {
                let earlier = Stage::ALL[..stage as usize]
                    .iter()
                    .rev()
                    .find_map(|&earlier| subject.member(|key| earlier.is(key)));
                subject.adding(
                    earlier.map(|member| &member.span).or(subject.last_field()),
                    &format!("{} {{ {code} }}", stage.word()),
                )
            }
        };
        edit.splices.extend(
            target
                .filter(|_| is_first)
                .map(|(_, written)| (written, effect.side.word().to_owned())),
        );
        edit
    }

    fn hooks(&self, edit: impl Fn(&str) -> Edit) -> Offers {
        let offer = |hook: Hook| {
            let subject = hook.takes_a_subject().then_some(Gauge::Life.word());
            let label = self.hook_in_words(hook, subject.filter(|_| hook == Hook::Gaining));
            (label, edit(format!("on {} {}", hook.word(), subject.unwrap_or_default()).trim_end()))
        };
        Hook::ALL.map(offer).into()
    }

    /// Each condition, in a sentence and in a piece of code where `{}` stands for it.
    fn conditions(&self, (en, ja, around): Part, edit: impl Fn(&str) -> Edit) -> Offers {
        let schools = self.rules.schools.iter().map(|school| &school.about).chain(&self.rules.tags);
        let general = parts::CONDITIONS.map(|part| self.filled(part, None)).into_iter();
        let all = general
            .chain(
                self.stats()
                    .flat_map(|stat| parts::ABOUT_A_STAT.map(|part| self.filled(part, Some(stat)))),
            )
            .chain(self.statuses().flat_map(|status| {
                parts::ABOUT_A_STATUS.map(|part| self.filled(part, Some(status)))
            }))
            .chain(schools.flat_map(|school| {
                parts::ABOUT_A_SCHOOL.map(|part| self.filled(part, Some(school)))
            }));
        all.map(|Filled { label, code, name }| {
            (
                self.lang.pick(en, ja).replace("{}", &label),
                edit(&around.replace("{}", code)).naming(name),
            )
        })
        .collect()
    }

    fn fields(&self, subject: Subject<'a>) -> Offers {
        let add = |code: &str| subject.adding(subject.last_field(), code);
        let has_point =
            |(_, _, code): &Part| !code.starts_with("tags") || !self.rules.tags.is_empty();
        let mut offers = Vec::from_iter(
            parts::FIELDS
                .into_iter()
                .filter(has_point)
                .map(|part| (self.filled(part, None).label, add(part.2))),
        );
        if subject.definition.kind != Kind::Status {
            offers.extend(
                self.conditions(("Usable only if {}", "「{}」のときだけ使える", "when = {}"), add),
            );
            let requirement = (
                "Needs a high ~ to learn",
                "~が高くないと習得できない",
                "requires = ~ >= <threshold=3>",
            );
            offers.extend(
                self.stats()
                    .map(|stat| self.filled(requirement, Some(stat)))
                    .map(|Filled { label, code, name }| (label, add(code).naming(name))),
            );
        }
        offers
    }

    fn rewrites(&self, statement: &'a Statement, before: Option<&'a Statement>) -> Offers {
        let span = &statement.span;
        let wrap = |code: &str| Edit::new(span.range(), code).keeping(span.text());
        let mut offers = vec![self.removal(Edit::deleting(span))];
        offers.extend(before.map(|before| {
            let gap = &span.source.text[between(&before.span, span)];
            let swapped = format!("{}{gap}{}", span.text(), before.span.text());
            (
                say!(self.lang, "Move it up", "ひとつ上へ"),
                Edit::new(before.span.to(span).range(), "@").keeping(swapped),
            )
        }));
        offers.push((
            say!(self.lang, "Do it several times", "何回かくり返す"),
            wrap("repeat <times=2> { @ }"),
        ));
        if let StatementKind::If(_, None) = statement.kind {
            offers.push((
                say!(self.lang, "Add an “otherwise”", "「そうでなければ」を足す"),
                wrap("@ else { }"),
            ));
        }
        if let StatementKind::Deal(value, _) | StatementKind::Assign(_, _, value) = &statement.kind
        {
            let wrap = |code: &str| Edit::new(value.span.range(), code).keeping(as_a_factor(value));
            offers.extend(
                parts::VALUE_WRAPPERS.map(|part| (self.filled(part, None).label, wrap(part.2))),
            );
            offers.extend(self.conditions(
                ("Double it if {}", "「{}」なら2倍", "@ * if {} { <boost=2> } else { 1 }"),
                wrap,
            ));
        }
        offers.extend(self.conditions(("Only if {}", "「{}」のときだけ", "if {} { @ }"), wrap));
        offers
    }

    /// Everything that a fighter has.
    fn readings(&self, range: Range<usize>, sides: &[Who]) -> Offers {
        let of = |side: Who| {
            let gauges = Gauge::ALL.map(|gauge| {
                (
                    self.owned_in_words(side, gauge.word()),
                    Edit::new(range.clone(), format!("{}.{}", side.word(), gauge.word())),
                )
            });
            let named = self.stats().chain(self.statuses()).map(|about| {
                let name = about.label(self.lang);
                (
                    self.owned_in_words(side, name),
                    Edit::new(range.clone(), format!("{}.~", side.word())).naming(name),
                )
            });
            Vec::from_iter(gauges.into_iter().chain(named))
        };
        sides.iter().copied().flat_map(of).collect()
    }

    fn values(&self, subject: Subject<'a>, expr: &'a Expr, removal: &Removal) -> Offers {
        let range = expr.span.range();
        let number = |typed: &str| match subject.param_read_by(expr) {
            Some(param) => Edit::new(param.value.span.range(), typed),
            None => Edit::new(range.clone(), format!("<power={typed}>")),
        };
        let mut offers =
            Vec::from_iter(parts::NUMBERS.map(|typed| (typed.replace(' ', ""), number(typed))));
        // A reading may be 0, so none is offered as a divisor.
        if !expr.span.source.text[..range.start].trim_end().ends_with(['/', '÷']) {
            let words = Variable::entries().chain([Query::Stacks.entry()]);
            offers.extend(words.map(|word| {
                (self.name_in_words(word.spelling), Edit::new(range.clone(), word.spelling))
            }));
            offers.extend(self.readings(range, &Who::SIDES));
        }
        offers.splice(0..0, removal.clone().map(|range| self.removal(Edit::new(range, ""))));
        offers
    }

    fn other_conditions(&self, expr: &'a Expr, removal: &Removal) -> Offers {
        let replace = |code: &str| Edit::new(expr.span.range(), code).keeping(expr.span.text());
        let mut offers =
            Vec::from_iter(removal.clone().map(|range| self.removal(Edit::new(range, ""))));
        let opposite = match &expr.kind {
            ExprKind::Not(inner) => replace("@").keeping(inner.span.text()),
            _ => replace(self.lang.pick("not @", "@ not")),
        };
        match &expr.kind {
            ExprKind::Compare(_, sides) => {
                offers.extend(self.symbols(&between(&sides[0].span, &sides[1].span), &COMPARISONS))
            }
            _ => offers.push((say!(self.lang, "The opposite", "逆の条件にする"), opposite)),
        }
        offers.extend(self.conditions(("Instead: {}", "「{}」に変える", "{}"), replace));
        offers.extend(self.conditions(("And also: {}", "「{}」も条件に足す", "@ and {}"), replace));
        offers
    }

    fn toggled(&self, tag: &About, held: &[Expr], range: Range<usize>) -> (String, Edit) {
        let name = tag.label(self.lang);
        let mut names = Vec::from_iter(
            held.iter().map(|own| own.span.text()).filter(|own| !tag.is_called(own)),
        );
        let label = if names.len() == held.len() {
            names.push(name);
            say!(self.lang, "Add {name}", "{name}を付ける")
        } else {
            say!(self.lang, "Take off {name}", "{name}を外す")
        };
        (label, Edit::new(range, "[@]").keeping(join(names, ", ")))
    }
}
