//! All the equilibria of a symmetric zero-sum game, given one.
//!
//! Another equilibrium uses only strategies that tie with the known one, and ties in turn with each
//! strategy that the known one uses. Those equations usually leave a few directions to move in, or
//! none, so the linear programs over them are small.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SolverStatus, SupportedConeT};

use super::solver::scores;

const NOUGHT: f64 = 1e-8;
/// With more directions than this, a range is only bounded, and not worked out.
const MOST_DIRECTIONS: usize = 250;

pub(crate) struct Equilibria {
    /// Those that tie with the known mix.
    pub(crate) strategies: Vec<usize>,
    /// Over those strategies: the known mix, and the directions in which it may move.
    known: Vec<f64>,
    directions: Vec<Vec<f64>>,
    /// How far: `limits × moves ≤ room`.
    limits: CscMatrix<f64>,
    room: Vec<f64>,
}

impl Equilibria {
    /// A strategy ties if it scores within `level` of 0.
    pub(crate) fn around(payoffs: &[Vec<i8>], mix: &[f64], level: f64) -> Equilibria {
        let scores = scores(payoffs, mix);
        let all = 0..payoffs.len();
        let strategies: Vec<usize> =
            all.clone().filter(|&index| mix[index] > 0.0 || scores[index].abs() < level).collect();
        let row = |index: usize| -> Vec<f64> {
            strategies.iter().map(|&other| payoffs[index][other].into()).collect()
        };
        let ties = all.clone().filter(|&index| mix[index] > 0.0).map(row);
        let directions = null_space(ties.chain([vec![1.0; strategies.len()]]).collect());
        let known: Vec<f64> = strategies.iter().map(|&index| mix[index]).collect();
        // No weight may fall below 0, and no unused strategy may come to score more than it.
        let falls = (0..strategies.len()).map(|place| {
            (directions.iter().map(|direction| -direction[place]).collect(), known[place])
        });
        let gains = all.filter(|&index| mix[index] == 0.0).map(|index| {
            let row = row(index);
            let gains = directions.iter().map(|direction| dot(direction, &row));
            (gains.collect(), (-scores[index]).max(0.0))
        });
        let (limits, room): (Vec<Vec<f64>>, Vec<f64>) = falls.chain(gains).unzip();
        let room = room.into_iter().map(|room| room + NOUGHT).collect();
        Equilibria { strategies, known, limits: CscMatrix::from(&limits), directions, room }
    }

    /// The least and the greatest weight on the strategies that `count`.
    pub(crate) fn range(&self, count: &[bool]) -> [f64; 2] {
        let counted: Vec<f64> = count.iter().map(|&counts| f64::from(counts)).collect();
        let now = dot(&self.known, &counted);
        let slopes: Vec<f64> =
            self.directions.iter().map(|direction| dot(direction, &counted)).collect();
        if slopes.iter().all(|slope| slope.abs() < NOUGHT) {
            return [now; 2];
        }
        [(1.0, 0.0), (-1.0, 1.0)].map(|(sign, widest)| {
            let objective: Vec<f64> = slopes.iter().map(|slope| sign * slope).collect();
            self.least(&objective).map_or(widest, |least| now + sign * least)
        })
    }

    fn least(&self, objective: &[f64]) -> Option<f64> {
        let size = Some(objective.len()).filter(|&size| size <= MOST_DIRECTIONS)?;
        let mut solver = DefaultSolver::new(
            &CscMatrix::zeros((size, size)),
            objective,
            &self.limits,
            &self.room,
            &[SupportedConeT::NonnegativeConeT(self.room.len())],
            DefaultSettings { verbose: false, ..DefaultSettings::default() },
        )
        .ok()?;
        solver.solve();
        matches!(solver.solution.status, SolverStatus::Solved | SolverStatus::AlmostSolved)
            .then_some(solver.solution.obj_val)
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// A basis of the vectors that every row takes to 0, by Gauss-Jordan elimination.
fn null_space(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    let width = rows[0].len();
    let (mut pivots, mut free) = (Vec::new(), Vec::new());
    for column in 0..width {
        let size = |&row: &usize| rows[row][column].abs();
        let largest = (pivots.len()..rows.len()).max_by(|a, b| size(a).total_cmp(&size(b)));
        let Some(largest) = largest.filter(|row| size(row) > NOUGHT) else {
            free.push(column);
            continue;
        };
        let pivot: Vec<f64> =
            rows[largest].iter().map(|entry| entry / rows[largest][column]).collect();
        rows.swap(largest, pivots.len());
        for row in &mut rows {
            let factor = row[column];
            row.iter_mut().zip(&pivot).for_each(|(entry, part)| *entry -= factor * part);
        }
        rows[pivots.len()] = pivot;
        pivots.push(column);
    }
    let direction = |column: usize| {
        let mut direction = vec![0.0; width];
        direction[column] = 1.0;
        pivots.iter().zip(&rows).for_each(|(&pivot, row)| direction[pivot] = -row[column]);
        direction
    };
    free.into_iter().map(direction).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn range(payoffs: &[[i8; 4]], mix: [f64; 4], count: [bool; 4]) -> [f64; 2] {
        let payoffs: Vec<Vec<i8>> = payoffs.iter().map(|row| row.to_vec()).collect();
        let range = Equilibria::around(&payoffs, &mix, 1e-5).range(&count);
        range.map(|share| (share * 1e4).round() / 1e4)
    }

    #[test]
    fn twins_may_split_their_weight_in_any_way_but_cannot_change_its_sum() {
        let cycle = [[0, 0, 1, -1], [0, 0, 1, -1], [-1, -1, 0, 1], [1, 1, -1, 0]];
        let mix = [1.0 / 3.0, 0.0, 1.0 / 3.0, 1.0 / 3.0];
        assert_eq!(range(&cycle, mix, [false, true, false, false]), [0.0, 0.3333]);
        assert_eq!(range(&cycle, mix, [true, true, false, false]), [0.3333, 0.3333]);
    }

    #[test]
    fn a_mix_moves_only_as_far_as_nothing_beats_it() {
        let game = [[0, 0, 1, 0], [0, 0, -1, 0], [-1, 1, 0, 1], [0, 0, -1, 0]];
        assert_eq!(range(&game, [0.5, 0.25, 0.0, 0.25], [true, false, false, false]), [0.5, 1.0]);
    }
}
