//! The canonical layout of a file, with its comments kept.

use std::sync::Arc;

use super::ast::{
    Braced, Declaration, DeclarationKind, Expr, File, Member, MemberKind, Name, Param, Sign,
    Statement, StatementKind, Text, Value,
};
use super::comments::with_comments;
use super::parse::parse;
use super::print::{self, Printer, arithmetic_symbol};
use crate::diagnostic::Error;
use crate::lang::{Lang, join};
use crate::limits;
use crate::source::{Source, Span, width};
use crate::vocabulary::{Keyword, Spelt};

const LINE_WIDTH: usize = 100;

pub(crate) fn format(source: &Arc<Source>) -> Result<String, Error> {
    let (file, errors) = parse(source);
    if errors.is_empty() { Ok(laid_out(source, &file)) } else { Err(Error(errors)) }
}

/// Leaves each declaration with a syntax error as it was typed. `None` if parsing gave up early.
pub(crate) fn format_around_errors(source: &Arc<Source>) -> Option<String> {
    let (file, errors) = parse(source);
    (errors.len() == file.broken.len() && errors.len() < limits::DIAGNOSTICS)
        .then(|| laid_out(source, &file))
}

fn laid_out(source: &Source, file: &File) -> String {
    let mut pieces: Vec<_> = file.sound_declarations().map(Piece::Parsed).collect();
    pieces.extend(file.broken.iter().map(Piece::Unparsed));
    pieces.sort_by_key(|piece| piece.span().range().start);
    let mut layout = Formatter {
        text: &source.text,
        print: Printer(&file.keywords),
        comments: &file.comments,
        out: String::new(),
        indent: String::new(),
        done: 0,
    };
    layout.items(&pieces, source.text.len());
    let text = layout.out.trim_start_matches('\n');
    if text.is_empty() { String::new() } else { format!("{text}\n") }
}

enum Piece<'a> {
    Parsed(&'a Declaration),
    Unparsed(&'a Span),
}

impl Item for Piece<'_> {
    const INLINE: usize = 0;

    fn span(&self) -> &Span {
        match self {
            Piece::Parsed(declaration) => &declaration.span,
            Piece::Unparsed(span) => span,
        }
    }

    fn is_compound(&self) -> bool {
        match self {
            Piece::Parsed(declaration) => declaration.is_compound(),
            Piece::Unparsed(_) => true,
        }
    }

    fn write(&self, layout: &mut Formatter<'_>) {
        match self {
            Piece::Parsed(declaration) => declaration.write(layout),
            Piece::Unparsed(span) => {
                layout.word(span.text());
                layout.take_comments(span.range().end);
            }
        }
    }
}

/// Something that takes a line of its own.
trait Item {
    fn span(&self) -> &Span;
    /// Whether it has braces of its own.
    fn is_compound(&self) -> bool;
    fn write(&self, layout: &mut Formatter<'_>);
    /// How many such items may share a line with their braces.
    const INLINE: usize;
}

struct Formatter<'a> {
    text: &'a str,
    print: Printer<'a>,
    /// The comments not yet written.
    comments: &'a [Span],
    out: String,
    indent: String,
    /// How far into the source the output has come.
    done: usize,
}

