//! pest's pairs to declarations and statements.

use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pair;

use super::ast::{
    Block, Body, Braced, Check, Claim, Declaration, DeclarationKind, Definition, File, Function,
    Member, MemberKind, Param, Section, Sign, Statement, StatementKind, Text, Value,
};
use super::errors::{explain, meant_to_declare};
use super::expression::arithmetic;
use super::grammar::{Grammar, Rule};
use super::reader::{Parts, Read, Reader};
use super::scan::scan;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{Source, Span};
use crate::vocabulary::{Kind, Spelt};

/// Parses every declaration that it can, and reports the rest.
pub(crate) fn parse(source: &Arc<Source>) -> (File, Vec<Diagnostic>) {
    let mut file =
        File { declarations: vec![], comments: vec![], broken: vec![], unparsed: vec![] };
    let scanned = match scan(&source.whole()) {
        Ok(scanned) => scanned,
        Err(error) => return (file, vec![error]),
    };
    let folded = &scanned.folded;
    let mut errors = Vec::new();
    let mut offset = 0;
    while errors.len() < limits::DIAGNOSTICS {
        let rest = folded.text[offset..].trim_start_matches([' ', '\t', '\n', ';']);
        if rest.is_empty() {
            break;
        }
        offset = folded.text.len() - rest.len();
        let next = scanned.restarts.partition_point(|&start| start <= offset);
        let end = scanned.restarts.get(next).copied().unwrap_or(folded.text.len());
        let text = &folded.text[offset..end];
        let mut reader = Reader { folded, offset, depth: 0 };
        let parsed = match Grammar::parse(Rule::declaration, text) {
            Ok(pairs) => Parts::new(pairs)
                .next()
                .and_then(|pair| reader.declaration(pair, &scanned.comments)),
            Err(error) => Err(explain(&error, folded, offset..end)),
        };
        match parsed {
            Ok((declaration, length)) => {
                file.declarations.push(declaration);
                offset += length;
            }
            Err(error) => {
                errors.push(error);
                file.unparsed.push(folded.span_of(text.trim_end()));
                file.broken.extend(meant_to_declare(text));
                offset = end;
            }
        }
    }
    file.comments = scanned.comments;
    (file, errors)
}

/// Parses a value given on its own, as on the command line.
pub(crate) fn parse_value(span: &Span) -> Read<Value> {
    let folded = scan(span)?.folded;
    let pairs = Grammar::parse(Rule::lone_value, &folded.text)
        .map_err(|error| explain(&error, &folded, 0..folded.text.len()))?;
    Reader { folded: &folded, offset: 0, depth: 0 }.value(Parts::new(pairs).next()?)
}

