//! What only a program that links the library can see.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex};

use setsugekka::{Balance, Control, Error, Rules, Search, Standing, Tests};

use crate::tournament::random_roster;

#[test]
fn long_jobs_report_their_progress() {
    let rules = Rules::official().unwrap();
    let entrants = rules.parse_roster("r", &random_roster(&rules, 300).join("\n")).unwrap();
    let jobs: [&dyn Fn(&Control); 3] = [
        &|control| drop(rules.tournament_with(&entrants, control).unwrap()),
        &|control| drop(rules.test_with(100, 0, control).unwrap()),
        &|control| {
            drop(
                rules
                    .sweep(
                        "斬撃.cost=2..3:1",
                        &Search::default().within("心 <= 1").control(control),
                    )
                    .unwrap(),
            )
        },
    ];
    for job in jobs {
        let heard = Arc::new(Mutex::new(Vec::new()));
        let log = heard.clone();
        job(&Control::default().on_progress(move |done| log.lock().unwrap().push(done)));
        let heard = heard.lock().unwrap();
        assert!(heard.iter().all(|done| (0.0..=1.0).contains(done)));
        assert!(heard.iter().any(|&done| done < 0.5) && heard.iter().any(|&done| done >= 0.5));
    }
}

#[test]
fn a_cancelled_job_never_claims_to_be_finished() {
    let rules = Rules::official().unwrap();
    let entrants = rules.roster("rules/characters").unwrap();
    let control = Control::default();
    control.cancel();
    let code = |error: Error| error.diagnostics()[0].code().to_owned();
    assert_eq!(code(rules.tournament_with(&entrants, &control).unwrap_err()), "cancelled");
    assert_eq!(code(rules.test_with(100, 0, &control).unwrap_err()), "cancelled");
    let search = Search::default().control(&control);
    assert_eq!(code(rules.diff(&rules, Some(&entrants), &search).unwrap_err()), "cancelled");
    assert!(!rules.counter(&entrants[..1], &search).unwrap().is_complete());
    assert!(!rules.balance(&search).unwrap().is_proven());
}

/// A released type may not lose an automatic trait; this fails to compile if one does.
const _: fn() = || {
    fn portable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    portable::<(Rules, Search, Error, Balance, Standing, Tests)>();
    portable::<(setsugekka::Character, setsugekka::Counters, setsugekka::Diff, setsugekka::Fight)>(
    );
};