impl<'a> Formatter<'a> {
    fn take_comments(&mut self, end: usize) -> &'a [Span] {
        let count = self.comments.partition_point(|comment| comment.range().start < end);
        let taken;
        (taken, self.comments) = self.comments.split_at(count);
        taken
    }
    fn comment_before(&self, offset: usize) -> bool {
        self.comments.first().is_some_and(|comment| comment.range().start < offset)
    }

    fn line_ends_before(&self, offset: usize) -> usize {
        self.text.get(self.done..offset).map_or(1, |gap| gap.matches('\n').count())
    }

    /// Starts the line for what is at `offset`, keeping one blank line where the author had any.
    fn new_line(&mut self, offset: usize) {
        if self.line_ends_before(offset) > 1 && !self.out.ends_with('{') {
            self.out.push('\n');
        }
        self.out.push('\n');
        self.out.push_str(&self.indent);
    }

    fn comments_before(&mut self, offset: usize) {
        while let Some((comment, later)) =
            self.comments.split_first().filter(|_| self.comment_before(offset))
        {
            if self.line_ends_before(comment.range().start) == 0 && !self.out.is_empty() {
                self.out.push(' ');
            } else {
                self.new_line(comment.range().start);
            }
            self.out.push_str(comment.text().trim_end());
            (self.comments, self.done) = (later, comment.range().end);
        }
    }

    fn items<T: Item>(&mut self, items: &[T], end: usize) {
        for item in items {
            let range = item.span().range();
            self.comments_before(range.start);
            self.new_line(range.start);
            let start = self.out.len();
            item.write(self);
            if !item.is_compound() && self.comment_before(range.end) {
                let printed = self.out.split_off(start);
                let comments = self.take_comments(range.end);
                self.out += &with_comments(&printed, item.span(), comments, &self.indent);
            }
            self.done = range.end;
        }
        self.comments_before(end);
    }

    fn braced<T: Item>(&mut self, braced: &Braced<T>, may_inline: bool) {
        let range = braced.span.range();
        if may_inline && !self.comment_before(range.end) && self.inline(&braced.items) {
            return;
        }
        self.out.push_str(" {");
        self.done = range.start;
        self.indent.push_str("  ");
        self.items(&braced.items, range.end);
        self.indent.truncate(self.indent.len() - 2);
        self.out.push_str(&format!("\n{}}}", self.indent));
    }

    /// An `else` goes after the brace before it, or if comments come between, on a line of its own.
    fn before_else(&mut self, branch: &Span) {
        self.done = branch.range().end;
        let start = self.print.keyword_from(self.done).map_or(0, |word| word.span.range().start);
        if self.comment_before(start) {
            self.comments_before(start);
            self.out.extend(["\n", &self.indent]);
        } else {
            self.out.push(' ');
        }
    }

    fn inline<T: Item>(&mut self, items: &[T]) -> bool {
        if items.len() > T::INLINE || items.iter().any(Item::is_compound) {
            return false;
        }
        let start = self.out.len();
        self.out.push_str(" {");
        for (index, item) in items.iter().enumerate() {
            self.out.push_str(if index == 0 { " " } else { "; " });
            item.write(self);
        }
        self.out.push_str(" }");
        let fits =
            items.is_empty() || !self.out[start..].contains('\n') && self.column() <= LINE_WIDTH;
        if !fits {
            self.out.truncate(start);
        }
        fits
    }

    fn column(&self) -> usize {
        width(self.out.rsplit('\n').next().unwrap_or_default())
    }

    fn word(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn ending_in(&mut self, head: &str, expr: &Expr) {
        self.word(head);
        let text = self.print.wrapped(expr, LINE_WIDTH.saturating_sub(self.column()), &self.indent);
        self.word(&text);
    }

    fn param(&mut self, word: &str, param: &Param) {
        self.ending_in(&format!("{word} {} = ", named(&param.name, &param.alias)), &param.value);
    }
}

fn named(name: &Name, alias: &Option<Name>) -> String {
    match alias {
        Some(alias) => format!("{} ({})", name.text(), alias.text()),
        None => name.text(),
    }
}

fn quoted(text: &Text) -> String {
    format!("\"{}\"", text.value())
}

impl Item for Declaration {
    const INLINE: usize = 0;

    fn span(&self) -> &Span {
        &self.span
    }

    fn is_compound(&self) -> bool {
        match &self.kind {
            DeclarationKind::Define(definition) => definition.body.is_some(),
            kind => matches!(kind, DeclarationKind::Amend(..) | DeclarationKind::Check(_)),
        }
    }

    fn write(&self, layout: &mut Formatter<'_>) {
        let word = layout.print.opening(&self.span);
        match &self.kind {
            DeclarationKind::Unknown(_) => layout.word(self.span.text()),
            DeclarationKind::Use(name) => layout.word(&format!("{word} {}", quoted(name))),
            DeclarationKind::Remove(name) => layout.word(&format!("{word} {}", name.text())),
            DeclarationKind::RemoveProperty(title) => {
                let words = layout.print.two_keywords(self.span.range().start);
                layout.word(&format!("{words} {}", quoted(title)))
            }
            DeclarationKind::Param(param) | DeclarationKind::AmendParam(param) => {
                layout.param(word, param)
            }
            DeclarationKind::Function(function) => {
                let arguments = join(function.arguments.iter().map(Name::text), ", ");
                layout.ending_in(
                    &format!("{word} {}({arguments}) = ", function.name.text()),
                    &function.body,
                );
            }
            DeclarationKind::Define(definition) => {
                layout.word(word);
                if !definition.kind.is_singleton() {
                    layout.word(&format!(" {}", named(&definition.name, &definition.alias)));
                }
                if let Some(body) = &definition.body {
                    layout.braced(body, true);
                }
            }
            DeclarationKind::Amend(name, body) => {
                layout.word(&format!("{word} {}", name.text()));
                layout.braced(body, true);
            }
            DeclarationKind::Check(check) => {
                layout.word(&format!("{word} {}", quoted(&check.title)));
                if let Some(alias) = &check.alias {
                    layout.word(&format!(" ({})", quoted(alias)));
                }
                layout.braced(&check.body, false);
            }
        }
    }
}

