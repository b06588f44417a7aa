//! pest's pairs to declarations and statements.

use std::sync::Arc;

use pest::Parser;
use pest::iterators::Pair;

use super::ast::{
    Block, Body, Braced, Check, Claim, Declaration, DeclarationKind, Definition, File, Function,
    Member, MemberKind, Name, Param, Section, Sign, Statement, StatementKind, Text, Value,
};
use super::errors::explain;
use super::expression::arithmetic;
use super::grammar::{Grammar, Rule};
use super::reader::{Parts, Read, Reader};
use super::scan::{Scanned, scan};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::{Source, Span};
use crate::vocabulary::{Kind, Spelt};

/// Gives all that can be made out, and a syntax error for each declaration that has any.
pub(crate) fn parse(source: &Arc<Source>) -> (File, Vec<Diagnostic>) {
    let Scanned { folded, comments, restarts } = match scan(&source.whole()) {
        Ok(scanned) => scanned,
        Err(error) => return (File::default(), vec![error]),
    };
    let mut reader = Reader::new(&folded);
    reader.file.comments = comments;
    let mut errors = Vec::new();
    let mut offset = 0;
    while errors.len() < limits::DIAGNOSTICS {
        let rest = folded.text[offset..].trim_start_matches([' ', '\t', '\n', ';']);
        if rest.is_empty() {
            break;
        }
        offset = folded.text.len() - rest.len();
        let next = restarts.partition_point(|&start| start <= offset);
        let end = restarts.get(next).copied().unwrap_or(folded.text.len());
        let text = &folded.text[offset..end];
        let parsed = Grammar::parse(Rule::declaration, text).or_else(|error| {
            Grammar::parse(Rule::as_released, text).or_else(|_| {
                reader.error = Some(explain(&error, &folded, offset..end));
                Grammar::parse(Rule::recovered, text)
            })
        });
        let mut length = 0;
        for pair in parsed.into_iter().flatten() {
            length = pair.as_span().end();
            reader.add_declaration(pair);
        }
        if let Some(error) = reader.error.take() {
            errors.push(error);
            length =
                if length == 0 || text[length..].trim().is_empty() { text.len() } else { length };
            reader.file.broken.push(folded.span_of(text[..length].trim_end()));
        }
        offset += length;
    }
    (reader.file, errors)
}

/// Parses a value given on its own, as on the command line.
pub(crate) fn parse_value(span: &Span) -> Read<Value> {
    let folded = scan(span)?.folded;
    let pairs = Grammar::parse(Rule::lone_value, &folded.text)
        .map_err(|error| explain(&error, &folded, 0..folded.text.len()))?;
    let mut reader = Reader::new(&folded);
    let value = reader.value(Parts::new(pairs).next()?)?;
    reader.error.map_or(Ok(value), Err)
}

impl Reader<'_> {
    fn add_declaration(&mut self, pair: Pair<'_, Rule>) {
        let span = self.span(&pair);
        self.note_keywords(pair.clone());
        let kind = self.declaration(pair.clone()).unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            self.unknown(pair)
        });
        let docs = docs_above(&span, &self.file.comments);
        self.file.declarations.push(Declaration { kind, docs, span });
    }

    fn unknown(&self, pair: Pair<'_, Rule>) -> DeclarationKind {
        let names = pair.into_inner().filter(|part| part.as_rule() == Rule::name);
        DeclarationKind::Unknown(names.take(3).map(|name| self.name(&name)).collect())
    }

    fn declaration(&mut self, pair: Pair<'_, Rule>) -> Read<DeclarationKind> {
        let rule = pair.as_rule();
        let mut parts = Parts::of(pair.clone());
        Ok(match rule {
            Rule::unknown => self.unknown(pair),
            Rule::import => DeclarationKind::Use(self.text(&parts.next()?)),
            Rule::removal => {
                match parts.take(Rule::property_word).or(parts.take(Rule::record_word)) {
                    Some(_) => DeclarationKind::RemoveProperty(self.text(&parts.next()?)),
                    None => DeclarationKind::Remove(self.name(&parts.next()?)),
                }
            }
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
                    body: self.expr(parts.next()?),
                })
            }
            Rule::amendment => {
                let name = self.name(&parts.next()?);
                match parts.take(Rule::expr) {
                    Some(value) => DeclarationKind::AmendParam(Param {
                        name,
                        alias: None,
                        value: self.expr(value),
                    }),
                    None => DeclarationKind::Amend(name, self.body(parts.next()?)?),
                }
            }
            Rule::check => DeclarationKind::Check(Check {
                is_property: parts.take(Rule::test_word).is_none(),
                is_record: parts
                    .take(Rule::record_word)
                    .or(parts.take(Rule::property_word))
                    .is_some_and(|word| word.as_rule() == Rule::record_word),
                title: self.text(&parts.next()?),
                alias: parts
                    .take(Rule::open_paren)
                    .and_then(|_| parts.take(Rule::string))
                    .map(|pair| self.text(&pair)),
                body: self.body(parts.next()?)?,
            }),
            _ => DeclarationKind::Define(self.definition(parts)?),
        })
    }

    fn definition(&mut self, mut parts: Parts<'_>) -> Read<Definition> {
        let word = parts.next()?;
        let kind = Kind::named(word.as_str()).unwrap_or(Kind::Game);
        let keyword = || Name { key: kind.word().to_owned(), span: self.span(&word) };
        Ok(Definition {
            kind,
            name: parts.take(Rule::name).map_or_else(keyword, |name| self.name(&name)),
            alias: self.alias(&mut parts),
            body: parts.take(Rule::body).map(|body| self.body(body)).transpose()?,
        })
    }

    fn param(&mut self, mut parts: Parts<'_>) -> Read<Param> {
        Ok(Param {
            name: self.name(&parts.next()?),
            alias: self.alias(&mut parts),
            value: self.expr(parts.next()?),
        })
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
            Rule::claim => {
                let word = self.name(&parts.next()?);
                let leading = parts.take(Rule::number);
                let condition = self.expr(parts.next()?);
                let turn = leading.or(parts.take(Rule::number)).map(|pair| self.operand(pair));
                MemberKind::Claim(Claim { word, turn: turn.transpose()?, condition })
            }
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
            Rule::list => Value::List(Parts::of(pair).rest(|pair| Ok(self.expr(pair)))?, span),
            _ => Value::Expr(self.expr(pair)),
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
                StatementKind::Let(self.name(&parts.next()?), self.expr(parts.next()?))
            }
            Rule::deal => StatementKind::Deal(
                self.expr(parts.next()?),
                parts.take(Rule::name).map(|pair| self.name(&pair)),
            ),
            Rule::repetition => self.nested(&span, |reader| {
                Ok(StatementKind::Repeat(reader.expr(parts.next()?), reader.block(parts.next()?)?))
            })?,
            Rule::perform => StatementKind::Perform(self.path(&mut parts)?),
            Rule::ignore => StatementKind::Ignore(self.name(&parts.next()?)),
            Rule::branch => self.nested(&span, |reader| {
                let mut arms = Vec::new();
                while let Some(condition) = parts.take(Rule::expr) {
                    arms.push((reader.expr(condition), reader.block(parts.next()?)?));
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
                        StatementKind::Assign(path, sign, self.expr(parts.next()?))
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
