//! `setsugekka mahoujin`.

use std::path::{Path, PathBuf};

use clap::{Arg, Args, Subcommand};

use super::console::Console;
use super::exit::{Exit, Finished};
use super::searching::PageOption;
use super::values::{difficulty, fraction, whole};
use super::watch::run_or_watch;
use crate::compile::{DEFAULT_COMBAT, load};
use crate::diagnostic::{Error, problem};
use crate::disk::Stdin;
use crate::lang::say;
use crate::mahoujin::{Difficulty, ExchangeKind, Terms};
use crate::number::Number;
use crate::report::exchange::Outlook;
use crate::service;

#[derive(Subcommand)]
pub(super) enum Mahoujin {
    /// Judge a player character's attack
    ///
    /// PCの攻撃を判定します
    #[command(
        after_help = "Example:\n  setsugekka mahoujin attack --unit 200 --power 2000 --weapon 500 --npc 1000 --share 4 --elements 7"
    )]
    #[command(mut_args = hiding(&["armour", "damage"]))]
    Attack(Flags),
    /// Judge a player character's defence
    ///
    /// PCの防御を判定します
    #[command(
        after_help = "Example:\n  setsugekka mahoujin defend --unit 200 --npc 1000 --share 5 --weapon 300 --count 3 --armour 1 --elements 3 --difficulty 9"
    )]
    #[command(mut_args = hiding(&["damage", "art", "level", "dice", "odds"]))]
    Defend(Flags),
    /// Judge a danger with no particular attacker (簡易戦闘)
    ///
    /// 特定の相手がいない危険（簡易戦闘）を判定します
    #[command(
        after_help = "Example:\n  setsugekka mahoujin hazard --difficulty 15 --elements 10 --damage 15 --scale 1/2"
    )]
    #[command(mut_args = hiding(&["power", "weapon", "armour", "art", "level", "dice", "odds"]))]
    Hazard(Flags),
    /// Replay a whole fight from a scene file
    ///
    /// シーンのファイルを読み、戦闘を最初から再現します
    #[command(after_help = "Example:\n  setsugekka mahoujin scene scenes/mountain-pass.txt")]
    Scene(Scene),
}

#[derive(Args)]
pub(super) struct Scene {
    /// The scene, or - for stdin; `setsugekka init` writes a sample
    ///
    /// シーンのファイル。「-」なら標準入力。見本は setsugekka init で作れます
    file: PathBuf,
    /// Show only the newest exchange and who has what left, short enough for a chat
    ///
    /// 最新の判定と残りの成功要素だけを、チャットに貼れる長さで表示します
    #[arg(long)]
    last: bool,
    /// Replay again whenever the scene changes
    ///
    /// シーンが書き換わるたびに表示し直します
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    page: PageOption,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub(super) struct Flags {
    /// The unit of judgement (判定単位)
    ///
    /// 判定単位
    #[arg(long, value_name = "N", value_parser = whole)]
    unit: Option<i64>,
    /// The 根源力 of the attacking character
    ///
    /// 攻撃するキャラクターの根源力
    #[arg(long, value_name = "POWER", value_parser = whole)]
    power: Option<i64>,
    /// The 根源力 of the attacker's weapon
    ///
    /// 攻撃側の武器の根源力
    #[arg(long, value_name = "POWER", value_parser = whole)]
    weapon: Option<i64>,
    /// The character holds a weapon in both hands
    ///
    /// 武器を両手で持っています
    #[arg(long)]
    two_hands: bool,
    /// The 根源力 of each opposing NPC
    ///
    /// 相手のNPC一人あたりの根源力
    #[arg(long, value_name = "POWER", value_parser = whole)]
    npc: Option<i64>,
    /// The NPC's 配分比, in tenths
    ///
    /// NPCの配分比（10分のいくつか）
    #[arg(long, value_name = "TENTHS", value_parser = whole)]
    share: Option<i64>,
    /// The elements that an opposing player character has had extracted
    ///
    /// 相手のPCの抽出成功要素の数
    #[arg(long, value_name = "ELEMENTS", value_parser = whole)]
    opposing: Option<i64>,
    /// How many opponents there are [default: 1]
    ///
    /// 相手の人数 [省略時: 1]
    #[arg(long, value_name = "N", value_parser = whole)]
    count: Option<i64>,
    /// The elements of the defender's armour, which count once for each attacker
    ///
    /// 防御側の鎧の成功要素。攻撃してくる人数ぶん数えます
    #[arg(long, alias = "armor", value_name = "ELEMENTS", value_parser = whole)]
    armour: Option<i64>,
    /// The difficulty outright, or with a sign, how far 前提変換 moves it
    ///
    /// 難易度。+2 や -3 のように符号を付けると、前提変換による増減になります
    #[arg(long, value_name = "N", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
    /// The character's elements, before armour and two hands [default: show how many each grade takes]
    ///
    /// 成功要素の数。鎧と両手持ちのぶんは含めません [省略時: 各判定に必要な数を表示]
    #[arg(long, value_name = "N", value_parser = whole)]
    elements: Option<i64>,
    /// A hazard's damage on a failure
    ///
    /// 簡易戦闘で、失敗したときのダメージ
    #[arg(long, value_name = "N", value_parser = whole)]
    damage: Option<i64>,
    /// The 絶技 used in an attack
    ///
    /// 攻撃に使う絶技
    #[arg(long, value_name = "NAME")]
    art: Option<String>,
    /// The 絶技's level
    ///
    /// 絶技のレベル
    #[arg(long, value_name = "N", value_parser = whole)]
    level: Option<i64>,
    /// The faces rolled, as in 3,5 [default: rolled from --seed]
    ///
    /// ダイスの出目（3,5 など） [省略時: --seed から振る]
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = whole)]
    dice: Option<Vec<i64>>,
    /// Print the exact distribution of the damage in place of rolling
    ///
    /// ダイスを振らずに、ダメージごとの確率を表示します
    #[arg(long, conflicts_with = "dice", requires = "elements")]
    odds: bool,
    /// The SD's multiplier for the damage, as in 1/2
    ///
    /// SDが決めるダメージの倍率（1/2 など）
    #[arg(long, value_name = "FRACTION", value_parser = fraction)]
    scale: Option<Number>,
}

