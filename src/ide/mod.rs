//! What an editor needs to know about text as it is being typed. The language server and the
//! browser page both ask here.

mod completion;
mod diagnostics;
mod highlight;
mod hover;
mod outline;
mod overlay;
mod position;
mod rename;
mod respell;
mod snippets;
mod workspace;

pub(crate) use completion::{Completion, CompletionKind};
pub(crate) use diagnostics::{Finding, Findings};
pub(crate) use highlight::Highlight;
pub(crate) use outline::Heading;
pub(crate) use position::{Location, Position, Range, edited};
pub(crate) use workspace::Workspace;
