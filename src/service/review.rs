//! One character's strengths, losses and best changes.

use std::sync::Arc;

use super::appraise::technique_named;
use super::explained;
use crate::analysis::{self, Effort};
use crate::character::Character;
use crate::compile::Compiled;
use crate::diagnostic::{Error, problem};
use crate::report::review::ReviewReport;

/// Without `against`, the opponents are the metagame's. No edit drops a technique in `kept`.
pub(crate) fn review(
    compiled: &Arc<Compiled>,
    character: Character,
    against: Option<Vec<Character>>,
    kept: &[String],
    effort: Effort<'_>,
) -> Result<ReviewReport, Error> {
    let rules = compiled.duel()?;
    let held = |name: &String| match technique_named(name, rules)? {
        technique if character.build.list.contains(&technique) => Ok(technique),
        _ => Err(Error::from(problem!(
            Usage,
            "`{name}` cannot be kept, since this character does not have it",
            "このキャラクターは「{name}」を持っていないので、残す術に指定できません"
        ))),
    };
    let kept = kept.iter().map(held).collect::<Result<Vec<_>, _>>()?;
    if against.as_ref().is_some_and(Vec::is_empty) {
        return Err(problem!(NoCharacter, "there is no opponent", "対戦相手がいません").into());
    }
    let builds = against.as_ref().map(|all| Vec::from_iter(all.iter().map(|each| &each.build)));
    let review = analysis::review(compiled, &character.build, builds.as_deref(), &kept, effort)
        .map_err(|failure| explained(failure, compiled))?;
    let mix = review.equilibrium.metagame.mix.iter();
    Ok(ReviewReport {
        compiled: compiled.clone(),
        rules: rules.clone(),
        narrowing: effort.narrowing.clone(),
        character,
        is_against_metagame: against.is_none(),
        opponents: against.unwrap_or_else(|| {
            mix.map(|member| Character::unnamed(member.build.clone(), rules)).collect()
        }),
        review,
    })
}
