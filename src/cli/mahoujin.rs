//! `setsugekka mahoujin`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::console::Console;
use super::exit::Finished;
use crate::compile::DEFAULT_COMBAT;
use crate::lang::say;
use crate::mahoujin::{ExchangeKind, Terms};
use crate::number::Number;
use crate::report::exchange::Outlook;
use crate::service;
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
    pub(super) fn run(&self, console: &Console) -> Finished {
        let compiled = console.load(console.options.recipe().or(DEFAULT_COMBAT))?;
        let seed = console.options.seed;
        let (kind, flags) = match self {
            Mahoujin::Attack(flags) => (ExchangeKind::Attack, flags),
            Mahoujin::Defend(flags) => (ExchangeKind::Defend, flags),
            Mahoujin::Hazard(flags) => (ExchangeKind::Hazard, flags),
            Mahoujin::Scene { file } => {
                return console
                    .present(&service::scene(&compiled, file, seed, &console.disk)?, None);
            }
        };
        let report = service::exchange(&compiled, &flags.terms(kind), flags.odds, seed)?;
        if matches!(report.outlook, Outlook::Settled(Some(0))) {
            console.remark(&say!(
                console.lang,
                "The same seed always rolls the same dice: give another --seed for a new roll.\n",
                "シードが同じなら出目も同じです。振り直すには別の --seed を指定してください。\n"
            ));
        }
        console.present(&report, None)
    }
}

impl Flags {
    fn terms(&self, kind: ExchangeKind) -> Terms {
        Terms {
            kind: Some(kind),
            unit: self.unit,
            power: self.power,
            weapon: self.weapon,
            two_hands: self.two_hands,
            npc: self.npc,
            share: self.share,
            opposing: self.opposing,
            count: self.count,
            armour: self.armour,
            difficulty: self.difficulty,
            elements: self.elements,
            damage: self.damage,
            level: self.level,
            scale: self.scale,
            art: self.art.clone(),
            dice: self.dice.clone(),
        }
    }
}
