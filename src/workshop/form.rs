//! A declaration as lines of words, some of which are slots.

use std::ops::Range;

use serde::Serialize;

use super::wording::{self, OPERATORS, SIGNS, Symbol, field_label};
use super::{Subject, Workshop};
use crate::source::Span;
use crate::syntax::ast::{
    Block, Expr, ExprKind, Member, MemberKind, Param, Section, Statement, StatementKind, Value,
};
use crate::vocabulary::{Attribute, Builtin, Hook, Kind, Signal, Spelt, Stage, Takes, Verb};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Line {
    depth: usize,
    pieces: Vec<Piece>,
    /// The slot for what can be done to the whole line.
    menu: Option<usize>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    text: String,
    slot: Option<usize>,
    /// Whether it is shown as it was typed.
    is_verbatim: bool,
}

/// What to delete to take one part out of a sum or a list of conditions.
pub(super) type Removal = Option<Range<usize>>;

pub(super) enum Slot<'a> {
    NewField,
    NewEffect,
    NewHook,
    NewStatement(&'a Block),
    Member(&'a Member),
    /// With the one before it.
    Statement(&'a Statement, Option<&'a Statement>),
    Hook(Range<usize>),
    /// A field's own number.
    Whole(&'a Span),
    Value(&'a Expr, Removal),
    Condition(&'a Expr, Removal),
    Symbol(Range<usize>, &'static [Symbol]),
    Joiner(Range<usize>),
    Destination(Span),
    /// Of something declared, or of a side.
    Name(Span),
    Tags(&'a [Expr], &'a Span),
}

type Pieces = Vec<Piece>;

pub(super) struct Reader<'w, 'a> {
    shop: &'w Workshop<'a>,
    subject: Subject<'a>,
    is_editable: bool,
    /// Those that are not yet shown.
    comments: Vec<&'a Span>,
    pub(super) lines: Vec<Line>,
    pub(super) slots: Vec<Slot<'a>>,
}

fn plain(text: impl Into<String>) -> Pieces {
    vec![Piece { text: text.into(), slot: None, is_verbatim: false }]
}

fn verbatim(span: &Span) -> Pieces {
    vec![Piece { text: span.text().to_owned(), slot: None, is_verbatim: true }]
}

pub(super) fn between(before: &Span, after: &Span) -> Range<usize> {
    before.range().end..after.range().start
}

impl<'a> Subject<'a> {
    /// The declaration's own param that an expression reads, if that is all it does.
    pub(super) fn param_read_by(self, expr: &Expr) -> Option<&'a Param> {
        let key = &expr.as_name()?.key;
        self.declaration.members().iter().find_map(|member| match &member.kind {
            MemberKind::Param(param) => param
                .alias
                .iter()
                .chain([&param.name])
                .any(|name| name.key == *key)
                .then_some(param),
            _ => None,
        })
    }
}

impl<'w, 'a> Reader<'w, 'a> {
    pub(super) fn read(shop: &'w Workshop<'a>, subject: Subject<'a>, is_editable: bool) -> Self {
        let whole = &subject.declaration.span;
        let comments =
            shop.compiled.loaded.syntax_of(whole).into_iter().flat_map(|file| &file.comments);
        let comments = comments
            .filter(|comment| whole.range().contains(&comment.range().start))
            .rev()
            .collect();
        let mut reader =
            Reader { shop, subject, is_editable, comments, lines: Vec::new(), slots: Vec::new() };
        let (fields, sections): (Vec<_>, Vec<_>) = subject
            .declaration
            .members()
            .iter()
            .partition(|member| !matches!(member.kind, MemberKind::Section(_)));
        fields.into_iter().for_each(|member| reader.member(member));
        reader.adder(0, Slot::NewField, "+ a condition or a limit", "＋条件や制限");
        sections.into_iter().for_each(|member| reader.member(member));
        reader.comments_before(usize::MAX, 0);
        match subject.definition.kind {
            Kind::Technique => reader.adder(0, Slot::NewEffect, "+ an effect", "＋効果"),
            _ => reader.adder(0, Slot::NewHook, "+ a moment to act", "＋発動するタイミング"),
        }
        reader
    }

    fn numbered(&mut self, slot: Slot<'a>) -> Option<usize> {
        self.is_editable.then(|| {
            self.slots.push(slot);
            self.slots.len() - 1
        })
    }

    fn slot(&mut self, text: impl Into<String>, slot: Slot<'a>) -> Pieces {
        vec![Piece { text: text.into(), slot: self.numbered(slot), is_verbatim: false }]
    }

    fn symbol(&mut self, (_, en, ja): Symbol, slot: Slot<'a>) -> Pieces {
        self.slot(self.shop.lang.pick(en, ja), slot)
    }

    /// Puts the parts in the places of `{0}`, `{1}` and so on.
    fn sentence(&self, en: &str, ja: &str, parts: &[Pieces]) -> Pieces {
        let pattern = self.shop.lang.pick(en, ja).split(['{', '}']).enumerate();
        let pieces = pattern.flat_map(|(index, text)| match text.parse::<usize>() {
            Ok(part) if index % 2 == 1 => parts[part].clone(),
            _ => plain(text.trim()),
        });
        pieces.filter(|piece| !piece.text.is_empty()).collect()
    }

    fn line(&mut self, depth: usize, pieces: Pieces, menu: Option<Slot<'a>>) {
        let menu = menu.and_then(|slot| self.numbered(slot));
        self.lines.push(Line { depth, pieces, menu });
    }

    fn adder(&mut self, depth: usize, slot: Slot<'a>, en: &str, ja: &str) {
        if self.is_editable {
            let pieces = self.slot(self.shop.lang.pick(en, ja), slot);
            self.line(depth, pieces, None);
        }
    }

    fn comments_before(&mut self, offset: usize, depth: usize) {
        while let Some(comment) = self.comments.pop_if(|comment| comment.range().start < offset) {
            self.line(depth, verbatim(comment), None);
        }
    }

    fn member(&mut self, member: &'a Member) {
        self.comments_before(member.span.range().start, 0);
        match &member.kind {
            MemberKind::Field(name, value) => match Attribute::named(&name.key) {
                Some(field) => {
                    let field = Attribute::ALL
                        .into_iter()
                        .find(|known| {
                            known.word() == field.word() && known.usage().0 == Kind::Technique
                        })
                        .unwrap_or(field);
                    let parts =
                        [plain(field_label(field, self.shop.lang)), self.field_value(field, value)];
                    let is_required =
                        matches!(field, Attribute::School | Attribute::Target | Attribute::Cost);
                    self.line(
                        0,
                        self.sentence("{0}: {1}", "{0}：{1}", &parts),
                        (!is_required).then_some(Slot::Member(member)),
                    );
                }
                None => self.line(0, verbatim(&member.span), None),
            },
            MemberKind::Section(section) => {
                let head = self.head(section);
                self.line(0, head, Some(Slot::Member(member)));
                self.block(&section.block, 1);
            }
            // It is shown where it is read.
            MemberKind::Param(_) => {}
            MemberKind::Claim(_) => self.line(0, verbatim(&member.span), None),
        }
    }

    fn field_value(&mut self, field: Attribute, value: &'a Value) -> Pieces {
        match (value, field.usage().1) {
            (Value::List(tags, span), _) => {
                let names = tags.iter().map(|tag| self.shop.name_in_words(tag.span.text()));
                let names = Some(self.shop.lang.list(names)).filter(|names| !names.is_empty());
                self.slot(names.unwrap_or_else(|| "—".to_owned()), Slot::Tags(tags, span))
            }
            (Value::Expr(expr), Takes::School | Takes::Side) => self.name(expr.span.clone()),
            (Value::Expr(expr), Takes::Condition(_)) => self.condition(expr, None),
            (Value::Expr(Expr { kind: ExprKind::Number(_), span }), _) => {
                self.slot(span.text(), Slot::Whole(span))
            }
            (Value::Expr(expr), _) => self.value(expr, None),
            (Value::Text(text), _) => verbatim(&text.span),
        }
    }

    fn head(&mut self, section: &'a Section) -> Pieces {
        let lang = self.shop.lang;
        let Some(hook) = Hook::named(&section.name.key) else {
            return plain(match Stage::named(&section.name.key) {
                Some(Stage::Special) => lang.pick("First", "特殊効果（攻撃の前）"),
                Some(Stage::Attack) => lang.pick("The attack", "攻撃効果"),
                _ => lang.pick("Afterwards", "追加効果（攻撃のあと）"),
            });
        };
        let gained = section.subject.as_ref().filter(|_| hook == Hook::Gaining);
        let slot = Slot::Hook(section.head.range().start..section.block.span.range().start);
        self.slot(self.shop.hook_in_words(hook, gained.map(|name| name.text()).as_deref()), slot)
    }

    fn block(&mut self, block: &'a Block, depth: usize) {
        for (index, statement) in block.items.iter().enumerate() {
            self.comments_before(statement.span.range().start, depth);
            self.statement(
                statement,
                index.checked_sub(1).map(|before| &block.items[before]),
                depth,
            );
        }
        self.comments_before(block.span.range().end, depth);
        self.adder(depth, Slot::NewStatement(block), "+ here", "＋ここに追加");
    }

    fn name(&mut self, span: Span) -> Pieces {
        self.slot(self.shop.name_in_words(span.text()), Slot::Name(span))
    }

    fn statement(&mut self, statement: &'a Statement, before: Option<&'a Statement>, depth: usize) {
        let mut menu = Some(Slot::Statement(statement, before));
        let (en, ja, parts) = match &statement.kind {
            StatementKind::If(arms, otherwise) => {
                for (condition, block) in arms {
                    let parts = [self.condition(condition, None)];
                    let pieces = match menu {
                        Some(_) => self.sentence("if {0}", "もし{0}なら", &parts),
                        None => self.sentence("or else if {0}", "でなくて{0}なら", &parts),
                    };
                    self.line(depth, pieces, menu.take());
                    self.block(block, depth + 1);
                }
                if let Some(block) = otherwise {
                    self.line(depth, self.sentence("otherwise", "そうでなければ", &[]), None);
                    self.block(block, depth + 1);
                }
                return;
            }
            StatementKind::Repeat(times, block) => {
                let parts = [self.value(times, None)];
                self.line(depth, self.sentence("{0} times over", "{0}回くり返す", &parts), menu);
                return self.block(block, depth + 1);
            }
            StatementKind::Let(name, value) => (
                "let {0} be {1}",
                "{0}を{1}とする",
                vec![plain(name.text()), self.value(value, None)],
            ),
            StatementKind::Deal(value, None) => {
                ("deal {0} damage", "{0}のダメージを与える", vec![self.value(value, None)])
            }
            StatementKind::Deal(value, Some(whom)) => (
                "deal {0} damage to {1}",
                "{1}に{0}のダメージを与える",
                vec![self.value(value, None), self.name(whom.span.clone())],
            ),
            StatementKind::Ignore(name) => {
                ("ignore {0}", "{0}を無視する", vec![self.name(name.span.clone())])
            }
            StatementKind::Perform(path) => (
                "perform {0} for free",
                "{0}を消費なしで発動する",
                vec![self.slot(self.shop.path_in_words(path), Slot::Name(path.span()))],
            ),
            StatementKind::Assign(path, sign, value) => {
                let parts = vec![
                    self.slot(self.shop.path_in_words(path), Slot::Destination(path.span())),
                    self.symbol(
                        wording::sign(*sign),
                        Slot::Symbol(between(&path.span(), &value.span), &SIGNS),
                    ),
                    self.value(value, None),
                ];
                ("{0} {1} {2}", "{0}を{2}{1}", parts)
            }
            StatementKind::Command(path) => {
                let word = Signal::named(&path.name.key)
                    .map(Spelt::entry)
                    .or(Verb::named(&path.name.key).map(Spelt::entry));
                (
                    "{0}",
                    "{0}",
                    vec![word.map_or_else(
                        || verbatim(&statement.span),
                        |word| plain(word.prose(self.shop.lang)),
                    )],
                )
            }
        };
        self.line(depth, self.sentence(en, ja, &parts), menu);
    }

    /// Each part with what would take it out, and between them what `joint` makes of the gap.
    fn series(
        &mut self,
        parts: &[&'a Expr],
        part: fn(&mut Self, &'a Expr, Removal) -> Pieces,
        joint: impl Fn(&mut Self, usize, Range<usize>) -> Pieces,
    ) -> Pieces {
        let mut pieces =
            part(self, parts[0], Some(parts[0].span.range().start..parts[1].span.range().start));
        for (index, pair) in parts.windows(2).enumerate() {
            pieces.extend(joint(self, index, between(&pair[0].span, &pair[1].span)));
            pieces.extend(part(
                self,
                pair[1],
                Some(pair[0].span.range().end..pair[1].span.range().end),
            ));
        }
        pieces
    }

    fn value(&mut self, expr: &'a Expr, removal: Removal) -> Pieces {
        let (en, ja, parts) = match &expr.kind {
            ExprKind::Missing => return verbatim(&expr.span),
            ExprKind::Number(_) => return self.slot(expr.span.text(), Slot::Value(expr, removal)),
            ExprKind::Read(path) => {
                let number = self
                    .subject
                    .param_read_by(expr)
                    .map(|param| param.value.span.text().replace(' ', ""));
                return self.slot(
                    number.unwrap_or_else(|| self.shop.path_in_words(path)),
                    Slot::Value(expr, removal),
                );
            }
            ExprKind::Chain(first, rest) => {
                let parts =
                    Vec::from_iter([&**first].into_iter().chain(rest.iter().map(|(_, part)| part)));
                return self.series(&parts, Self::value, |reader, index, gap| {
                    reader.symbol(
                        OPERATORS[wording::operator(rest[index].0)],
                        Slot::Symbol(gap, &OPERATORS),
                    )
                });
            }
            ExprKind::Group(inner) => ("({0})", "（{0}）", vec![self.value(inner, None)]),
            ExprKind::Negative(inner) => ("−{0}", "−{0}", vec![self.value(inner, None)]),
            ExprKind::Call(callee, arguments) => {
                let comma = plain(self.shop.lang.pick(",", "、"));
                let arguments =
                    Vec::from_iter(arguments.iter().map(|argument| self.value(argument, None)))
                        .join(&comma[0]);
                match Builtin::named(&callee.name.key) {
                    Some(Builtin::Min) => {
                        ("the least of ({0})", "（{0}）の小さいほう", vec![arguments])
                    }
                    Some(Builtin::Max) => {
                        ("the greatest of ({0})", "（{0}）の大きいほう", vec![arguments])
                    }
                    builtin => (
                        "{1}({0})",
                        "{1}（{0}）",
                        vec![
                            arguments,
                            plain(builtin.map_or(callee.name.text(), |builtin| {
                                builtin.entry().label(self.shop.lang).to_owned()
                            })),
                        ],
                    ),
                }
            }
            ExprKind::If(arms, otherwise) => {
                let mut pieces = Vec::new();
                for (condition, result) in arms {
                    let parts = [self.condition(condition, None), self.value(result, None)];
                    pieces.extend(self.sentence("{1} if {0},", "{0}なら{1}、", &parts));
                }
                let undo = self.slot("…", Slot::Value(expr, removal));
                (
                    "({0} otherwise {1}){2}",
                    "（{0}でなければ{1}）{2}",
                    vec![
                        pieces,
                        self.value(otherwise, None),
                        if self.is_editable { undo } else { Vec::new() },
                    ],
                )
            }
            _ => return self.condition(expr, removal),
        };
        self.sentence(en, ja, &parts)
    }

    fn condition(&mut self, expr: &'a Expr, removal: Removal) -> Pieces {
        let lang = self.shop.lang;
        let own = Slot::Condition(expr, removal.clone());
        let (en, ja, parts) = match &expr.kind {
            ExprKind::Compare(operator, sides) => {
                let parts = vec![
                    self.value(&sides[0], None),
                    self.symbol(wording::comparison(*operator), own),
                    self.value(&sides[1], None),
                ];
                ("{0} {1} {2}", "{0}が{2}{1}", parts)
            }
            ExprKind::All(parts) | ExprKind::Any(parts) => {
                let joiner = if matches!(expr.kind, ExprKind::All(_)) {
                    lang.pick("and", "かつ")
                } else {
                    lang.pick("or", "または")
                };
                return self.series(&Vec::from_iter(parts), Self::condition, |reader, _, gap| {
                    reader.slot(joiner, Slot::Joiner(gap))
                });
            }
            ExprKind::Not(inner) => (
                "{1} ({0})",
                "（{0}）{1}",
                vec![self.condition(inner, None), self.slot(lang.pick("not", "でない"), own)],
            ),
            ExprKind::Group(inner) => ("({0})", "（{0}）", vec![self.condition(inner, None)]),
            ExprKind::Using(path) => (
                "{0} {1}",
                "{0}{1}",
                vec![
                    self.slot(lang.pick("the technique in play is", "使っている術が"), own),
                    self.slot(self.shop.path_in_words(path), Slot::Name(path.span())),
                ],
            ),
            ExprKind::Is(path, name) => (
                "{0} is {1}",
                "{0}が{1}",
                vec![self.slot(self.shop.path_in_words(path), own), self.name(name.span.clone())],
            ),
            ExprKind::Has(names) => (
                "{0} {1}",
                "{1}{0}",
                vec![
                    self.slot(lang.pick("the list holds", "を習得している"), own),
                    self.name(names[1].span.clone()),
                ],
            ),
            ExprKind::Read(path) => return self.slot(self.shop.path_in_words(path), own),
            _ => return self.value(expr, removal),
        };
        self.sentence(en, ja, &parts)
    }
}
