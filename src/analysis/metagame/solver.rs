//! The equilibrium of a symmetric zero-sum game.
//!
//! `payoffs[i][j]` is what `i` scores against `j`, and equals `-payoffs[j][i]`.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SupportedConeT};

use crate::diagnostic::{Diagnostic, Remedy, problem};

/// No strategy in the matrix may score more than this against a solution.
const TOLERANCE: f64 = 5e-7;

/// What each strategy scores against the mix.
pub(crate) fn scores(payoffs: &[Vec<i8>], mix: &[f64]) -> Vec<f64> {
    let mut scores = vec![0.0; payoffs.len()];
    for (row, &weight) in payoffs.iter().zip(mix).filter(|(_, weight)| **weight > 0.0) {
        scores
            .iter_mut()
            .zip(row)
            .for_each(|(score, &payoff)| *score -= weight * f64::from(payoff));
    }
    scores
}

fn normalised(mut weights: Vec<f64>, cut_off: f64) -> Vec<f64> {
    weights
        .iter_mut()
        .filter(|weight| weight.is_nan() || **weight < cut_off)
        .for_each(|weight| *weight = 0.0);
    let total: f64 = weights.iter().sum();
    let even = 1.0 / weights.len() as f64;
    weights.iter().map(|weight| if total > 0.0 { weight / total } else { even }).collect()
}

/// Close to an equilibrium at a small part of the cost, by predictive regret matching.
pub(crate) fn approximate(payoffs: &[Vec<i8>], iterations: u32) -> Vec<f64> {
    let size = payoffs.len();
    let rows: Vec<Vec<f32>> =
        payoffs.iter().map(|row| row.iter().map(|&payoff| payoff.into()).collect()).collect();
    let mut regrets = [vec![0.0_f32; size], vec![0.0; size]];
    let mut mixes = [vec![1.0 / size as f32; size], vec![1.0 / size as f32; size]];
    let mut average = vec![0.0; size];
    let mut gains = vec![0.0_f32; size];
    for iteration in 0..iterations * 2 {
        let player = iteration as usize % 2;
        gains.fill(0.0);
        for (row, &weight) in
            rows.iter().zip(&mixes[1 - player]).filter(|(_, weight)| **weight > 0.0)
        {
            gains.iter_mut().zip(row).for_each(|(gain, payoff)| *gain -= weight * payoff);
        }
        let value: f32 = gains.iter().zip(&mixes[player]).map(|(gain, weight)| gain * weight).sum();
        for ((regret, weight), gain) in
            regrets[player].iter_mut().zip(&mut mixes[player]).zip(&gains)
        {
            *regret = (*regret + gain - value).max(0.0);
            *weight = (*regret + gain - value).max(0.0);
        }
        let total: f32 = mixes[player].iter().sum();
        for (weight, sum) in mixes[player].iter_mut().zip(&mut average) {
            *weight = if total > 0.0 { *weight / total } else { 1.0 / size as f32 };
            *sum += f64::from(*weight) * f64::from(iteration + 1).powi(3);
        }
    }
    normalised(normalised(average, 0.0), 0.02 / size as f64)
}

/// An equilibrium, and the work that it took. Only strategies that come near the `estimate` go
/// into the linear program; any that the answer leaves exploitable join them, and it runs again.
pub(crate) fn solve(payoffs: &[Vec<i8>], estimate: &[f64]) -> Result<(Vec<f64>, u64), Diagnostic> {
    let against_estimate = scores(payoffs, estimate);
    let mut chosen: Vec<usize> = (0..payoffs.len())
        .filter(|&index| estimate[index] > 0.0 || against_estimate[index] > -0.004)
        .collect();
    let mut work = 0;
    loop {
        let mut mix = vec![0.0; payoffs.len()];
        chosen
            .iter()
            .zip(linear_program(payoffs, &chosen))
            .for_each(|(&index, weight)| mix[index] = weight);
        work += (chosen.len() as u64).pow(3) / 2;
        // An interior-point method leaves dust on the unused strategies; sweep up as much as is safe.
        let worst = |mix: &[f64]| scores(payoffs, mix).into_iter().fold(0.0, f64::max);
        let mut swept = [1e-5, 1e-6, 1e-7, 1e-8, 1e-10]
            .into_iter()
            .map(|cut_off| normalised(mix.clone(), cut_off));
        if let Some(mix) = swept.find(|mix| worst(mix) <= TOLERANCE) {
            return Ok((mix, work));
        }
        let against_mix = scores(payoffs, &mix);
        let before = chosen.len();
        let newcomers: Vec<usize> = (0..payoffs.len())
            .filter(|index| against_mix[*index] > -0.002 && !chosen.contains(index))
            .collect();
        chosen.extend(newcomers);
        if chosen.len() == before {
            return Err(problem!(
                Solver,
                "the solver could not reach the accuracy needed",
                "均衡を必要な精度で求められませんでした"
            )
            .remedied_by(Remedy::AnotherSeed));
        }
    }
}

