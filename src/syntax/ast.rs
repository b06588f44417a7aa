//! The syntax tree: what the author wrote, with every name still a name.

use super::scan::QUOTES;
use crate::lang::Lang;
use crate::number::{Arithmetic, Comparison, Number};
use crate::source::{Span, key, normalized};
use crate::vocabulary::{Kind, Word};

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) key: String,
    pub(crate) span: Span,
}

impl Name {
    pub(crate) fn new(span: Span) -> Name {
        Name { key: key(span.text()), span }
    }

    /// As the author spelt it, at ordinary width.
    pub(crate) fn text(&self) -> String {
        normalized(self.span.text())
    }
}

/// A quoted string; the span includes the quotes.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) span: Span,
}

impl Text {
    /// Without its quotes. One that is never closed has only the first.
    pub(crate) fn inner(&self) -> Span {
        let quoted = self.span.text();
        let inside = quoted.strip_prefix(QUOTES).unwrap_or(quoted);
        let start = quoted.len() - inside.len();
        self.span.part(start..start + inside.strip_suffix(QUOTES).unwrap_or(inside).len())
    }

    pub(crate) fn value(&self) -> String {
        self.inner().text().to_owned()
    }
}

#[derive(Default)]
pub(crate) struct File {
    /// With whatever could be made out of those that have syntax errors.
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) comments: Vec<Span>,
    /// The stretches with syntax errors, in order.
    pub(crate) broken: Vec<Span>,
    /// The words that the grammar itself knows, in order.
    pub(crate) keywords: Vec<KeywordUse>,
    /// Each `not`, and the condition that it negates.
    pub(crate) negations: Vec<[Span; 2]>,
}

pub(crate) struct KeywordUse {
    pub(crate) span: Span,
    pub(crate) word: &'static Word,
    pub(crate) spelling: Lang,
}

impl File {
    pub(crate) fn sound_declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(|declaration| !self.is_broken_at(&declaration.span))
    }

    /// What the lines that make no sense may have meant to declare.
    pub(crate) fn unknown_names(&self) -> impl Iterator<Item = &Name> {
        self.declarations.iter().flat_map(|declaration| match &declaration.kind {
            DeclarationKind::Unknown(names) => &names[..],
            _ => &[],
        })
    }

    pub(crate) fn is_broken_at(&self, span: &Span) -> bool {
        let start = span.range().start;
        let later = self.broken.partition_point(|broken| broken.range().start <= start);
        self.broken[..later].last().is_some_and(|broken| start <= broken.range().end)
    }

    /// That of most of its keywords, if it has any.
    pub(crate) fn spelling(&self) -> Option<Lang> {
        let japanese = self.keywords.iter().filter(|word| word.spelling == Lang::Ja).count();
        let is_japanese = 2 * japanese >= self.keywords.len();
        (!self.keywords.is_empty()).then_some(if is_japanese { Lang::Ja } else { Lang::En })
    }

    pub(crate) fn declares_a_game(&self) -> bool {
        self.declarations.iter().any(|declaration| matches!(&declaration.kind, DeclarationKind::Define(definition) if definition.kind.is_singleton()))
    }

    /// Whether it declares a game or uses a file, rather than adding to rules loaded before it.
    pub(crate) fn stands_alone(&self) -> bool {
        let is_use =
            |declaration: &Declaration| matches!(declaration.kind, DeclarationKind::Use(_));
        self.declares_a_game() || self.declarations.iter().any(is_use)
    }
}

pub(crate) struct Declaration {
    pub(crate) kind: DeclarationKind,
    /// The `##` lines above it, without their marks.
    pub(crate) docs: Vec<Span>,
    pub(crate) span: Span,
}

impl Declaration {
    /// Its name, or the text in its head.
    pub(crate) fn title(&self) -> Option<&Span> {
        Some(match &self.kind {
            DeclarationKind::Use(text)
            | DeclarationKind::RemoveProperty(text)
            | DeclarationKind::Check(Check { title: text, .. }) => &text.span,
            DeclarationKind::Remove(name)
            | DeclarationKind::Amend(name, _)
            | DeclarationKind::Param(Param { name, .. })
            | DeclarationKind::AmendParam(Param { name, .. })
            | DeclarationKind::Function(Function { name, .. })
            | DeclarationKind::Define(Definition { name, .. }) => &name.span,
            DeclarationKind::Unknown(_) => return None,
        })
    }

    /// The name that it brings into being, and any alias.
    pub(crate) fn declared_names(&self) -> impl Iterator<Item = &Name> {
        let names = match &self.kind {
            DeclarationKind::Define(Definition { name, alias, .. })
            | DeclarationKind::Param(Param { name, alias, .. }) => [Some(name), alias.as_ref()],
            DeclarationKind::Function(function) => [Some(&function.name), None],
            _ => [None, None],
        };
        names.into_iter().flatten()
    }

    pub(crate) fn members(&self) -> &[Member] {
        match &self.kind {
            DeclarationKind::Define(Definition { body: Some(body), .. })
            | DeclarationKind::Amend(_, body)
            | DeclarationKind::Check(Check { body, .. }) => &body.items,
            _ => &[],
        }
    }
}

pub(crate) enum DeclarationKind {
    Use(Text),
    Remove(Name),
    RemoveProperty(Text),
    Param(Param),
    Function(Function),
    Define(Definition),
    Amend(Name, Body),
    AmendParam(Param),
    Check(Check),
    /// The first names on a line that makes no sense, which it may have meant to declare.
    Unknown(Vec<Name>),
}

pub(crate) struct Definition {
    pub(crate) kind: Kind,
    /// For a singleton, its keyword, with the English spelling as its key.
    pub(crate) name: Name,
    pub(crate) alias: Option<Name>,
    pub(crate) body: Option<Body>,
}

