//! The syntax tree: what the author wrote, with every name still a name.

use crate::number::{Arithmetic, Comparison, Number};
use crate::source::{Span, key, normalized};
use crate::vocabulary::Kind;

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
    pub(crate) fn inner(&self) -> Span {
        let quoted = self.span.text();
        let quote = |c: Option<char>| c.map_or(0, char::len_utf8);
        self.span
            .part(quote(quoted.chars().next())..quoted.len() - quote(quoted.chars().next_back()))
    }

    pub(crate) fn value(&self) -> String {
        self.inner().text().to_owned()
    }
}

pub(crate) struct File {
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) comments: Vec<Span>,
    /// The keys of the names that declarations with syntax errors meant to declare.
    pub(crate) broken: Vec<String>,
    /// Those declarations themselves.
    pub(crate) unparsed: Vec<Span>,
}

impl File {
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
}

pub(crate) struct Definition {
    pub(crate) kind: Kind,
    /// For a singleton, its keyword.
    pub(crate) name: Name,
    pub(crate) alias: Option<Name>,
    pub(crate) body: Option<Body>,
}

pub(crate) struct Param {
    pub(crate) name: Name,
    pub(crate) value: Expr,
}

pub(crate) struct Function {
    pub(crate) name: Name,
    pub(crate) arguments: Vec<Name>,
    pub(crate) body: Expr,
}

pub(crate) struct Check {
    pub(crate) is_property: bool,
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

pub(crate) enum MemberKind {
    Field(Name, Value),
    Param(Param),
    Section(Section),
    Claim(Claim),
}

/// `attack { … }`, or with `is_hook`, `on attacked { … }`.
pub(crate) struct Section {
    pub(crate) is_hook: bool,
    /// The name, with any `on`.
    pub(crate) head: Span,
    pub(crate) name: Name,
    /// The X of `on gaining X`.
    pub(crate) subject: Option<Name>,
    pub(crate) block: Block,
}

/// A `given`, `expect` or `always` line.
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

/// `turn`, or `self.life`.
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
            ExprKind::Number(_)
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