/// Minimises the best score `v` against the mix. Where many mixes do, an interior-point method
/// ends in the middle of them, so that equal builds get equal weight.
fn linear_program(payoffs: &[Vec<i8>], chosen: &[usize]) -> Vec<f64> {
    let size = chosen.len();
    // Rows: the weights sum to 1; each strategy scores at most `v`; each weight is at least 0.
    let mut starts = vec![0];
    let mut rows = Vec::new();
    let mut values = Vec::new();
    for column in 0..=size {
        let entries: Vec<(usize, f64)> = match chosen.get(column) {
            Some(&strategy) => {
                let scores = chosen
                    .iter()
                    .enumerate()
                    .map(|(row, &other)| (1 + row, f64::from(payoffs[other][strategy])));
                [(0, 1.0)]
                    .into_iter()
                    .chain(scores.filter(|(_, score)| *score != 0.0))
                    .chain([(1 + size + column, -1.0)])
                    .collect()
            }
            None => (1..=size).map(|row| (row, -1.0)).collect(),
        };
        rows.extend(entries.iter().map(|(row, _)| row));
        values.extend(entries.iter().map(|(_, value)| value));
        starts.push(rows.len());
    }
    let constraints = CscMatrix::new(1 + 2 * size, size + 1, starts, rows, values);
    let mut objective = vec![0.0; size + 1];
    let mut bounds = vec![0.0; 1 + 2 * size];
    (objective[size], bounds[0]) = (1.0, 1.0);
    let cones = [SupportedConeT::ZeroConeT(1), SupportedConeT::NonnegativeConeT(2 * size)];
    let settings = DefaultSettings {
        verbose: false,
        tol_gap_abs: 1e-11,
        tol_gap_rel: 1e-11,
        tol_feas: 1e-11,
        ..DefaultSettings::default()
    };
    match DefaultSolver::new(
        &CscMatrix::zeros((size + 1, size + 1)),
        &objective,
        &constraints,
        &bounds,
        &cones,
        settings,
    ) {
        Ok(mut solver) => {
            solver.solve();
            solver.solution.x[..size].to_vec()
        }
        Err(_) => vec![0.0; size],
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn game(size: usize, mut payoff: impl FnMut(usize, usize) -> i8) -> Vec<Vec<i8>> {
        let mut payoffs = vec![vec![0; size]; size];
        for (i, j) in (0..size).flat_map(|i| (0..i).map(move |j| (i, j))) {
            payoffs[i][j] = payoff(i, j);
            payoffs[j][i] = -payoffs[i][j];
        }
        payoffs
    }

    fn solved(payoffs: &[Vec<i8>]) -> Vec<f64> {
        let (mix, _) = solve(payoffs, &approximate(payoffs, 300)).unwrap();
        assert!((mix.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(scores(payoffs, &mix).iter().all(|&score| score <= 1e-6));
        mix
    }

    fn assert_close(mix: &[f64], expected: &[f64]) {
        assert!(mix.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-5), "{mix:?}");
    }

    #[test]
    fn duplicate_builds_share_their_weight() {
        let kinds = [0, 0, 1, 2];
        let payoffs = game(4, |i, j| [0, 1, -1][(3 + kinds[i] - kinds[j]) % 3]);
        assert_close(&solved(&payoffs), &[1.0 / 6.0, 1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0]);
    }

    #[test]
    fn all_draws_are_evenly_mixed() {
        assert_close(&solved(&game(5, |_, _| 0)), &[0.2; 5]);
        assert_close(&solved(&game(1, |_, _| 0)), &[1.0]);
    }

    #[test]
    fn a_long_cycle_is_evenly_mixed() {
        let payoffs = game(101, |i, j| i8::from(i == j + 1) - i8::from(i == 100 && j == 0));
        assert_close(&solved(&payoffs), &[1.0 / 101.0; 101]);
    }

    #[test]
    fn a_build_that_beats_all_takes_everything() {
        assert_close(&solved(&game(4, |_, _| 1)), &[0.0, 0.0, 0.0, 1.0]);
    }

    #[test]
    fn random_games_leave_nothing_to_exploit() {
        for seed in 0..10 {
            let mut rng = crate::analysis::scope::random(seed, 0);
            assert!(
                solved(&game(60, |_, _| rng.random_range(-1..=1)))
                    .iter()
                    .any(|&weight| weight > 0.0)
            );
        }
    }
}