pub(crate) struct Param {
    pub(crate) name: Name,
    pub(crate) alias: Option<Name>,
    pub(crate) value: Expr,
}

pub(crate) struct Function {
    pub(crate) name: Name,
    pub(crate) arguments: Vec<Name>,
    pub(crate) body: Expr,
}

pub(crate) struct Check {
    /// True of a record too.
    pub(crate) is_property: bool,
    pub(crate) is_record: bool,
    pub(crate) title: Text,
    /// The title in English.
    pub(crate) alias: Option<Text>,
    pub(crate) body: Body,
}

/// The items between a pair of braces.
pub(crate) struct Braced<T> {
    pub(crate) items: Vec<T>,
    pub(crate) span: Span,
}

pub(crate) type Body = Braced<Member>;
pub(crate) type Block = Braced<Statement>;

pub(crate) struct Member {
    pub(crate) kind: MemberKind,
    pub(crate) span: Span,
}

impl Member {
    pub(crate) fn name(&self) -> &Name {
        match &self.kind {
            MemberKind::Field(name, _)
            | MemberKind::Param(Param { name, .. })
            | MemberKind::Section(Section { name, .. })
            | MemberKind::Claim(Claim { word: name, .. }) => name,
        }
    }
}

pub(crate) enum MemberKind {
    Field(Name, Value),
    Param(Param),
    Section(Section),
    Claim(Claim),
}

/// `attack { … }`, or with `is_hook`, `on attacked { … }` or `被攻撃時 { … }`.
pub(crate) struct Section {
    pub(crate) is_hook: bool,
    /// The name, with any `on`.
    pub(crate) head: Span,
    pub(crate) name: Name,
    /// The X of `on gaining X`.
    pub(crate) subject: Option<Name>,
    pub(crate) block: Block,
}

/// A `given`, `expect`, `always`, `most` or `least` line.
pub(crate) struct Claim {
    pub(crate) word: Name,
    pub(crate) turn: Option<Expr>,
    pub(crate) condition: Expr,
}

pub(crate) enum Value {
    Expr(Expr),
    List(Vec<Expr>, Span),
    Text(Text),
}

impl Value {
    pub(crate) fn span(&self) -> &Span {
        match self {
            Value::Expr(Expr { span, .. }) | Value::List(_, span) | Value::Text(Text { span }) => {
                span
            }
        }
    }

    /// The value, if it is a single bare word.
    pub(crate) fn as_name(&self) -> Option<&Name> {
        match self {
            Value::Expr(expr) => expr.as_name(),
            _ => None,
        }
    }
}

pub(crate) struct Statement {
    pub(crate) kind: StatementKind,
    pub(crate) span: Span,
}

pub(crate) enum StatementKind {
    Let(Name, Expr),
    If(Vec<(Expr, Block)>, Option<Block>),
    Repeat(Expr, Block),
    /// How much, and perhaps to whom.
    Deal(Expr, Option<Name>),
    Ignore(Name),
    Perform(Path),
    Assign(Path, Sign, Expr),
    Command(Path),
}

/// What stands in the middle of an assignment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sign {
    /// `=`.
    Plain,
    /// `:=`.
    AtOnce,
    With(Arithmetic),
}

impl Sign {
    pub(crate) fn operator(self) -> Option<Arithmetic> {
        if let Sign::With(operator) = self { Some(operator) } else { None }
    }
}

/// `turn`, or `self.life`. Only the checker can tell whether `自分の生命力` is one name or two.
#[derive(Clone)]
pub(crate) struct Path {
    pub(crate) owner: Option<Name>,
    pub(crate) name: Name,
}

impl Path {
    pub(crate) fn span(&self) -> Span {
        self.owner.as_ref().unwrap_or(&self.name).span.to(&self.name.span)
    }
}

pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    pub(crate) span: Span,
}

pub(crate) enum ExprKind {
    /// Where a syntax error left none.
    Missing,
    Number(Number),
    Read(Box<Path>),
    Call(Box<Path>, Vec<Expr>),
    Using(Box<Path>),
    Is(Box<Path>, Name),
    Has(Box<[Name; 2]>),
    Group(Box<Expr>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one rank, applied left to right.
    Chain(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Compare(Comparison, Box<[Expr; 2]>),
    All(Vec<Expr>),
    Any(Vec<Expr>),
    If(Vec<(Expr, Expr)>, Box<Expr>),
}

impl Expr {
    pub(crate) fn as_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Read(path) if path.owner.is_none() => Some(&path.name),
            _ => None,
        }
    }

    /// Visits this expression and all inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match &self.kind {
            ExprKind::Missing
            | ExprKind::Number(_)
            | ExprKind::Read(_)
            | ExprKind::Using(_)
            | ExprKind::Is(..)
            | ExprKind::Has(_) => {}
            ExprKind::Group(inner) | ExprKind::Negative(inner) | ExprKind::Not(inner) => {
                inner.walk(visit)
            }
            ExprKind::Call(_, parts) | ExprKind::All(parts) | ExprKind::Any(parts) => {
                parts.iter().for_each(|part| part.walk(visit));
            }
            ExprKind::Compare(_, sides) => sides.iter().for_each(|side| side.walk(visit)),
            ExprKind::Chain(first, rest) => {
                first.walk(visit);
                rest.iter().for_each(|(_, part)| part.walk(visit));
            }
            ExprKind::If(arms, otherwise) => {
                for (condition, result) in arms {
                    condition.walk(visit);
                    result.walk(visit);
                }
                otherwise.walk(visit);
            }
        }
    }
}
