//! How near a claim comes to failing.
//!
//! `a.life > 0 or turn > 2` fails only when both sides do. With life 5 in turn 2, the first side is
//! 5 away. With life -1 in turn 3, the second is 1 away. Lives and turns cannot be compared, so a
//! distance says which comparisons still stand in the way, and is ranked only among its like.

use crate::ir::{Expr, Node};
use crate::number::{Comparison, Number};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Distance {
    /// As bits, the comparisons that must still come out the other way.
    pub(super) obstacles: u32,
    /// How far their two sides must move in all.
    pub(super) gap: f64,
}

pub(super) struct Ruler<'a> {
    value: &'a dyn Fn(&Expr) -> Option<Number>,
    comparisons: u32,
}

impl<'a> Ruler<'a> {
    /// Where it could fail in several ways, the nearest counts.
    pub(super) fn to_failure(
        condition: &Expr,
        value: &'a dyn Fn(&Expr) -> Option<Number>,
    ) -> Distance {
        Ruler { value, comparisons: 0 }.until(condition, false)
    }

    fn until(&mut self, condition: &Expr, wanted: bool) -> Distance {
        match (&condition.node, wanted) {
            (Node::Not(inner), _) => self.until(inner, !wanted),
            (Node::All(parts), true) | (Node::Any(parts), false) => {
                parts.iter().map(|part| self.until(part, wanted)).fold(
                    Distance::default(),
                    |a, b| Distance { obstacles: a.obstacles | b.obstacles, gap: a.gap + b.gap },
                )
            }
            (Node::All(parts) | Node::Any(parts), _) => {
                let ways = parts.iter().map(|part| self.until(part, wanted));
                ways.min_by(|a, b| a.gap.total_cmp(&b.gap)).unwrap_or_default()
            }
            _ => {
                let obstacles = 1 << (self.comparisons % u32::BITS);
                self.comparisons += 1;
                let gap = self.gap(condition, wanted).unwrap_or(1.0);
                Distance { obstacles: if gap > 0.0 { obstacles } else { 0 }, gap }
            }
        }
    }

    /// 0 if it is as wanted already, and at least 1 if not.
    fn gap(&self, condition: &Expr, wanted: bool) -> Option<f64> {
        let Node::Compare(comparison, sides) = &condition.node else {
            return Some(f64::from((self.value)(condition)?.is_true() != wanted));
        };
        let (left, right) = ((self.value)(&sides[0])?, (self.value)(&sides[1])?);
        Some(match Comparison::holds(*comparison, left.cmp(&right)) == wanted {
            true => 0.0,
            false => 1.0 + (left.to_f64() - right.to_f64()).abs(),
        })
    }
}
