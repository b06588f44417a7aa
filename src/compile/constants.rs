//! Fills the namespace: indexes declarations, evaluates params and checks fns, each after those
//! that it depends on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::catalog::{Catalog, Content, Declared};
use super::context::Context;
use super::members::{Assigned, Members};
use super::schema::taken;
use super::symbols::{Constant, Namespace, Symbol, Symbols};
use crate::diagnostic::{Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::limits;
use crate::source::excerpt;
use crate::syntax::ast::{Expr, ExprKind, Function, Name};
use crate::vocabulary::{Builtin, Gauge, Kind, Places, Query, Spelt, is_reserved};

/// A param or a fn.
struct Dependent<'a> {
    name: &'a Name,
    alias: Option<&'a Name>,
    body: &'a Expr,
    function: Option<&'a Function>,
}

pub(super) fn resolve(catalog: &Catalog<'_>, problems: &mut Vec<Diagnostic>) -> Symbols {
    let mut symbols = Symbols { removed: catalog.removed.clone(), ..Symbols::default() };
    catalog.broken.values().for_each(|name| symbols.global.insert(name, None, Symbol::Broken));
    let mut counts = [0; Kind::ALL.len()];
    let mut definitions = Vec::new();
    for &Declared { name, alias, ref content, .. } in catalog.entries() {
        problems.extend([name].into_iter().chain(alias).filter_map(|name| reserved(name, content)));
        let mut symbol = Symbol::Broken;
        match content {
            Content::Defined(Members { kind, .. }) => {
                let mut count = |kind: Kind| {
                    problems.extend(too_many(kind, counts[kind as usize], name));
                    counts[kind as usize] += 1;
                    counts[kind as usize] - 1
                };
                symbol = match kind {
                    Kind::Passive => Symbol::Passive(count(Kind::Technique), count(Kind::Status)),
                    _ => Symbol::Declared(*kind, count(*kind)),
                };
            }
            Content::Param(param) => {
                definitions.push(Dependent { name, alias, body: param.value, function: None })
            }
            Content::Function(function) => definitions.push(Dependent {
                name,
                alias,
                body: &function.body,
                function: Some(function),
            }),
        }
        symbols.global.insert(name, alias, symbol);
    }
    for definition in in_dependency_order(&definitions, problems) {
        let symbol = define(definition, &mut Context::new(&symbols, problems));
        symbols.global.insert(definition.name, definition.alias, symbol);
    }
    for entry in catalog.entries() {
        if let Content::Defined(members) = &entry.content {
            let table = own_params(members, &symbols, problems);
            symbols.local.insert(entry.name.key.clone(), table);
            symbols.flawed.extend(members.is_flawed.then(|| entry.name.key.clone()));
        }
    }
    symbols
}

pub(super) fn own_params(
    members: &Members<'_>,
    symbols: &Symbols,
    problems: &mut Vec<Diagnostic>,
) -> Namespace {
    // An alias yields to a name, so that giving the built-in params one changed no file's meaning.
    let is_free = |alias: &&Name| {
        !members.params.contains_key(alias.key.as_str())
            && !symbols.global.get(&alias.key).is_some_and(Symbol::is_a_value)
    };
    let params = members.params.values().map(|&Assigned { declared, value, .. }| {
        let alias = declared.alias.as_ref().filter(is_free);
        Dependent { name: &declared.name, alias, body: value, function: None }
    });
    let definitions: Vec<_> = params.collect();
    let mut table = Namespace::default();
    definitions.iter().for_each(|param| table.insert(param.name, param.alias, Symbol::Broken));
    for definition @ &Dependent { name, alias, .. } in in_dependency_order(&definitions, problems) {
        let spellings = [name].into_iter().chain(alias);
        problems.extend(spellings.filter(|name| is_word_of(members.kind, &name.key)).map(taken));
        let mut context = Context::new(symbols, problems);
        context.params = Some(&table);
        let assigned = members.params[name.key.as_str()].name;
        if members.kind.field(&assigned.key).is_some() && !std::ptr::eq(assigned, name) {
            context.hidden_word = Some([assigned.span.clone(), name.span.clone()]);
        }
        let symbol = define(definition, &mut context);
        table.insert(name, alias, symbol);
    }
    table
}

fn define(definition: &Dependent<'_>, context: &mut Context<'_>) -> Symbol {
    let symbol = match definition.function {
        Some(function) => context.function(function).map(Arc::new).map(Symbol::Function),
        None => {
            context.constant(definition.body).map(Constant::new).map(Arc::new).map(Symbol::Param)
        }
    };
    symbol.unwrap_or(Symbol::Broken)
}

