//! One technique's price.

use std::sync::Arc;

use super::duel::fight;
use super::explained;
use crate::analysis::{self, Effort, Targets};
use crate::character::{Build, Character};
use crate::compile::Compiled;
use crate::diagnostic::{Error, problem};
use crate::ir::{DuelRules, TechniqueId};
use crate::lang::Phrase;
use crate::report::appraisal::{AppraisalReport, edge_sentence};
use crate::report::battle::Detail;
use crate::source::excerpt;

pub(crate) fn technique_named(name: &str, rules: &DuelRules) -> Result<TechniqueId, Error> {
    rules.technique_named(name.trim()).ok_or_else(|| {
        let shown = excerpt(name);
        let known = Vec::from_iter(rules.techniques.iter().flat_map(|each| each.about.spellings()));
        problem!(
            UnknownName,
            "there is no technique or passive called `{shown}`",
            "「{shown}」という術やパッシブはありません"
        )
        .offer(name, &known)
        .into()
    })
}

pub(crate) fn appraise(
    compiled: &Arc<Compiled>,
    name: &str,
    targets: Targets,
    effort: Effort<'_>,
) -> Result<AppraisalReport, Error> {
    let rules = compiled.duel()?;
    let technique = technique_named(name, rules)?;
    let about = &rules.techniques[technique].about;
    let tell = |edge: &_| {
        effort
            .supervisor
            .tell(&Phrase::from_fn(|lang| edge_sentence(edge, about.label(lang), lang)))
    };
    let appraisal = analysis::appraise(compiled, technique, targets, effort, tell)
        .map_err(|failure| explained(failure, compiled))?;
    let named = |name: &str, build: &Build| Character {
        name: name.to_owned(),
        ..Character::unnamed(build.clone(), rules)
    };
    let pair = appraisal.edge.best.as_ref().zip(appraisal.edge.foil.as_ref());
    let battle = pair
        .map(|((best, _), foil)| {
            fight(compiled, [named("A", best), named("B", foil)], Detail::Phases)
        })
        .transpose()?;
    let narrowing = effort.narrowing.clone();
    Ok(AppraisalReport {
        compiled: compiled.clone(),
        rules: rules.clone(),
        narrowing,
        targets,
        appraisal,
        battle,
    })
}
