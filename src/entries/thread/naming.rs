//! Decides whose each label is: the build above it, or the build below.
//!
//! Two things can tell: the layout, since a label stands nearer to its own build, and the count,
//! since a build takes one name. Where they disagree, or neither speaks, the reader asks.

use super::post::{Body, Gap, Label, Section, given_twice};
use crate::diagnostic::{Diagnostic, problem};
use crate::entries::draft::Draft;
use crate::entries::ledger::{Ledger, Why};
use crate::entries::marker::Key;
use crate::ir::DuelRules;
use crate::lang::phrase;

pub(super) struct Found<'r> {
    pub(super) drafts: Vec<Draft>,
    /// Keys that add up to too little to be a character.
    pub(super) fragments: Vec<Draft>,
    pub(super) ledger: Ledger<'r>,
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Above,
    Below,
    Unclear,
}

/// What is known of one label that stands between two builds.
struct Evidence {
    gap_above: Gap,
    /// `None` if no build below could take it.
    gap_below: Option<Gap>,
    /// What parts the fields of the build below, and so says nothing of where that build begins.
    spacing_below: Gap,
    /// Whether every build below it has such a label after it too.
    has_one_to_spare: bool,
}

impl<'r> Found<'r> {
    pub(super) fn add_post(&mut self, sections: Vec<Section>, rules: &DuelRules) {
        let spare_names = spares(&sections, Key::Name);
        let spare_players = spares(&sections, Key::Player);
        let mut above: Option<Body> = None;
        for (index, Section { labels, mut body }) in sections.into_iter().enumerate() {
            let has_one_to_spare = |key| match key {
                Key::Name => spare_names[index],
                _ => spare_players[index],
            };
            let evidence = weigh(&labels, body.as_ref(), has_one_to_spare);
            let mut below = Vec::<Label>::new();
            for (label, evidence) in labels.into_iter().zip(evidence) {
                let candidate =
                    above.as_mut().filter(|above| below.is_empty() && can_be_named(above));
                let owner = candidate
                    .as_ref()
                    .map_or(Owner::Below, |above| owner(&label, above, &evidence));
                match (owner, candidate, &mut body) {
                    (Owner::Above, Some(above), _) => {
                        self.warn_if_far(&label, evidence.gap_above);
                        above.labels.push(label);
                    }
                    (Owner::Unclear, _, Some(body)) if label.key == Key::Name => {
                        body.draft.problems.push(unclear_name(&label));
                        below.push(label);
                    }
                    (Owner::Unclear, ..) => {
                        let message = phrase!(
                            "this could belong to the build above it or to the one below, so neither has it",
                            "上下どちらのキャラクターのものか分からないため、どちらにも付けていません"
                        );
                        self.ledger.pass_over_saying(label.span, Why::Fragment, message);
                    }
                    _ => match evidence.gap_below {
                        Some(gap) => {
                            self.warn_if_far(&label, gap);
                            below.push(label);
                        }
                        None => self.add_stray(label, rules),
                    },
                }
            }
            if let Some(above) = above.take() {
                self.add(above);
            }
            above = body.map(|mut body| {
                body.labels.splice(0..0, below);
                body
            });
        }
        if let Some(last) = above {
            self.add(last);
        }
    }

    fn warn_if_far(&mut self, label: &Label, gap: Gap) {
        if label.key == Key::Name && gap == Gap::BlankLineAndRemark {
            let message = phrase!(
                "other talk stands between this name and the build that it was given to",
                "この名前と、名前を付けたビルドの間に、別の書き込みがあります"
            );
            self.ledger.unread(&label.span, message);
        }
    }

    fn add_stray(&mut self, label: Label, rules: &DuelRules) {
        match label.key {
            Key::Player => self.ledger.pass_over(label.span, Why::Chatter),
            _ => {
                let name = label.values.into_iter().next().filter(|_| label.key == Key::Name);
                self.fragments.push(Draft { name, ..Draft::new(&label.span, rules) });
            }
        }
    }

    fn add(&mut self, mut body: Body) {
        let has_list = body.has(Key::Techniques);
        let draft = &mut body.draft;
        for (index, label) in body.labels.iter().enumerate() {
            draft.span = draft.span.around(&label.span);
            let value = label.values.first().cloned();
            match label.key {
                Key::Notes => draft.notes.extend(label.values.iter().cloned()),
                Key::Player => draft.player = value,
                _ => {
                    let first = body.labels[..index].iter().rfind(|other| other.key == Key::Name);
                    draft
                        .problems
                        .extend(first.map(|first| given_twice(&label.marker, &first.marker)));
                    draft.name = value;
                }
            }
        }
        if is_blank_form(draft) {
            return self.ledger.pass_over_unless(body.draft.span, Why::BlankForm, |_| false);
        }
        let stats = draft.stats.iter().flatten().count();
        let signs = [draft.name.is_some(), stats > 0, stats > 1, has_list];
        let is_entry = signs.into_iter().filter(|&sign| sign).count() > 1 || draft.has_all_stats();
        match (is_entry || body.is_one_line, body.repeat.take(), self.drafts.last_mut()) {
            (true, ..) => self.add_entry(body, has_list),
            (false, Some(error), Some(previous)) => {
                previous.span = previous.span.around(&body.draft.span);
                previous.problems.push(error);
            }
            (false, ..) => self.fragments.push(body.draft),
        }
    }

