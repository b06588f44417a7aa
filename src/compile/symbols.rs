//! The one namespace: what each name in force stands for.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::ir::{Function, StatusId, TechniqueId};
use crate::lang::{Phrase, phrase};
use crate::number::Number;
use crate::source::{Span, key};
use crate::syntax::ast::Name;
use crate::vocabulary::Kind;

#[derive(Clone)]
pub(crate) enum Symbol {
    /// A declaration, by its index among those of its kind.
    Declared(Kind, usize),
    Passive(TechniqueId, StatusId),
    Param(Arc<Constant>),
    Function(Arc<Function>),
    /// Its declaration has an error, which is already reported.
    Broken,
}

impl Symbol {
    /// Its index among the declarations of a kind, if it counts as one.
    pub(super) fn index_as(&self, wanted: Kind) -> Option<usize> {
        match (self, wanted) {
            (&Symbol::Declared(kind, index), _) if kind == wanted => Some(index),
            (&Symbol::Passive(index, _), Kind::Technique)
            | (&Symbol::Passive(_, index), Kind::Status) => Some(index),
            _ => None,
        }
    }

    pub(super) fn is_any_of(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|&kind| self.index_as(kind).is_some())
    }

    /// Whether it can follow `WHO.`.
    pub(super) fn is_a_field(&self) -> bool {
        self.is_any_of(&[Kind::Stat, Kind::Status, Kind::Tag])
    }

    /// Whether its bare name may stand for a value.
    pub(super) fn is_a_value(&self) -> bool {
        matches!(
            self,
            Symbol::Param(_) | Symbol::Broken | Symbol::Declared(Kind::Stat | Kind::Grade, _)
        )
    }

    pub(crate) fn noun(&self) -> Phrase {
        match self {
            Symbol::Declared(kind, _) => super::schema::noun(*kind),
            Symbol::Passive(..) => super::schema::noun(Kind::Passive),
            Symbol::Param(_) | Symbol::Broken => phrase!("a param", "param"),
            Symbol::Function(_) => phrase!("a fn", "fn"),
        }
    }
}

/// A param's value, which remembers whether anything has read it.
pub(crate) struct Constant {
    pub(crate) value: Number,
    is_read: AtomicBool,
}

impl Constant {
    pub(crate) fn new(value: Number) -> Constant {
        Constant { value, is_read: AtomicBool::new(false) }
    }

    pub(crate) fn read(&self) -> Number {
        self.is_read.store(true, Ordering::Relaxed);
        self.value
    }

    pub(crate) fn is_read(&self) -> bool {
        self.is_read.load(Ordering::Relaxed)
    }
}

/// By the key of each name and alias, with the name where it is declared.
#[derive(Default)]
pub(crate) struct Namespace(HashMap<String, (Symbol, Span)>);

impl Namespace {
    pub(crate) fn get(&self, key: &str) -> Option<&Symbol> {
        self.0.get(key).map(|(symbol, _)| symbol)
    }

    pub(super) fn declaration_of(&self, key: &str) -> Option<&Span> {
        self.0.get(key).map(|(_, name)| name)
    }

    pub(super) fn insert(&mut self, name: &Name, alias: Option<&Name>, symbol: Symbol) {
        for spelling in alias.into_iter().chain([name]) {
            self.0.insert(spelling.key.clone(), (symbol.clone(), name.span.clone()));
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Symbol)> {
        self.0.iter().map(|(key, (symbol, _))| (key.as_str(), symbol))
    }

    /// The key of each name, without the aliases.
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.0.values().map(|(_, name)| key(name.text()))
    }
}

/// Where a name that is no longer in force was declared, and where it was removed.
#[derive(Clone)]
pub(crate) struct Removed {
    pub(super) name: Span,
    pub(super) removal: Span,
}

#[derive(Default)]
pub(crate) struct Symbols {
    pub(crate) global: Namespace,
    /// Each declaration's own params, by the key of its name.
    pub(crate) local: HashMap<String, Namespace>,
    pub(crate) removed: HashMap<String, Removed>,
    /// The declarations with a refused member, in which a name may be missing for that reason.
    pub(crate) flawed: HashSet<String>,
}

impl Symbols {
    /// The names of one kind, in a fixed order.
    pub(crate) fn names_of(&self, wanted: Kind) -> Vec<&str> {
        let of_kind = self
            .global
            .iter()
            .filter_map(|(name, symbol)| Some((symbol.index_as(wanted)?, name.is_ascii(), name)));
        let mut names: Vec<_> = of_kind.collect();
        names.sort_unstable();
        names.into_iter().map(|(.., name)| name).collect()
    }
}
