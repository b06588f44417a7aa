//! Where code stands, and so what it may read and do.

use crate::ir::{Formula, Hook, Input, Reading, Stage, Who};
use crate::lang::{Phrase, phrase};
use crate::syntax::ast::Kind;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Constant,
    Function,
    /// `slots`, `max_life`, `initial` and `--where`: a fighter's own stats, before the battle.
    Build,
    /// `ap_gain` and `judge`.
    Fighter,
    /// A technique's `cost` and `when`.
    Price,
    Stage(Stage),
    Hook(Hook),
    Given,
    Setup,
    Always,
    Expect,
    Formula(&'static [Input]),
    CombatClaim,
}

pub(super) const READINGS: [(&str, Reading); 6] = [
    ("turn", Reading::Turn),
    ("cost", Reading::Cost),
    ("uses", Reading::Uses),
    ("last_used", Reading::LastUsed),
    ("damage", Reading::Damage),
    ("dealt", Reading::Dealt),
];

pub(super) const FIGHTERS: [(&str, Who); 4] =
    [("self", Who::Own), ("opponent", Who::Opponent), ("user", Who::User), ("target", Who::Target)];

/// Whether the bare word means something anywhere in the rules of a battle.
pub(super) fn is_word(key: &str) -> bool {
    ["true", "false", "stacks", "using"].contains(&key)
        || READINGS.iter().any(|(word, _)| *word == key)
        || FIGHTERS.iter().any(|(word, _)| *word == key)
}

/// Whether the bare word means something inside a declaration of this kind.
pub(super) fn is_word_of(kind: Kind, key: &str) -> bool {
    let is_input = |inputs: &[Input]| inputs.iter().any(|input| input.word() == key);
    match kind {
        Kind::Technique => is_word(key) && !["damage", "stacks"].contains(&key),
        Kind::Status => is_word(key) && !["dealt", "uses", "last_used"].contains(&key),
        Kind::Grade => is_input(Input::OF_GRADE),
        Kind::Art => is_input(Input::OF_BONUS),
        _ => Formula::ALL.iter().any(|formula| is_input(formula.inputs())),
    }
}

impl Place {
    /// Whether the fighters are called `a` and `b`.
    pub(super) fn is_check(self) -> bool {
        matches!(self, Place::Given | Place::Setup | Place::Always | Place::Expect)
    }

    pub(super) fn is_in_battle(self) -> bool {
        use Place::*;
        matches!(self, Fighter | Price | Stage(_) | Hook(_) | Setup | Always | Expect)
    }

    fn has_a_target(self) -> bool {
        matches!(self, Place::Stage(_) | Place::Hook(Hook::Aim)) || self.meets_a_hit()
    }

    fn meets_a_hit(self) -> bool {
        matches!(self, Place::Hook(hook) if hook.meets_a_hit())
    }

    pub(super) fn inputs(self) -> &'static [Input] {
        match self {
            Place::Formula(inputs) => inputs,
            Place::CombatClaim => Input::OF_CLAIM,
            _ => &[],
        }
    }

    pub(super) fn may_read(self, reading: Reading) -> bool {
        use crate::ir::Field::Stat;
        match reading {
            Reading::Field(Who::User | Who::Target, _) => self.has_a_target(),
            Reading::Field(Who::Own, Stat(_)) if self == Place::Build => true,
            Reading::Field(_, Stat(_)) if self == Place::Given => true,
            Reading::Field(..) | Reading::Turn => self.is_in_battle(),
            Reading::Cost | Reading::Using(_) => {
                self.has_a_target() || matches!(self, Place::Hook(Hook::Consider | Hook::Pay))
            }
            Reading::Uses | Reading::LastUsed => matches!(self, Place::Price | Place::Stage(_)),
            Reading::Damage => self.meets_a_hit(),
            Reading::Dealt => matches!(self, Place::Stage(Stage::Attack | Stage::After)),
            Reading::Has(..) => self.is_check() && self != Place::Setup,
            Reading::Used(..) => matches!(self, Place::Always | Place::Expect),
            Reading::Won(_) | Reading::Draw => self == Place::Expect,
            Reading::Input(input) => self.inputs().contains(&input),
            Reading::Grade(_) => self == Place::CombatClaim,
        }
    }

    /// What to do about a reading that is out of scope here.
    pub(super) fn advice(self, reading: Reading) -> Phrase {
        match (self, reading) {
            (Place::Constant, _) => phrase!(
                "this must be a constant: numbers, params and fns only",
                "ここは定数です。使えるのは数、param、fn だけです"
            ),
            (Place::Function, _) => phrase!(
                "a fn sees only its arguments, top-level params and other fns: pass the value in",
                "fn から見えるのは引数、最上位の param、ほかの fn だけです。引数で渡してください"
            ),
            (Place::Build, _) => phrase!(
                "this is worked out before the battle, from the fighter's own stats alone",
                "ここは戦闘の前に計算されるので、自分の能力値しか使えません"
            ),
            (Place::Given, _) => phrase!(
                "`given` reads only stats and `a has TECHNIQUE`",
                "given で使えるのは能力値と「a has 術」だけです"
            ),
            (Place::Formula(inputs), _) => {
                let Phrase { en, ja } =
                    Phrase::from_fn(|lang| lang.list(inputs.iter().map(|input| input.word())));
                phrase!("this formula can read: {en}", "この式で使える値：{ja}")
            }
            (_, Reading::Field(..)) => phrase!(
                "`user` and `target` exist in a technique's blocks and in `aim`, `attacking`, `attacked` and `damaged`; use `self` or `opponent`",
                "user と target が使えるのは術のブロックと aim、attacking、attacked、damaged です。ここでは self か opponent を使います"
            ),
            (_, Reading::Cost | Reading::Using(_)) => phrase!(
                "it exists in a technique's blocks and in `consider`, `pay`, `aim`, `attacking`, `attacked` and `damaged`",
                "使えるのは術のブロックと consider、pay、aim、attacking、attacked、damaged です"
            ),
            (_, Reading::Uses | Reading::LastUsed) => phrase!(
                "it exists in a technique's `cost`, `when` and blocks",
                "使えるのは術の cost、when とブロックです"
            ),
            (_, Reading::Damage) => phrase!(
                "it exists in `attacking`, `attacked` and `damaged`; a technique reads what it has landed as `dealt`",
                "使えるのは attacking、attacked、damaged です。術が与えたダメージは dealt で読めます"
            ),
            (_, Reading::Dealt) => phrase!(
                "it exists in a technique's `attack` and `after`",
                "使えるのは術の attack と after です"
            ),
            (_, Reading::Has(..)) => phrase!(
                "only tests and properties can look at a list",
                "術のリストを調べられるのは test と property だけです"
            ),
            _ => phrase!(
                "it exists in the `expect` lines of tests and properties",
                "使えるのは test と property の expect です"
            ),
        }
    }
}