    fn add_entry(&mut self, body: Body, has_list: bool) {
        let mut draft = body.draft;
        draft.name = draft.name.or(body.title);
        if !body.is_one_line && !has_list && draft.has_all_stats() {
            let message = phrase!(
                "this sheet has no `術：`, so the character has no techniques; write `術：なし` if that is meant",
                "このシートには「術：」がないので、術なしとして読みました。意図どおりなら「術：なし」と書いてください"
            );
            self.ledger.unread(&draft.span, message);
        }
        if !body.is_one_line && draft.name.is_none() {
            let message = phrase!(
                "this sheet has no `名前：`, so it goes by its build",
                "このシートには「名前：」がないので、ビルドを名前の代わりにします"
            );
            self.ledger.unread(&draft.span, message);
        }
        self.drafts.push(draft);
    }
}

/// For each section, whether its label of this kind would be left over if it went below.
fn spares(sections: &[Section], key: Key) -> Vec<bool> {
    let mut spares = vec![false; sections.len() + 1];
    for (index, Section { labels, body }) in sections.iter().enumerate().rev() {
        let count = labels.iter().filter(|label| label.key == key).count();
        let is_unneeded = body.as_ref().is_none_or(|body| body.has(key)) || spares[index + 1];
        spares[index] = count > 1 || count == 1 && is_unneeded;
    }
    spares
}

fn weigh(
    labels: &[Label],
    below: Option<&Body>,
    has_one_to_spare: impl Fn(Key) -> bool,
) -> Vec<Evidence> {
    let is_spaced = below.is_some_and(|body| body.list_style.is_spaced);
    let spacing_below = if is_spaced { Gap::BlankLine } else { Gap::SameLine };
    let mut widest = Gap::SameLine;
    let mut evidence: Vec<Evidence> = Vec::with_capacity(labels.len());
    for label in labels {
        widest = widest.max(label.gap_before);
        let has_one_to_spare = has_one_to_spare(label.key);
        evidence.push(Evidence {
            gap_above: widest,
            gap_below: None,
            spacing_below,
            has_one_to_spare,
        });
    }
    let Some(below) = below else { return evidence };
    let mut widest = below.gap_before;
    let mut taken: Vec<Key> =
        [Key::Name, Key::Player].into_iter().filter(|&key| below.has(key)).collect();
    for (label, evidence) in labels.iter().zip(&mut evidence).rev() {
        evidence.gap_below = (!taken.contains(&label.key)).then_some(widest);
        if evidence.gap_below.is_some() && label.key != Key::Notes {
            taken.push(label.key);
        }
        widest = widest.max(label.gap_before);
    }
    evidence
}

fn can_be_named(body: &Body) -> bool {
    body.repeat.is_none() || body.draft.has_all_stats()
}

fn owner(label: &Label, above: &Body, evidence: &Evidence) -> Owner {
    let is_name = label.key == Key::Name;
    let is_nearer_below = evidence.gap_below.is_some_and(|gap| gap < evidence.gap_above);
    let is_nearer_above =
        evidence.gap_below.is_none_or(|gap| gap > evidence.gap_above.max(evidence.spacing_below));
    let is_needed_below = evidence.gap_below.is_some() && !evidence.has_one_to_spare;
    match () {
        _ if label.key == Key::Notes && above.has(Key::Notes) && is_nearer_below => Owner::Below,
        _ if label.key == Key::Notes => Owner::Above,
        // A one-line build has a place of its own for its name.
        _ if above.has(label.key) || is_name && above.is_one_line => Owner::Below,
        _ if is_nearer_above && is_name && above.title.is_some() && is_needed_below => {
            Owner::Unclear
        }
        _ if is_nearer_above => Owner::Above,
        _ if is_nearer_below && evidence.has_one_to_spare => Owner::Unclear,
        _ if is_nearer_below => Owner::Below,
        _ if evidence.has_one_to_spare => Owner::Above,
        _ if is_name && above.title.is_some() => Owner::Below,
        _ => Owner::Unclear,
    }
}

fn unclear_name(label: &Label) -> Diagnostic {
    problem!(
        Ambiguous,
        &label.span,
        "this name could belong to the build above it or to the one below",
        "この名前が、上のビルドのものか、下のビルドのものか、はっきりしません"
    )
    .help(phrase!(
        "give every sheet its `名前：`, or leave a blank line between sheets and none inside them",
        "どのシートにも「名前：」を書くか、シートの間だけを一行空けてください"
    ))
}

/// The empty form that a game master posts for others to copy.
fn is_blank_form(draft: &Draft) -> bool {
    let mut values = draft.stats.iter().chain([&draft.name]).flatten();
    draft.has_all_stats()
        && draft.items.techniques.is_empty()
        && values.all(|value| value.text().is_empty())
}
