//! `setsugekka mahoujin`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::console::Console;
use super::{Exit, Outcome};
use crate::compile::{Compiled, DEFAULT_COMBAT};
use crate::diagnostic::{self, Error};
use crate::lang::say;
use crate::limits;
use crate::mahoujin::{Kind, Roll, Terms, judge, odds, replay, thresholds};
use crate::number::Number;
use crate::report::exchange::{Telling, judgement_json, kind_name, odds_json, thresholds_json};
use crate::report::output::Document;
use crate::report::scene;
use crate::source::fold;

#[derive(Subcommand)]
pub(super) enum Mahoujin {
    /// Judge a player character's attack
    #[command(
        after_help = "Example:\n  setsugekka mahoujin attack --unit 200 --power 2000 --weapon 500 --npc 1000 --share 4 --elements 7"
    )]
    Attack(Flags),
    /// Judge a player character's defence
    #[command(
        after_help = "Example:\n  setsugekka mahoujin defend --unit 200 --npc 1000 --share 5 --weapon 300 --count 3 --armour 1 --elements 3 --difficulty 9"
    )]
    Defend(Flags),
    /// Judge a danger with no particular attacker (簡易戦闘)
    #[command(
        after_help = "Example:\n  setsugekka mahoujin hazard --difficulty 15 --elements 10 --damage 15 --scale 1/2"
    )]
    Hazard(Flags),
    /// Replay a whole fight from a scene file
    #[command(after_help = "Example:\n  setsugekka mahoujin scene scenes/mountain-pass.txt")]
    Scene {
        /// The scene; `setsugekka init` writes a sample
        file: PathBuf,
    },
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Flags {
    /// 判定単位
    #[arg(long, value_name = "N", value_parser = whole)]
    unit: Option<i64>,
    /// The 根源力 of the attacking character
    #[arg(long, value_name = "POWER", value_parser = whole)]
    power: Option<i64>,
    /// The 根源力 of the attacker's weapon
    #[arg(long, value_name = "POWER", value_parser = whole)]
    weapon: Option<i64>,
    /// The character holds a weapon in both hands
    #[arg(long)]
    two_hands: bool,
    /// The 根源力 of each opposing NPC
    #[arg(long, value_name = "POWER", value_parser = whole)]
    npc: Option<i64>,
    /// The NPC's 配分比, in tenths
    #[arg(long, value_name = "TENTHS", value_parser = whole)]
    share: Option<i64>,
    /// The elements that an opposing player character has had extracted
    #[arg(long, value_name = "ELEMENTS", value_parser = whole)]
    opposing: Option<i64>,
    /// How many opponents there are [default: 1]
    #[arg(long, value_name = "N", value_parser = whole)]
    count: Option<i64>,
    /// The elements of the defender's armour, which count once for each attacker
    #[arg(long, alias = "armor", value_name = "ELEMENTS", value_parser = whole)]
    armour: Option<i64>,
    /// The difficulty outright, or after 前提変換
    #[arg(long, value_name = "N", value_parser = whole)]
    difficulty: Option<i64>,
    /// The character's extracted elements [default: show how many each grade takes]
    #[arg(long, value_name = "N", value_parser = whole)]
    elements: Option<i64>,
    /// A hazard's damage on a failure
    #[arg(long, value_name = "N", value_parser = whole)]
    damage: Option<i64>,
    /// The 絶技 used in an attack
    #[arg(long, value_name = "NAME")]
    art: Option<String>,
    /// The 絶技's level
    #[arg(long, value_name = "N", value_parser = whole)]
    level: Option<i64>,
    /// The faces rolled, as in 3,5 [default: rolled from --seed]
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = whole)]
    dice: Option<Vec<i64>>,
    /// Print the exact distribution of the damage in place of rolling
    #[arg(long, conflicts_with = "dice", requires = "elements")]
    odds: bool,
    /// The SD's multiplier for the damage, as in 1/2
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    scale: Option<Number>,
}

fn whole(text: &str) -> Result<i64, &'static str> {
    fold(text).trim().parse().map_err(|_| "give a whole number")
}

fn fraction(text: &str) -> Result<Number, &'static str> {
    Number::parse(&fold(text)).ok_or("give a number such as 2, 0.5 or 1/2")
}

impl Mahoujin {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let compiled = console.load(console.options.recipe(DEFAULT_COMBAT))?;
        match self {
            Mahoujin::Attack(flags) => flags.run(Kind::Attack, &compiled, console)?,
            Mahoujin::Defend(flags) => flags.run(Kind::Defend, &compiled, console)?,
            Mahoujin::Hazard(flags) => flags.run(Kind::Hazard, &compiled, console)?,
            Mahoujin::Scene { file } => {
                let (rules, source) =
                    (compiled.combat()?, diagnostic::read(file, limits::ROSTER_BYTES)?);
                let replay = replay(&source, rules, console.options.seed)?;
                let title = console.lang.pick("Scene", "シーン");
                console.present(
                    &compiled,
                    || scene::to_json(&replay, rules),
                    || scene::document(&replay, title, &compiled, rules, console.lang),
                )?;
            }
        }
        Ok(Exit::Done)
    }
}

impl Flags {
    fn terms(&self, kind: Kind) -> Terms {
        let Flags {
            unit,
            power,
            weapon,
            two_hands,
            npc,
            share,
            opposing,
            count,
            armour,
            difficulty,
            elements,
            damage,
            level,
            scale,
            ..
        } = *self;
        Terms {
            kind: Some(kind),
            unit,
            power,
            weapon,
            two_hands,
            npc,
            share,
            opposing,
            count,
            armour,
            difficulty,
            elements,
            damage,
            level,
            scale,
            art: self.art.clone(),
            dice: self.dice.clone(),
        }
    }

    fn run(&self, kind: Kind, compiled: &Compiled, console: &Console) -> Result<(), Error> {
        let (rules, lang, seed) = (compiled.combat()?, console.lang, console.options.seed);
        let exchange = self.terms(kind).exchange(rules)?;
        let roll = self.dice.clone().map_or(Roll::Seeded { seed, throw: 0 }, Roll::Given);
        let judgement = judge(rules, &exchange, self.elements.unwrap_or(0), &roll)?;
        let (telling, mut document) = (
            Telling { rules, exchange: &exchange, lang },
            Document::new(kind_name(kind, lang), &[compiled], lang),
        );
        let result = if self.elements.is_none() {
            let thresholds = thresholds(rules, &exchange, &roll)?;
            document.bullets(telling.opening(&judgement));
            document.table(telling.thresholds_table(&thresholds));
            thresholds_json(&judgement, &thresholds, rules)
        } else if self.odds {
            let odds = odds(rules, &exchange, judgement.submitted)?;
            let (table, mean) = telling.odds_table(&odds);
            document.verbatim(
                [telling.up_to_the_dice(&judgement), telling.closing(&judgement), vec![mean]]
                    .concat(),
            );
            document.table(table);
            odds_json(&judgement, &odds, rules)
        } else {
            let seed = (self.dice.is_none() && !judgement.faces.is_empty()).then_some(seed);
            document.verbatim(telling.lines(&judgement, seed));
            if seed == Some(0) {
                console.remark(&say!(lang, "The same seed always rolls the same dice: give another --seed for a new roll.\n", "シードが同じなら出目も同じです。振り直すには別の --seed を指定してください。\n"));
            }
            judgement_json(&judgement, rules, seed)
        };
        console.present(compiled, || result, || document)
    }
}