impl Item for Member {
    const INLINE: usize = 1;

    fn span(&self) -> &Span {
        &self.span
    }

    fn is_compound(&self) -> bool {
        matches!(self.kind, MemberKind::Section(_))
    }

    fn write(&self, layout: &mut Formatter<'_>) {
        match &self.kind {
            MemberKind::Param(param) => layout.param(layout.print.opening(&self.span), param),
            MemberKind::Field(name, value) => {
                layout.word(&format!("{} = ", name.text()));
                match value {
                    Value::Expr(expr) => layout.ending_in("", expr),
                    Value::List(items, _) => {
                        layout.word(&format!("[{}]", layout.print.list(items)))
                    }
                    Value::Text(text) => layout.word(&quoted(text)),
                }
            }
            MemberKind::Section(section) => {
                layout.word(&format!(
                    "{}{}",
                    if section.head.range() != section.name.span.range() { "on " } else { "" },
                    section.name.key
                ));
                section
                    .subject
                    .iter()
                    .for_each(|subject| layout.word(&format!(" {}", subject.text())));
                layout.braced(&section.block, true);
            }
            MemberKind::Claim(claim) => {
                let (word, condition) = (&claim.word.key, &claim.condition);
                let Some(turn) = &claim.turn else {
                    return layout.ending_in(&format!("{word} "), condition);
                };
                let is_trailing = turn.span.range().start > condition.span.range().start;
                let before = if is_trailing { &condition.span } else { &claim.word.span };
                let at = layout.print.keyword_from(before.range().end);
                let (spelling, turn) =
                    (at.map_or(Lang::En, |at| at.spelling), layout.print.expr(turn));
                let at = Keyword::At.entry().spelt_in(spelling);
                let moment = spelling.pick(format!("{at} turn {turn}"), format!("{turn}{at}"));
                if is_trailing {
                    layout.ending_in(&format!("{word} "), condition);
                    layout.word(&format!(" {moment}"));
                } else {
                    layout.ending_in(&format!("{word} {moment}: "), condition);
                }
            }
        }
    }
}

impl Item for Statement {
    const INLINE: usize = 2;

    fn span(&self) -> &Span {
        &self.span
    }

    fn is_compound(&self) -> bool {
        matches!(self.kind, StatementKind::If(..) | StatementKind::Repeat(..))
    }

    fn write(&self, layout: &mut Formatter<'_>) {
        let word = layout.print.opening(&self.span);
        match &self.kind {
            StatementKind::Let(name, value) => {
                layout.ending_in(&format!("{word} {} = ", name.text()), value)
            }
            StatementKind::Deal(amount, victim) => {
                layout.ending_in(&format!("{word} "), amount);
                let to = layout.print.following(&amount.span);
                victim.iter().for_each(|victim| layout.word(&format!(" {to} {}", victim.text())));
            }
            StatementKind::Repeat(times, block) => {
                layout.ending_in(&format!("{word} "), times);
                layout.braced(block, true);
            }
            StatementKind::Perform(path) => layout.word(&format!("{word} {}", print::path(path))),
            StatementKind::Ignore(status) => layout.word(&format!("{word} {}", status.text())),
            StatementKind::Command(path) => layout.word(&print::path(path)),
            StatementKind::Assign(path, sign, value) => {
                let sign = match *sign {
                    Sign::Plain => "",
                    Sign::AtOnce => ":",
                    Sign::With(operator) => arithmetic_symbol(operator),
                };
                layout.ending_in(&format!("{} {sign}= ", print::path(path)), value);
            }
            StatementKind::If(arms, otherwise) => {
                let mut word = word.to_owned();
                for (index, (condition, block)) in arms.iter().enumerate() {
                    layout.ending_in(&format!("{word} "), condition);
                    let is_last = index + 1 == arms.len() && otherwise.is_none();
                    layout.braced(block, is_last && index == 0);
                    if !is_last {
                        layout.before_else(&block.span);
                    }
                    word = layout.print.two_keywords(block.span.range().end);
                }
                if let Some((block, (_, before))) = otherwise.as_ref().zip(arms.last()) {
                    layout.word(layout.print.following(&before.span));
                    layout.braced(block, false);
                }
            }
        }
    }
}
