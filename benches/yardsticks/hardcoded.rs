//! The speed yardstick and the tests' oracle: the official rules written straight into Rust.
//!
//! ```text
//! rustc --edition 2024 -O -C codegen-units=1 -C panic=abort hardcoded.rs -o hardcoded
//! ./hardcoded table ROSTER     round robin on one thread: "wins draws losses" per build
//! ./hardcoded pairs < PAIRS    a line "A B" gives "winner turn life_a life_b" (winner: 0, 1 or -)
//! ```
//!
//! A build is written `2/4/3:短刀,月,短刀`. Builds are trusted to be legal.

use std::io::{BufRead, BufWriter, Write};

const NAMES: [&str; 12] =
    ["魔弾", "吸収", "隔絶", "短刀", "毒矢", "煙玉", "斬撃", "猪突", "渾身", "雪", "月", "花"];
const COSTS: [i32; 12] = [3, 4, 2, 2, 2, 1, 3, 3, 6, 2, 5, 2];
const BULLET: u8 = 0;
const DRAIN: u8 = 1;
const WARD: u8 = 2;
const DAGGER: u8 = 3;
const ARROW: u8 = 4;
const SMOKE: u8 = 5;
const SLASH: u8 = 6;
const CHARGE: u8 = 7;
const SMASH: u8 = 8;
const SNOW: u8 = 9;
const MOON: u8 = 10;
const FLOWER: u8 = 11;
const LAST_TURN: i32 = 9;

pub(crate) struct Build {
    mind: i32,
    skill: i32,
    max_life: i32,
    techniques: [u8; 32],
    /// The list positions affordable with 0..=6 action points, as bits.
    affordable: [u32; 7],
    /// Damage in thirtieths, which every official coefficient divides.
    damage: [i32; 12],
}

