//! The ready-made parts. They use only the language's own words, so they fit any game.
//!
//! They are in English, and are respelt for a Japanese page. `<rate=1>` becomes a new param, `@`
//! what is there already, `~` a name from the rules, and `$` the status that an effect brings.

use crate::vocabulary::{Stage, Who};

/// Each kind of param, by its English and its Japanese name.
pub(super) const PARAMS: [(&str, &str); 6] = [
    ("rate", "倍率"),
    ("power", "量"),
    ("times", "回数"),
    ("portion", "割合"),
    ("threshold", "基準"),
    ("boost", "強化倍率"),
];

/// Its words in English and Japanese, and its code.
pub(super) type Part = (&'static str, &'static str, &'static str);

pub(super) struct Effect {
    pub(super) part: Part,
    /// Whom a technique that does only this is aimed at.
    pub(super) side: Who,
    /// Where it must stand in a technique, if that matters.
    pub(super) stage: Option<Stage>,
    /// The body of the status that it gives. `&` is where its params go.
    pub(super) status: Option<&'static str>,
}

const fn on(side: Who, part: Part) -> Effect {
    Effect { part, side, stage: None, status: None }
}

impl Effect {
    const fn during(self, stage: Stage) -> Effect {
        Effect { stage: Some(stage), ..self }
    }

    const fn giving(self, status: &'static str) -> Effect {
        Effect { status: Some(status), ..self }
    }
}

const OWN: Who = Who::Own;
const FOE: Who = Who::Opponent;

/// `~` is a stat.
pub(super) const HIT: Effect =
    on(FOE, ("Deal damage by ~", "~に応じたダメージを与える", "deal ~ * <rate=1>"))
        .during(Stage::Attack);

pub(super) const EFFECTS: [Effect; 30] = [
    on(FOE, ("Deal a fixed damage", "決まったダメージを与える", "deal <power=3>"))
        .during(Stage::Attack),
    on(OWN, ("Heal", "生命力を回復する", "self.life += <power=3>")),
    on(OWN, ("Heal each turn, for some turns", "数ターンの間、毎ターン回復する", "self.$ += 1"))
        .giving("lasts = 3; max_stacks = 1 & on turn_end { self.life += <power=2> }"),
    on(
        FOE,
        ("Hurt each turn, for some turns", "数ターンの間、毎ターン生命力を削る", "opponent.$ += 1"),
    )
    .giving("lasts = 3; max_stacks = 1 & on turn_end { self.life -= <power=1> }"),
    on(OWN, ("Hit harder, for some turns", "数ターンの間、与えるダメージを増やす", "self.$ += 1"))
        .giving("lasts = 3; max_stacks = 1 & on attacking { damage *= <rate=1.5> }"),
    on(
        OWN,
        ("Take less damage, for some turns", "数ターンの間、受けるダメージを減らす", "self.$ += 1"),
    )
    .giving("lasts = 3; max_stacks = 1 & on attacked { damage *= <rate=0.5> }"),
    on(
        FOE,
        (
            "Raise the opponent's costs, for some turns",
            "数ターンの間、相手の消費行動力を増やす",
            "opponent.$ += 1",
        ),
    )
    .giving("lasts = 2; max_stacks = 1 & on consider { cost += <power=1> }"),
    on(OWN, ("Send back the next hit", "次に受ける攻撃を跳ね返す", "self.$ += <times=1>"))
        .giving("priority = 1 & on attacked { deal damage * <rate=1>\nnegate\nconsume }"),
    on(OWN, ("Stop the next hit", "次に受ける攻撃を無効にする", "self.$ += <times=1>"))
        .giving("& on attacked { negate; consume }"),
    on(OWN, ("Strengthen the next hit", "次の攻撃を強くする", "self.$ += <times=1>"))
        .giving("& on attacking { damage *= <rate=2>; consume }"),
    on(OWN, ("Survive one knockout", "一度だけ倒れずに踏みとどまる", "self.$ += 1"))
        .giving("max_stacks = 1 & on dying { self.life = <power=1>; consume }"),
    on(FOE, ("Make the opponent wait out a turn", "相手を1ターン待機させる", "opponent.$ += 1"))
        .giving("max_stacks = 1 & on choose { wait; consume }"),
    on(
        FOE,
        (
            "Cancel the opponent's next technique",
            "相手の次の術を不発にする",
            "opponent.$ += <times=1>",
        ),
    )
    .giving("& on aim { cancel; consume }"),
    on(OWN, ("Gain action points", "行動力を得る", "self.ap += <power=2>")),
    on(FOE, ("Take away action points", "相手の行動力を減らす", "opponent.ap -= <power=2>")),
    on(FOE, ("Take life, without a hit", "相手の生命力を直接減らす", "opponent.life -= <power=1>")),
    on(
        OWN,
        (
            "Heal by the damage dealt",
            "与えたダメージに応じて回復する",
            "self.life += dealt * <portion=0.5>",
        ),
    )
    .during(Stage::After),
    on(OWN, ("Suffer a recoil", "反動を受ける", "self.life -= dealt * <portion=0.5>"))
        .during(Stage::After),
    on(OWN, ("Pay with life", "生命力を代償にする", "self.life -= <power=2>")),
    on(
        FOE,
        (
            "Copy the opponent's last technique",
            "相手の直前の術をまねる",
            "perform opponent.previous",
        ),
    ),
    on(OWN, ("Use the other techniques again", "ほかの術をもう一度使えるようにする", "refresh")),
    on(OWN, ("Vanish after one use", "一度使うと消滅する", "vanish")).during(Stage::After),
    on(OWN, ("Multiply the damage", "そのダメージを何倍かにする", "damage *= <rate=1.5>")),
    on(OWN, ("Add to the damage", "そのダメージを増やす", "damage += <power=1>")),
    on(OWN, ("Lower the cost", "消費行動力を減らす", "cost -= <power=1>")),
    on(OWN, ("Negate it", "無効にする", "negate")),
    on(OWN, ("Cancel the technique", "その術を不発にする", "cancel")),
    on(OWN, ("Turn the technique round", "術の対象を入れ替える", "swap")),
    on(OWN, ("Rule the technique out", "その術を使えなくする", "skip")),
    on(OWN, ("Spend a stack", "この状態を1つ減らす", "consume")),
];

/// `~` is a status.
pub(super) const WITH_A_STATUS: [Effect; 3] = [
    on(FOE, ("Give the opponent ~", "相手に~を与える", "opponent.~ += <times=1>")),
    on(OWN, ("Gain ~", "自分に~を付ける", "self.~ += <times=1>")),
    on(FOE, ("Ignore ~", "~を無視する", "ignore ~")).during(Stage::Special),
];

pub(super) const CONDITIONS: [Part; 9] = [
    (
        "the opponent is at half life or less",
        "相手の生命力が半分以下",
        "opponent.life <= opponent.max_life * <portion=0.5>",
    ),
    (
        "own life is half or less",
        "自分の生命力が半分以下",
        "self.life <= self.max_life * <portion=0.5>",
    ),
    (
        "own life is below the opponent's",
        "自分の生命力が相手より少ない",
        "self.life < opponent.life",
    ),
    ("it is some turn or later", "決まったターン以降", "turn >= <threshold=3>"),
    ("it is some turn or earlier", "決まったターンまで", "turn <= <threshold=2>"),
    ("damage was dealt", "ダメージを与えた", "dealt > 0"),
    ("the hit is large", "そのダメージが大きい", "damage >= <threshold=5>"),
    ("this is its first use", "初めて使う", "uses == 0"),
    (
        "the opponent has action points left",
        "相手に行動力が残っている",
        "opponent.ap >= <threshold=2>",
    ),
];
pub(super) const ABOUT_A_STAT: [Part; 1] = [("~ is high", "~が高い", "~ >= <threshold=3>")];
pub(super) const ABOUT_A_STATUS: [Part; 2] = [
    ("the opponent has ~", "相手に~がある", "opponent.~ > 0"),
    ("there is no ~ on oneself", "自分に~がない", "self.~ == 0"),
];
pub(super) const ABOUT_A_SCHOOL: [Part; 2] = [
    ("the technique in play is ~", "使っている術が~", "using ~"),
    ("the opponent last used ~", "相手の直前の術が~", "opponent.previous is ~"),
];

pub(super) const VALUE_WRAPPERS: [Part; 2] = [
    ("Multiply it by a number", "倍率をかける", "@ * <rate=1.5>"),
    ("Add a number to it", "数を足す", "@ + <power=1>"),
];

pub(super) const FIELDS: [Part; 6] = [
    ("One copy at most", "一人一つまでにする", "max_copies = 1"),
    ("Take two slots", "枠を二つ使う", "slots = 2"),
    ("Last some turns", "続くターン数を決める", "lasts = 3"),
    ("Limit its stacks", "重ねられる数を決める", "max_stacks = 1"),
    ("Everyone starts with it", "全員が最初から持つ", "initial = 1"),
    ("Have tags", "タグを付ける", "tags = []"),
];

pub(super) const NUMBERS: [&str; 15] =
    ["1 / 4", "1 / 3", "0.5", "0.8", "1", "1.2", "1.5", "2", "2.5", "3", "4", "5", "6", "8", "10"];
