//! What describes a declaration: its names, its params and its `##` lines.

use std::sync::Arc;

use super::catalog::{Catalog, Content};
use super::context::Context;
use super::fields::Fields;
use super::members::Assigned;
use super::symbols::{Namespace, Symbol};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{About, Function, Param};
use crate::lang::phrase;
use crate::limits;
use crate::source::{Folded, Span, excerpt};
use crate::syntax::ast;

impl Context<'_> {
    /// Starts on a declaration: brings its params into scope and describes it.
    pub(super) fn enter(&mut self, Fields { entry, members }: Fields<'_>) -> About {
        self.params = self.symbols.local.get(&entry.name.key);
        self.is_flawed = self.symbols.flawed.contains(&entry.name.key);
        let params =
            members.params.values().filter_map(|assigned| param(assigned, self.params?)).collect();
        About {
            name: if members.kind.is_singleton() {
                entry.name.key.clone()
            } else {
                entry.name.text()
            },
            alias: entry.alias.map(ast::Name::text),
            params,
            description: entry.docs.iter().map(|line| self.fill_in(line)).collect(),
            span: entry.name.span.clone(),
        }
    }

    /// The top-level params and fns.
    pub(super) fn shared(&self, catalog: &Catalog<'_>) -> (Vec<Param>, Vec<Arc<Function>>) {
        let mut params = Vec::new();
        let mut functions = Vec::new();
        for entry in catalog.entries().filter(|entry| !matches!(entry.content, Content::Defined(_)))
        {
            if let Content::Param(assigned) = &entry.content {
                params.extend(param(assigned, &self.symbols.global));
            }
            if let Some(Symbol::Function(function)) = self.symbols.global.get(&entry.name.key) {
                functions.push(function.clone());
            }
        }
        (params, functions)
    }

    /// A `##` line, with each `{NAME}` replaced by that param's value.
    pub(super) fn fill_in(&mut self, line: &Span) -> String {
        let folded = Folded::new(line);
        let mut filled = String::new();
        let mut rest = folded.text.as_str();
        while let Some((before, after)) = rest.split_once('}') {
            let (plain, name) = before.rsplit_once('{').unwrap_or((before, ""));
            let named = (!name.is_empty()).then(|| ast::Name::new(folded.span_of(name.trim())));
            if let Some(Symbol::Param(constant)) = named.and_then(|name| self.own_or_global(&name))
            {
                filled += &format!("{}{}", folded.span_of(plain).text(), constant.value);
            } else {
                filled += folded.span_of(&rest[..=before.len()]).text();
                if !name.is_empty()
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_')
                    && self.problems.len() < limits::DIAGNOSTICS
                {
                    let shown = excerpt(name);
                    let message = phrase!(
                        "there is no param `{shown}` to show here",
                        "ここに表示する「{shown}」という param はありません"
                    );
                    let tables = self.params.into_iter().chain([&self.symbols.global]);
                    let known = tables.flat_map(|table| table.iter().map(|(key, _)| key));
                    let warning = Diagnostic::at(Code::NoEffect, &folded.span_of(name), message)
                        .suggest(name, known);
                    self.remark(warning);
                }
            }
            rest = after;
        }
        filled + folded.span_of(rest).text()
    }
}

fn param(Assigned { declared, value, .. }: &Assigned<'_>, table: &Namespace) -> Option<Param> {
    let (name, alias) = (&declared.name, declared.alias.as_ref().map(ast::Name::text));
    let is_derived = value.span.text().contains(char::is_alphabetic);
    match table.get(&name.key)? {
        Symbol::Param(constant) => {
            Some(Param { name: name.text(), alias, value: constant.value, is_derived })
        }
        _ => None,
    }
}