impl Reader<'_> {
    /// The declaration, and how much of the folded text it takes up.
    fn declaration(
        &mut self,
        pair: Pair<'_, Rule>,
        comments: &[Span],
    ) -> Read<(Declaration, usize)> {
        let span = self.span(&pair);
        let length = pair.as_span().end();
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::import => DeclarationKind::Use(self.text(&parts.next()?)),
            Rule::removal => match parts.take(Rule::property_word) {
                Some(_) => DeclarationKind::RemoveProperty(self.text(&parts.next()?)),
                None => DeclarationKind::Remove(self.name(&parts.next()?)),
            },
            Rule::param => DeclarationKind::Param(self.param(parts)?),
            Rule::function => {
                let name = self.name(&parts.next()?);
                parts.take(Rule::open_paren);
                let arguments = std::iter::from_fn(|| parts.take(Rule::name))
                    .map(|pair| self.name(&pair))
                    .collect();
                DeclarationKind::Function(Function {
                    name,
                    arguments,
                    body: self.expr(parts.next()?)?,
                })
            }
            Rule::amendment => {
                let name = self.name(&parts.next()?);
                match parts.take(Rule::body) {
                    Some(body) => DeclarationKind::Amend(name, self.body(body)?),
                    None => DeclarationKind::AmendParam(Param {
                        name,
                        value: self.expr(parts.next()?)?,
                    }),
                }
            }
            Rule::check => DeclarationKind::Check(Check {
                is_property: parts.next()?.as_rule() == Rule::property_word,
                title: self.text(&parts.next()?),
                alias: parts
                    .take(Rule::open_paren)
                    .and_then(|_| parts.take(Rule::string))
                    .map(|pair| self.text(&pair)),
                body: self.body(parts.next()?)?,
            }),
            _ => DeclarationKind::Define(self.definition(parts)?),
        };
        Ok((Declaration { kind, docs: docs_above(&span, comments), span }, length))
    }

    fn definition(&mut self, mut parts: Parts<'_>) -> Read<Definition> {
        let word = parts.next()?;
        Ok(Definition {
            kind: Kind::named(word.as_str()).unwrap_or(Kind::Game),
            name: self.name(&parts.take(Rule::name).unwrap_or(word)),
            alias: parts
                .take(Rule::open_paren)
                .and_then(|_| parts.take(Rule::name))
                .map(|pair| self.name(&pair)),
            body: parts.take(Rule::body).map(|body| self.body(body)).transpose()?,
        })
    }

    fn param(&mut self, mut parts: Parts<'_>) -> Read<Param> {
        Ok(Param { name: self.name(&parts.next()?), value: self.expr(parts.next()?)? })
    }

    fn body(&mut self, pair: Pair<'_, Rule>) -> Read<Body> {
        Ok(Braced {
            span: self.span(&pair),
            items: Parts::of(pair).rest(|pair| self.member(pair))?,
        })
    }

    fn member(&mut self, pair: Pair<'_, Rule>) -> Read<Member> {
        let span = self.span(&pair);
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::param => MemberKind::Param(self.param(parts)?),
            Rule::field => MemberKind::Field(self.name(&parts.next()?), self.value(parts.next()?)?),
            Rule::claim => MemberKind::Claim(Claim {
                word: self.name(&parts.next()?),
                turn: parts.take(Rule::number).map(|pair| self.operand(pair)).transpose()?,
                condition: self.expr(parts.next()?)?,
            }),
            _ => {
                let name = self.name(&parts.next()?);
                let head = span.part(0..0).to(&name.span);
                let subject = parts.take(Rule::name).map(|pair| self.name(&pair));
                let block = self.block(parts.next()?)?;
                MemberKind::Section(Section {
                    is_hook: rule == Rule::hook,
                    head,
                    name,
                    subject,
                    block,
                })
            }
        };
        Ok(Member { kind, span })
    }

    fn value(&mut self, pair: Pair<'_, Rule>) -> Read<Value> {
        let span = self.span(&pair);
        Ok(match pair.as_rule() {
            Rule::string => Value::Text(Text { span }),
            Rule::list => Value::List(Parts::of(pair).rest(|pair| self.expr(pair))?, span),
            _ => Value::Expr(self.expr(pair)?),
        })
    }

    fn block(&mut self, pair: Pair<'_, Rule>) -> Read<Block> {
        Ok(Braced {
            span: self.span(&pair),
            items: Parts::of(pair).rest(|pair| self.statement(pair))?,
        })
    }

    fn statement(&mut self, pair: Pair<'_, Rule>) -> Read<Statement> {
        let span = self.span(&pair);
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair);
        let kind = match rule {
            Rule::binding => {
                StatementKind::Let(self.name(&parts.next()?), self.expr(parts.next()?)?)
            }
            Rule::deal => StatementKind::Deal(
                self.expr(parts.next()?)?,
                parts.take(Rule::name).map(|pair| self.name(&pair)),
            ),
            Rule::perform => StatementKind::Perform(self.path(&mut parts)?),
            Rule::ignore => StatementKind::Ignore(self.name(&parts.next()?)),
            Rule::branch => self.nested(&span, |reader| {
                let mut arms = Vec::new();
                while let Some(condition) = parts.take(Rule::expr) {
                    arms.push((reader.expr(condition)?, reader.block(parts.next()?)?));
                }
                let otherwise =
                    parts.take(Rule::block).map(|pair| reader.block(pair)).transpose()?;
                Ok(StatementKind::If(arms, otherwise))
            })?,
            _ => {
                let path = self.path(&mut parts)?;
                match parts.take(Rule::assign) {
                    Some(sign) => {
                        let sign = match sign.as_str().trim_end_matches('=') {
                            ":" => Sign::AtOnce,
                            mark => arithmetic(mark).map_or(Sign::Plain, Sign::With),
                        };
                        StatementKind::Assign(path, sign, self.expr(parts.next()?)?)
                    }
                    None => StatementKind::Command(path),
                }
            }
        };
        Ok(Statement { kind, span })
    }
}

/// The `##` lines among the comments that stand directly above a declaration.
fn docs_above(declaration: &Span, comments: &[Span]) -> Vec<Span> {
    let text = &declaration.source.text;
    let mut below = declaration.range().start;
    let above = &comments[..comments.partition_point(|comment| comment.range().start < below)];
    let mut docs = Vec::new();
    for comment in above.iter().rev() {
        let line = comment.source.line_at(comment.range().start).1;
        let is_blank = |range| text.get(range).is_some_and(|gap: &str| gap.trim_end().is_empty());
        if !is_blank(comment.range().end..below) || !is_blank(line.start..comment.range().start) {
            break;
        }
        below = comment.range().start;
        let words = comment.text().trim_start_matches(['#', '＃']);
        let marks = comment.text().len() - words.len();
        if comment.text()[..marks].chars().count() == 2 {
            docs.push(comment.part(marks..comment.text().len()).trimmed());
        }
    }
    docs.reverse();
    docs
}
