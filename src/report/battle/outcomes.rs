//! What each statement did, as the full log words it.

use std::cmp::Ordering;

use super::narrator::Narrator;
use super::story::Story;
use crate::interpret::{Cause, Effect, Outcome, Seat};
use crate::ir::{Change, Field};
use crate::lang::say;
use crate::number::Number;
use crate::report::formula::{Term, field_name, sign, target_name};
use crate::vocabulary::{Hook, Quantity, Signal, Spelt};

impl Narrator<'_> {
    /// `None` for what a later line will tell.
    pub(super) fn outcome(&mut self, effect: &Effect) -> Option<String> {
        let story = &*self.story.clone();
        let lang = story.lang;
        let hit = &mut self.hits[usize::from(effect.is_in_hook_hit)];
        Some(match &effect.outcome {
            Outcome::Struck { working, target, .. } => {
                *hit = Some(story.term(working));
                let who = &story.names[*target];
                effect.is_in_hook_hit.then(|| say!(lang, "strikes at {who}", "{who}へ攻撃"))?
            }
            Outcome::Adjusted { quantity, operator, working, before, after } => {
                let amount = story.term(working);
                let adjust = |term: Term| {
                    operator.map_or_else(
                        || amount.clone(),
                        |operator| term.apply(operator, amount.clone()),
                    )
                };
                if *quantity != Quantity::Damage {
                    let what = quantity.entry().label(lang);
                    let sum = adjust(Term::number(*before, lang)).worked_out(*after, *after);
                    return Some(say!(lang, "{what} {sum}", "{what}{sum}"));
                }
                *hit = hit.take().map(adjust);
                // The sum for the hit will show a hidden status's part in it.
                story.named_source(effect)?;
                format!(
                    "{}{}{}",
                    lang.pick("damage", "ダメージ"),
                    operator.map_or(" = ", |operator| sign(operator, lang)),
                    if amount.is_atom() { amount.text } else { format!("({})", amount.text) }
                )
            }
            Outcome::Landed { target, exact, before, after } => {
                let who = &story.names[*target];
                let landed = before - after;
                let sum = hit.take()?.worked_out(*exact, landed.into());
                say!(
                    lang,
                    "{sum}; {landed} damage to {who}; life {before}→{after}",
                    "{sum}　{who}に{landed}ダメージ　生命力{before}→{after}"
                )
            }
            Outcome::Changed { seat, field, change, working, exact, before, after } => {
                story.transition(*seat, *field, [*before, *after])
                    + &story.working_of(*change, &story.term(working), *exact, [*before, *after])
            }
            Outcome::Rising { seat, field, amount } => {
                let (who, what) = (&story.names[*seat], field_name(*field, story.rules, lang));
                say!(
                    lang,
                    "{who}'s {what} is to rise by {amount}",
                    "{who}の{what}が{amount}増えるところ"
                )
            }
            Outcome::Merged { is_mean, seat, field, before, after } => {
                let change = story.transition(*seat, *field, [*before, *after]);
                match is_mean {
                    true => say!(
                        lang,
                        "the mean of both results: {change}",
                        "※双方の結果を平均：{change}"
                    ),
                    false => {
                        say!(lang, "both changes together: {change}", "※同時の変化を合算：{change}")
                    }
                }
            }
            Outcome::Bound { name, working, value } => {
                format!("{name} = {}", story.term(working).worked_out(*value, *value))
            }
            Outcome::Consumed { before, after, .. } => {
                say!(lang, "stacks {before}→{after}", "残り{before}→{after}")
            }
            Outcome::Expired { before, after, .. } => {
                say!(
                    lang,
                    "its time is up; stacks {before}→{after}",
                    "持続が切れて残り{before}→{after}"
                )
            }
            Outcome::Repeated { working, exact, times } => {
                let sum = story.term(working).worked_out(*exact, Number::whole(*times));
                say!(lang, "repeats: {sum}", "繰り返す回数：{sum}")
            }
            Outcome::Ignored(target) => {
                let what = target_name(*target, story.rules, lang);
                say!(lang, "its hits ignore {what}", "{what}を無視する")
            }
            Outcome::Performed(technique) => {
                let what = story.rules.techniques[*technique].about.label(lang);
                say!(lang, "performs {what}", "{what}の効果を発動")
            }
            Outcome::Vanished(technique) => {
                let what = self.technique(effect.by, *technique);
                say!(lang, "this {what} vanishes", "この{what}は消滅")
            }
            Outcome::Signalled(Signal::Negate)
                if matches!(effect.cause, Cause::Status(_, Hook::Gaining)) =>
            {
                say!(lang, "nothing is gained", "増加は無効")
            }
            Outcome::Signalled(signal) => signal.entry().log(lang).to_owned(),
        })
    }
}

impl Story<'_> {
    fn transition(&self, seat: Seat, field: Field, [before, after]: [i32; 2]) -> String {
        let (who, what) = (&self.names[seat], field_name(field, self.rules, self.lang));
        say!(self.lang, "{who}'s {what} {before}→{after}", "{who}の{what}{before}→{after}")
    }

    /// In brackets, unless the change speaks for itself.
    fn working_of(
        &self,
        change: Change,
        term: &Term,
        exact: Number,
        [before, after]: [i32; 2],
    ) -> String {
        let lang = self.lang;
        let amount = self.rules.rounding.apply(exact);
        let (mark, asked) = match change {
            Change::Set | Change::SetAtOnce => ("=", amount.saturating_sub(before.into())),
            Change::Add => ("+", amount),
            Change::Subtract => ("−", amount.saturating_neg()),
        };
        let limit = match (i64::from(after) - i64::from(before)).cmp(&asked) {
            Ordering::Equal => "",
            Ordering::Less => lang.pick(", at its maximum", "、上限まで"),
            Ordering::Greater => lang.pick(", at its minimum", "、下限まで"),
        };
        let sum = term.worked_out(exact, Number::whole(amount));
        match term.constant == Some(Number::whole(amount)) {
            true if limit.is_empty() => String::new(),
            true => say!(lang, " ({mark}{amount}{limit})", "（{mark}{amount}{limit}）"),
            false => say!(lang, " ({sum}{limit})", "（{sum}{limit}）"),
        }
    }
}