/// The flags that an exchange refuses stay out of its help.
fn hiding(flags: &[&str]) -> impl Fn(Arg) -> Arg {
    |arg| {
        let is_refused = flags.contains(&arg.get_id().as_str());
        arg.hide(is_refused)
    }
}

impl Scene {
    fn run(&self, console: &Console) -> Finished {
        if self.watch && Stdin::is_named(&self.file) {
            return Err(problem!(
                Usage,
                "`--watch` needs a file, and cannot follow stdin",
                "--watch にはファイルを指定してください。標準入力は監視できません"
            )
            .into());
        }
        let paths = || {
            let rules = load(&console.options.recipe().origins, &console.disk, None).paths;
            rules.into_iter().chain([self.file.clone()]).collect()
        };
        run_or_watch(self.watch, console, paths, || self.once(console))
    }

    fn once(&self, console: &Console) -> Finished {
        let compiled = console.load(console.options.recipe().or(DEFAULT_COMBAT))?;
        let (html, seed) = (self.page.path()?, console.options.seed);
        let mut report = match Stdin::is_named(&self.file) {
            true => service::scene(&compiled, Path::new("stdin"), seed, &Stdin(console.disk))?,
            false => service::scene(&compiled, &self.file, seed, &console.disk)?,
        };
        report.is_last_only = self.last;
        let has_nothing_to_show = !report.scene.errors.is_empty() && report.scene.is_blank();
        let exit =
            if has_nothing_to_show { Exit::BadInput } else { console.present(&report, html)? };
        console.diagnose(&report.scene.warnings);
        if report.scene.errors.is_empty() { Ok(exit) } else { Err(Error(report.scene.errors)) }
    }
}

impl Mahoujin {
    pub(super) fn run(&self, console: &Console) -> Finished {
        let (kind, flags) = match self {
            Mahoujin::Attack(flags) => (ExchangeKind::Attack, flags),
            Mahoujin::Defend(flags) => (ExchangeKind::Defend, flags),
            Mahoujin::Hazard(flags) => (ExchangeKind::Hazard, flags),
            Mahoujin::Scene(scene) => return scene.run(console),
        };
        let compiled = console.load(console.options.recipe().or(DEFAULT_COMBAT))?;
        let report =
            service::exchange(&compiled, &flags.terms(kind), flags.odds, console.options.seed)?;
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
            two_hands: Some(self.two_hands),
            npc: self.npc,
            share: self.share,
            opposing: self.opposing,
            count: self.count,
            armour: self.armour,
            difficulty: self.difficulty.and_then(Difficulty::outright),
            shift: self.difficulty.and_then(Difficulty::shift),
            elements: self.elements,
            damage: self.damage,
            level: self.level,
            scale: self.scale,
            art: self.art.clone(),
            dice: self.dice.clone(),
        }
    }
}