/// A depth-first walk on an explicit stack, since a chain of params can be as long as the file.
fn in_dependency_order<'d, 'a>(
    definitions: &'d [Dependent<'a>],
    problems: &mut Vec<Diagnostic>,
) -> Vec<&'d Dependent<'a>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        NotYet,
        Open,
        Done,
    }
    let index: HashMap<&str, usize> = definitions
        .iter()
        .enumerate()
        .flat_map(|(at, Dependent { name, alias, .. })| {
            alias.iter().chain([name]).map(move |name| (name.key.as_str(), at))
        })
        .collect();
    let mut visits = vec![Visit::NotYet; definitions.len()];
    let mut order = Vec::new();
    let mut stack = Vec::new();
    for root in 0..definitions.len() {
        if visits[root] == Visit::NotYet {
            visits[root] = Visit::Open;
            stack.push((root, mentions(&definitions[root])));
        }
        while let Some((current, pending)) = stack.last_mut() {
            let Some(name) = pending.pop() else {
                visits[*current] = Visit::Done;
                order.push(&definitions[*current]);
                stack.pop();
                continue;
            };
            match index.get(name.key.as_str()).map(|&next| (next, visits[next])) {
                Some((next, Visit::NotYet)) => {
                    visits[next] = Visit::Open;
                    stack.push((next, mentions(&definitions[next])));
                }
                Some((_, Visit::Open)) => {
                    let shown = excerpt(&name.text());
                    problems.push(
                        problem!(
                            Recursion,
                            &name.span,
                            "`{shown}` is defined in terms of itself",
                            "「{shown}」の定義に自分自身が使われています"
                        )
                        .help(phrase!(
                            "params and fns cannot be recursive: write the value out",
                            "param や fn は再帰できません。値を直接書いてください"
                        )),
                    );
                }
                _ => {}
            }
        }
    }
    order
}

fn mentions<'a>(definition: &Dependent<'a>) -> Vec<&'a Name> {
    let arguments = definition.function.iter().flat_map(|function| &function.arguments);
    let arguments: HashSet<&str> = arguments.map(|name| name.key.as_str()).collect();
    let mut names = Vec::new();
    definition.body.walk(&mut |expr| match &expr.kind {
        ExprKind::Call(path, _) if path.owner.is_none() && !is_builtin(&path.name.key) => {
            names.push(&path.name)
        }
        _ => names.extend(expr.as_name().filter(|name| !arguments.contains(name.key.as_str()))),
    });
    names
}

fn is_builtin(key: &str) -> bool {
    Builtin::entries().any(|word| word.spelling == key)
}

/// Whether the bare word means something inside a declaration of this kind.
fn is_word_of(kind: Kind, key: &str) -> bool {
    match kind {
        Kind::Technique => is_reserved(key, Places::TECHNIQUE),
        Kind::Status | Kind::Passive => is_reserved(key, Places::HOOKS),
        _ => kind
            .fields()
            .flat_map(|(_, takes)| takes.place().inputs())
            .any(|input| input.word() == key),
    }
}

/// A name is refused only where the language could not tell it from one of its own words.
fn reserved(name: &Name, content: &Content<'_>) -> Option<Diagnostic> {
    let key = name.key.as_str();
    let is_field = Gauge::entries().any(|word| word.spelling == key) || key == Query::Won.word();
    let clashes = match content {
        Content::Defined(members) if members.kind.is_singleton() => return None,
        Content::Defined(Members { kind: Kind::Stat, .. }) => {
            is_field || is_reserved(key, Places::RULES)
        }
        Content::Defined(Members { kind: Kind::Status | Kind::Passive | Kind::Tag, .. }) => {
            is_field
        }
        Content::Defined(_) => false,
        Content::Param(_) => is_reserved(key, Places::RULES),
        Content::Function(_) => is_builtin(key),
    };
    (clashes || key == "game").then(|| taken(name))
}

fn too_many(kind: Kind, index: usize, name: &Name) -> Option<Diagnostic> {
    let limit = match kind {
        Kind::Stat => limits::STATS,
        Kind::Status | Kind::Grade => limits::STATUSES,
        Kind::Technique => limits::TECHNIQUES,
        Kind::Tag => limits::TAGS,
        _ => return None,
    };
    let word = kind.word();
    let Phrase { ja, .. } = super::schema::noun(kind);
    (index == limit).then(|| {
        problem!(
            Limit,
            &name.span,
            "the rules may have at most {limit} `{word}` declarations",
            "{ja}は{limit}個までしか宣言できません"
        )
    })
}
