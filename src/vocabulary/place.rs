//! Where code can stand.

use super::combat::Input;
use super::word::{Places, Spelt, word};
use crate::lang::Lang;

words! {
    /// A technique's blocks, in the order that they run.
    Stage {
        Special = word(["special", "特殊効果"], "0.1", ["A technique's first block, before any hit", "術の特殊効果。攻撃より先に実行します"])
            .labelled(["special", "特殊効果"]);
        Attack = word(["attack", "攻撃効果"], "0.1", ["A technique's second block, which may deal hits", "術の攻撃効果。deal で攻撃できます"])
            .labelled(["attack", "攻撃効果"]);
        After = word(["after", "追加効果"], "0.1", ["A technique's last block, after its hits", "術の追加効果。攻撃のあとに実行します"])
            .labelled(["after", "追加効果"]);
    }
}

words! {
    /// The moments at which a status can act.
    Hook {
        TurnStart = word(["turn_start", "ターン開始時"], "0.1", ["Fires once both fighters have gained their action points", "双方に行動力が加算されたあとに発動します"])
            .worded(["as a turn starts", "ターン開始時"]);
        Choose = word(["choose", "行動時"], "0.1", ["Fires whenever the holder is to act, even with nothing to use", "行動者になるたびに発動します。使える術がなくても発動します"])
            .worded(["when the holder is to act", "行動者になったとき"]);
        Consider = word(["consider", "術選択時"], "0.1", ["Fires for each unused copy whose `when` holds, and may change its cost or skip it", "when を満たす未使用の術ごとに発動し、消費を変えたり飛ばしたりできます"])
            .worded(["when the holder weighs a technique", "術を選ぶとき"]);
        Pay = word(["pay", "支払時"], "0.1", ["Fires after the holder pays for a technique", "術の消費行動力を支払ったあとに発動します"])
            .worded(["after the holder pays a cost", "行動力を支払ったとき"]);
        Aim = word(["aim", "対象決定時"], "0.1", ["Fires as the holder's technique activates", "自分の術が発動する直前に発動します"])
            .worded(["as the holder's technique is aimed", "術の対象を決めるとき"]);
        Targeted = word(["targeted", "被対象時"], "0.3", ["Fires when the other fighter's technique is aimed at the holder, and may cancel or swap it", "相手の術の対象になったときに発動します。不発にしたり、対象を入れ替えたりできます"])
            .worded(["when the opponent's technique is aimed at the holder", "相手の術の対象になったとき"]);
        Attacking = word(["attacking", "攻撃時"], "0.1", ["Fires for a hit by the holder, before it lands", "自分の攻撃が当たる前に発動します"])
            .worded(["on a hit by the holder", "攻撃するとき"]);
        Attacked = word(["attacked", "被攻撃時"], "0.1", ["Fires for a hit on the holder, before it lands", "自分への攻撃が当たる前に発動します"])
            .worded(["on a hit on the holder", "攻撃を受けるとき"]);
        Damaged = word(["damaged", "被ダメージ時"], "0.1", ["Fires after a hit of 1 or more on the holder", "攻撃で1以上のダメージを受けたあとに発動します"])
            .worded(["after the holder takes damage from a hit", "攻撃でダメージを受けたとき"]);
        Gaining = word(["gaining", "増加時"], "0.2", ["`on gaining X` fires just before the holder's life, ap, or a status of that name or tag rises", "「on gaining X」は、自分の life、ap、またはその名前かタグの状態が増える直前に発動します"]);
        Losing = word(["losing", "減少時"], "0.3", ["`on losing life` fires after a hit or an assignment lowers the holder's life", "「on losing life」は、攻撃や効果で生命力が減ったあとに発動します"])
            .worded(["after the holder loses life", "生命力が減ったとき"]);
        Activated = word(["activated", "発動終了時"], "0.2", ["Fires once the holder's technique has run to its end", "自分の術が最後まで発動したあとに発動します"])
            .worded(["after the holder's technique has run", "術を使い終えたとき"]);
        TurnEnd = word(["turn_end", "ターン終了時"], "0.1", ["Fires at the end of every turn, the last included", "毎ターンの終わりに発動します。最終ターンも含みます"])
            .worded(["as a turn ends", "ターン終了時"]);
        Expire = word(["expire", "失効時"], "0.3", ["Fires after stacks run out by `lasts`, even if none is left", "lasts の期限で数が減ったあとに発動します。残りが0でも発動します"])
            .worded(["when stacks run out", "持続が切れたとき"]);
        Dying = word(["dying", "瀕死時"], "0.1", ["Fires at a life check that finds the holder at 0 or less", "生命力の確認で0以下だったときに発動します"])
            .worded(["when the holder's life is 0 or less", "生命力が0以下になったとき"]);
    }
}

