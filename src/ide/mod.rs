//! What an editor needs to know about text as it is being typed. The language server and the
//! browser page both ask here.

mod completion;
mod diagnostics;
mod highlight;
mod hover;
mod index;
mod indexer;
mod overlay;
mod position;
mod reading;
mod rename;
mod slot;
mod snippets;
mod walker;
mod workspace;

pub(crate) use completion::{Completion, CompletionKind};
pub(crate) use diagnostics::{Finding, Findings};
pub(crate) use highlight::Highlight;
pub(crate) use index::{Heading, Role};
pub(crate) use position::{Location, Position, Range};
pub(crate) use workspace::Workspace;