impl Build {
    pub(crate) fn parse(text: &str) -> Build {
        let (stats, list) = text.split_once(':').expect("a build like 2/4/3:短刀,月");
        let stats: Vec<i32> = stats.split('/').map(|n| n.parse().expect("a stat")).collect();
        let (mind, skill, body) = (stats[0], stats[1], stats[2]);
        let (mut techniques, mut affordable, mut damage) = ([0; 32], [0; 7], [0; 12]);
        for (position, name) in list.split(',').filter(|name| !name.is_empty()).enumerate() {
            let id = NAMES.iter().position(|known| *known == name).expect("a technique");
            techniques[position] = id as u8;
            for ap in COSTS[id]..=6 {
                affordable[ap as usize] |= 1 << position;
            }
        }
        for (id, thirtieths) in [
            (BULLET, mind * 30),
            (DRAIN, mind * 24),
            (DAGGER, skill * 10),
            (ARROW, skill * 10),
            (SLASH, body * 36),
            (CHARGE, body * 54),
            (SMASH, body * 75),
        ] {
            damage[id as usize] = thirtieths;
        }
        Build { mind, skill, max_life: body * body, techniques, affordable, damage }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Fighter {
    pub(crate) life: i32,
    ap: i32,
    barrier: i32,
    poison: i32,
    smoke: i32,
    confusion: i32,
    owned: u32,
    ready: u32,
}

#[derive(Clone, Copy)]
struct Action {
    user: usize,
    position: u32,
    technique: u8,
    target: usize,
    dealt: i32,
}

pub(crate) struct Battle<'a> {
    builds: [&'a Build; 2],
    pub(crate) fighters: [Fighter; 2],
    pub(crate) turn: i32,
}

impl Battle<'_> {
    /// Picks and pays for a technique; a fighter with none to use waits out the turn.
    #[inline(always)]
    fn declare(&mut self, user: usize) -> Option<Action> {
        let (build, fighter) = (self.builds[user], &mut self.fighters[user]);
        let usable = fighter.ready & build.affordable[fighter.ap.clamp(0, 6) as usize];
        if usable == 0 {
            fighter.ready = 0;
            return None;
        }
        let position = usable.trailing_zeros();
        let technique = build.techniques[position as usize & 31];
        fighter.ready &= !(1 << position);
        fighter.ap -= COSTS[technique as usize];
        fighter.life -= fighter.poison;
        Some(Action { user, position, technique, target: user, dealt: 0 })
    }

    #[inline(always)]
    fn aim_and_special(&mut self, action: &mut Action) {
        let mut at_self = matches!(action.technique, WARD | SMOKE | FLOWER);
        if self.fighters[action.user].confusion > 0 {
            self.fighters[action.user].confusion -= 1;
            at_self = !at_self;
        }
        action.target = (action.user ^ usize::from(!at_self)) & 1;
        let target = &mut self.fighters[action.target];
        match action.technique {
            WARD => target.barrier += 1,
            SMOKE => target.smoke += (self.builds[action.user].skill + 1) / 2,
            SNOW => target.ap -= self.turn,
            FLOWER => {
                target.life = (target.life + self.turn).min(self.builds[action.target].max_life)
            }
            _ => {}
        }
    }

    /// `smoke` and `barrier` are the target's stacks when the attack step began.
    #[inline(always)]
    fn attack(&mut self, action: &mut Action, smoke: i32, barrier: i32) {
        if matches!(action.technique, WARD | SMOKE | SNOW | FLOWER) {
            return;
        }
        let target = &mut self.fighters[action.target];
        if smoke > 0 && action.technique > DRAIN {
            target.smoke = (target.smoke - 1).max(0);
            return;
        }
        let thirtieths = match action.technique {
            MOON => self.turn * 30,
            other => self.builds[action.user].damage[other as usize],
        };
        action.dealt = if barrier > 0 {
            target.barrier = (target.barrier - 1).max(0);
            let mind = self.builds[action.target].mind.max(1);
            (thirtieths + 15 * mind) / (30 * mind)
        } else {
            (thirtieths + 15) / 30
        };
        target.life -= action.dealt;
    }

    #[inline(always)]
    fn follow_up(&mut self, action: &Action) {
        let hit = i32::from(action.dealt > 0);
        let user = &mut self.fighters[action.user];
        match action.technique {
            DRAIN => user.life = (user.life + action.dealt).min(self.builds[action.user].max_life),
            CHARGE => user.life -= (action.dealt + 1) / 2,
            SMOKE => user.owned &= !(1 << action.position),
            ARROW => {
                user.owned &= !(1 << action.position);
                self.fighters[action.target].poison += hit;
            }
            MOON => self.fighters[action.target].confusion += hit,
            _ => {}
        }
    }

    #[inline(always)]
    fn anyone_down(&self) -> bool {
        self.fighters[0].life <= 0 || self.fighters[1].life <= 0
    }

    #[inline(always)]
    fn poisoned_out(&self, user: usize) -> bool {
        self.fighters[user].poison > 0 && self.fighters[user].life <= 0
    }

    /// Activates one technique and says whether the battle is over.
    #[inline(always)]
    fn activate(&mut self, mut action: Action) -> bool {
        self.aim_and_special(&mut action);
        let target = self.fighters[action.target];
        self.attack(&mut action, target.smoke, target.barrier);
        self.follow_up(&action);
        self.anyone_down()
    }

    fn activate_both(&mut self, mut a: Action, mut b: Action) -> bool {
        let lead = self.fighters[0].ap - self.fighters[1].ap;
        if lead != 0 {
            let (first, second) = if lead > 0 { (a, b) } else { (b, a) };
            return self.activate(first) || self.activate(second);
        }
        self.aim_and_special(&mut a);
        self.aim_and_special(&mut b);
        let (seen_a, seen_b) = (self.fighters[a.target], self.fighters[b.target]);
        self.attack(&mut a, seen_a.smoke, seen_a.barrier);
        self.attack(&mut b, seen_b.smoke, seen_b.barrier);
        self.follow_up(&a);
        self.follow_up(&b);
        self.anyone_down()
    }

    /// Plays one turn and says whether the battle is over.
    #[inline(always)]
    fn play_turn(&mut self) -> bool {
        for (fighter, build) in self.fighters.iter_mut().zip(self.builds) {
            fighter.ap += build.skill * self.turn;
            fighter.ready = fighter.owned;
        }
        loop {
            let [a, b] = &self.fighters;
            let alone = match (a.ready != 0, b.ready != 0) {
                (false, false) => return false,
                (true, true) if a.ap == b.ap => match (self.declare(0), self.declare(1)) {
                    (Some(a), Some(b)) => {
                        if self.poisoned_out(0) || self.poisoned_out(1) || self.activate_both(a, b)
                        {
                            return true;
                        }
                        None
                    }
                    (a, b) => a.or(b),
                },
                (true, true) => self.declare(usize::from(b.ap > a.ap)),
                (_, b_ready) => self.declare(usize::from(b_ready)),
            };
            if alone.is_some_and(|action| self.poisoned_out(action.user) || self.activate(action)) {
                return true;
            }
        }
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        let rank = |seat: usize| (self.fighters[seat].life, -self.builds[seat].max_life);
        (rank(0) != rank(1)).then(|| usize::from(rank(1) > rank(0)))
    }
}

pub(crate) fn fight<'a>(a: &'a Build, b: &'a Build) -> Battle<'a> {
    let enter = |build: &Build| Fighter {
        life: build.max_life,
        owned: build.affordable[6],
        ..Fighter::default()
    };
    let mut battle = Battle { builds: [a, b], fighters: [enter(a), enter(b)], turn: 1 };
    while !battle.play_turn() && battle.turn < LAST_TURN {
        battle.turn += 1;
    }
    battle
}

fn main() -> std::io::Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let mut out = BufWriter::new(std::io::stdout().lock());
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["table", roster] => {
            let builds: Vec<Build> =
                std::fs::read_to_string(roster)?.lines().map(Build::parse).collect();
            let mut scores = vec![[0u32; 3]; builds.len()];
            for (i, a) in builds.iter().enumerate() {
                for (j, b) in builds.iter().enumerate().skip(i + 1) {
                    let column = fight(a, b).winner().map_or(1, |seat| seat * 2);
                    scores[i][column] += 1;
                    scores[j][2 - column] += 1;
                }
            }
            for [wins, draws, losses] in scores {
                writeln!(out, "{wins} {draws} {losses}")?;
            }
        }
        ["pairs"] => {
            for line in std::io::stdin().lock().lines() {
                let line = line?;
                let (a, b) = line.split_once(' ').expect("two builds");
                let (a, b) = (Build::parse(a), Build::parse(b));
                let battle = fight(&a, &b);
                let winner = battle.winner().map_or("-".into(), |seat| seat.to_string());
                writeln!(
                    out,
                    "{winner} {} {} {}",
                    battle.turn, battle.fighters[0].life, battle.fighters[1].life
                )?;
            }
        }
        _ => eprintln!("usage: hardcoded table ROSTER | hardcoded pairs < PAIRS"),
    }
    out.flush()
}