impl Hook {
    /// Whether a name follows it, as in `on gaining life`.
    pub(crate) fn takes_a_subject(self) -> bool {
        matches!(self, Hook::Gaining | Hook::Losing)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Constant,
    Function,
    /// `slots`, `max_life`, `requires` and the like: a fighter's own stats, before the battle.
    Build,
    /// A status's `initial`, which may also ask about the list.
    Initial,
    /// The keys of `order`.
    Order,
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
    /// A formula of Aの魔法陣 combat, and what it can read.
    Formula(&'static [Input]),
    CombatClaim,
}

impl Place {
    pub(super) const fn alone(self) -> Places {
        const FIRST_STAGE: usize = 12;
        Places(
            1 << match self {
                Place::Constant => 0,
                Place::Function => 1,
                Place::Build => 2,
                Place::Fighter => 3,
                Place::Price => 4,
                Place::Given => 5,
                Place::Setup => 6,
                Place::Always => 7,
                Place::Expect => 8,
                Place::Formula(_) | Place::CombatClaim => 9,
                Place::Initial => 10,
                Place::Order => 11,
                Place::Stage(stage) => FIRST_STAGE + stage as usize,
                Place::Hook(hook) => FIRST_STAGE + Stage::ALL.len() + hook as usize,
            },
        )
    }

    pub(crate) fn is_in(self, places: Places) -> bool {
        places.overlap(self.alone())
    }

    /// Whether the fighters are called `a` and `b`.
    pub(crate) fn is_check(self) -> bool {
        self.is_in(Places::CHECKS)
    }

    pub(crate) fn inputs(self) -> &'static [Input] {
        match self {
            Place::Formula(inputs) => inputs,
            Place::CombatClaim => Input::OF_CLAIM,
            _ => &[],
        }
    }
}

impl Places {
    pub(super) const EVERYWHERE: Places = Places(u32::MAX);
    pub(super) const STAGES: Places = Places::stages(&Stage::ALL);
    pub(crate) const HOOKS: Places = Places::hooks(&Hook::ALL);
    pub(crate) const HITS: Places =
        Places::hooks(&[Hook::Attacking, Hook::Attacked, Hook::Damaged]);
    pub(crate) const TECHNIQUE: Places = Places::STAGES.and(Place::Price);
    /// Wherever a technique in play has a user and a target.
    pub(super) const AIMED: Places = Places::STAGES.or(Places::HITS).or(Places::hooks(&[
        Hook::Aim,
        Hook::Targeted,
        Hook::Activated,
    ]));
    /// Those that the first release did not have. A word's being allowed there reserves no name.
    pub(super) const LATER: Places = Places::hooks(&[
        Hook::Gaining,
        Hook::Activated,
        Hook::Targeted,
        Hook::Losing,
        Hook::Expire,
    ])
    .and(Place::Order);
    /// The rules' own code that runs during a battle.
    pub(crate) const RULES: Places =
        Places::TECHNIQUE.or(Places::HOOKS).and(Place::Fighter).and(Place::Order);
    pub(super) const CLAIMS: Places = Place::Always.alone().and(Place::Expect);
    pub(super) const CHECKS: Places = Places::CLAIMS.and(Place::Given).and(Place::Setup);
    pub(crate) const BATTLE: Places = Places::RULES.or(Places::CLAIMS).and(Place::Setup);
    pub(super) const BLOCKS: Places = Places::STAGES.or(Places::HOOKS).and(Place::Setup);

    pub(super) const fn stages(stages: &[Stage]) -> Places {
        match stages {
            [] => Places(0),
            [first, rest @ ..] => Places::stages(rest).and(Place::Stage(*first)),
        }
    }

    pub(super) const fn hooks(hooks: &[Hook]) -> Places {
        match hooks {
            [] => Places(0),
            [first, rest @ ..] => Places::hooks(rest).and(Place::Hook(*first)),
        }
    }

    pub(super) const fn or(self, others: Places) -> Places {
        Places(self.0 | others.0)
    }

    pub(super) const fn and(self, place: Place) -> Places {
        self.or(place.alone())
    }

    pub(super) const fn but(self, place: Place) -> Places {
        self.without(place.alone())
    }

    pub(super) const fn without(self, others: Places) -> Places {
        Places(self.0 & !others.0)
    }

    pub(crate) fn overlap(self, others: Places) -> bool {
        self.0 & others.0 != 0
    }

    /// In words, the largest groups first.
    pub(crate) fn describe(mut self, lang: Lang) -> String {
        let but_consider = Places::HOOKS.but(Place::Hook(Hook::Consider));
        let groups = [
            (Places::EVERYWHERE, "any formula", "すべての式"),
            (
                Place::Build.alone(),
                "`slots`, `max_life`, `start_life`, `life_limit`, `requires`",
                "slots、max_life、start_life、life_limit、requires",
            ),
            (Place::Initial.alone(), "`initial`", "initial"),
            (Place::Order.alone(), "`order`", "order"),
            (Place::Fighter.alone(), "`ap_gain`, `judge`", "ap_gain、judge"),
            (Place::Price.alone(), "a technique's `cost` and `when`", "術の cost と when"),
            (Places::STAGES, "a technique's blocks", "術のブロック"),
            (Places::HOOKS, "a status's hooks", "状態のフック"),
            (but_consider, "a status's hooks (not `consider`)", "consider 以外のフック"),
            (Places::CHECKS, "tests and properties", "test と property"),
        ];
        let groups = groups.map(|(places, en, ja)| (places, lang.pick(en, ja).to_owned()));
        let code = |place: Place, text: &str| {
            (place.alone(), lang.pick(format!("`{text}`"), text.to_owned()))
        };
        let stages = Stage::ALL.map(|stage| code(Place::Stage(stage), stage.word()));
        let hooks = Hook::ALL.map(|hook| code(Place::Hook(hook), &format!("on {}", hook.word())));
        let lines = [
            code(Place::Given, "given"),
            code(Place::Setup, "setup"),
            code(Place::Always, "always"),
            code(Place::Expect, "expect"),
        ];
        let mut names = Vec::new();
        for (places, name) in groups.into_iter().chain(stages).chain(hooks).chain(lines) {
            if self.0 & places.0 == places.0 {
                self.0 &= !places.0;
                names.push(name);
            }
        }
        lang.list(names)
    }
}
