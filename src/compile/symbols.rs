//! The one namespace: what each name in force stands for.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::ir::Function;
use crate::lang::{Phrase, phrase};
use crate::number::Number;
use crate::source::Span;
use crate::vocabulary::Kind;

pub(crate) enum Symbol {
    /// A declaration, by its index among those of its kind.
    Declared(Kind, usize),
    Param(Constant),
    Function(Arc<Function>),
    /// Its declaration has an error, which is already reported.
    Broken,
}

impl Symbol {
    pub(crate) fn noun(&self) -> Phrase {
        match self {
            Symbol::Declared(kind, _) => super::schema::noun(*kind),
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

pub(crate) type Namespace = HashMap<String, Symbol>;

#[derive(Default)]
pub(crate) struct Symbols {
    pub(crate) global: Namespace,
    /// Each declaration's own params, by the key of its name.
    pub(crate) local: HashMap<String, Namespace>,
    pub(crate) removed: HashMap<String, Span>,
    /// The declarations with a refused member, in which a name may be missing for that reason.
    pub(crate) flawed: HashSet<String>,
}

impl Symbols {
    /// The names of one kind, in a fixed order.
    pub(crate) fn names_of(&self, wanted: Kind) -> Vec<&str> {
        let of_kind = self.global.iter().filter_map(|(name, symbol)| match symbol {
            Symbol::Declared(kind, index) if *kind == wanted => {
                Some((*index, name.is_ascii(), name.as_str()))
            }
            _ => None,
        });
        let mut names: Vec<_> = of_kind.collect();
        names.sort_unstable();
        names.into_iter().map(|(.., name)| name).collect()
    }
}
