//! The words of expressions.

use super::place::{Hook, Place, Stage};
use super::word::{Places, word};
use crate::number::Number;

const PRICED: Places =
    Places::AIMED.or(Places::hooks(&[Hook::Consider, Hook::Pay])).and(Place::Order);

words! {
    /// What a bare word reads of the battle.
    Variable, is_condition: bool {
        Turn = word("turn", "0.1", ["The turn, from 1", "現在のターン数（1から）"])
            .at(Places::BATTLE)
            .labelled(["turn", "ターン"]).worded(["the turn number", "ターン数"]), false;
        Cost = word("cost", "0.1", ["What the technique in play costs", "その術の消費行動力"])
            .at(PRICED)
            .labelled(["cost", "消費"]).worded(["the cost", "消費行動力"]), false;
        Uses = word("uses", "0.1", ["How often this copy has been activated before", "この術をこれまでに使った回数（同じ術でも一つずつ数えます）"])
            .at(Places::TECHNIQUE)
            .labelled(["uses", "使用回数"]).worded(["this copy's earlier uses", "これまでの使用回数"]), false;
        LastUsed = word("last_used", "0.1", ["The turn in which this copy was last used, or 0", "この術を前回使ったターン。まだなら0"])
            .at(Places::TECHNIQUE)
            .labelled(["last used", "前回のターン"]).worded(["the turn of its last use", "前回使ったターン"]), false;
        Damage = word("damage", "0.1", ["The hit, unrounded; in `damaged`, what landed", "その攻撃のダメージ（四捨五入の前）。damaged では実際に受けた量"])
            .at(Places::HITS)
            .labelled(["damage", "ダメージ"]).worded(["the damage", "ダメージ"])
            .elsewhere(["a technique reads what it has landed as `dealt`", "術が与えたダメージは dealt で読めます"]), false;
        Dealt = word("dealt", "0.1", ["What this activation's hits have landed, overkill too", "この発動で与えたダメージの合計"])
            .at(Places::stages(&[Stage::Attack, Stage::After]).and(Place::Hook(Hook::Activated)))
            .labelled(["dealt", "与ダメージ"]).worded(["the damage dealt", "与えたダメージ"])
            .elsewhere(["a hook on a hit, such as `damaged`, reads that hit as `damage`", "damaged など攻撃に反応するフックでは、そのダメージを damage で読めます"]), false;
        Amount = word("amount", "0.2", ["How much the holder is about to gain, before any limit", "これから増える量（上限を適用する前）"])
            .at(Places::hooks(&[Hook::Gaining]))
            .labelled(["amount", "増加量"]).worded(["the amount", "増える量"]), false;
        Vanished = word("vanished", "0.2", ["Whether the copy that was used has vanished", "使った術が消滅したかどうか"])
            .at(Places::hooks(&[Hook::Activated]))
            .worded(["the copy has vanished", "その術が消滅済み"]), true;
        Draw = word("draw", "0.1", ["Whether the battle was a draw", "引き分けだったかどうか"])
            .at(Place::Expect.alone()), true;
    }
}

words! {
    /// The readings that need a status, a fighter or a name to go with them.
    Query, stands_alone: bool {
        Stacks = word("stacks", "0.1", ["The holder's stacks of this status", "この状態の現在の数"])
            .at(Places::HOOKS)
            .elsewhere(["elsewhere name the fighter and the status, as in `self.STATUS`", "ほかでは「self.状態名」のように書きます"]), true;
        Using = word("using", "0.1", ["`using NAME`: whether the technique in play is that one, or of that school or tag", "「using 名前」で、使用中の術がその術（またはその系統、タグ）かどうかを調べます"])
            .at(PRICED), true;
        Has = word("has", "0.1", ["`WHO has NAME`: whether the list holds that technique, or one of that school or tag", "「誰 has 名前」で、その術（またはその系統、タグの術）を習得しているかどうかを調べます"])
            .at(Places::CLAIMS.and(Place::Given).and(Place::Initial))
            .elsewhere([
                "note it in a status, as in `initial = if self has NAME { 1 } else { 0 }`, and read that",
                "「initial = if self has 名前 { 1 } else { 0 }」のように状態に控えておき、その状態を読んでください",
            ]), false;
        Previous = word("previous", "0.2", ["`WHO.previous`: the last technique that WHO activated, for `is`, `using` and `perform`", "「誰.previous」は直前に発動した術です。is、using、perform と組み合わせます"])
            .at(Places::BATTLE), false;
        Is = word("is", "0.2", ["`WHO.previous is NAME` asks about a technique, school or tag; `WHO is WHO`, whether two fighters are one", "「誰.previous is 名前」で術や系統、タグを、「誰 is 誰」で同じキャラクターかどうかを調べます"])
            .at(Places::BATTLE), false;
        Used = word("used", "0.1", ["`a.used(TECHNIQUE)`: how often it has been activated", "「a.used(術)」で、その術を発動した回数を読みます"])
            .at(Places::CLAIMS), false;
        Won = word("won", "0.1", ["`a.won`: whether that fighter won", "「a.won」で、勝ったかどうかを調べます"])
            .at(Place::Expect.alone()), false;
    }
}

const NO_TARGET: [&str; 2] = ["use `self` or `opponent`", "ここでは self か opponent を使います"];

words! {
    /// In tests and properties, `a` is `Own` and `b` is `Opponent`.
    Who {
        Own = word("self", "0.1", ["The technique's user, or the status's holder", "自分（術の使用者、または状態の持ち主）"])
            .at(Places::RULES.and(Place::Build).and(Place::Initial))
            .labelled(["", ""]).worded(["own ", "自分の"]);
        Opponent = word("opponent", "0.1", ["The other fighter", "相手"])
            .at(Places::RULES)
            .labelled(["opponent's ", "相手の"]).worded(["the opponent's ", "相手の"]);
        User = word("user", "0.1", ["The user of the technique in play", "その術の使用者"])
            .at(Places::AIMED).elsewhere(NO_TARGET)
            .labelled(["user's ", "使用者の"]).worded(["the user's ", "使用者の"]);
        Target = word("target", "0.1", ["The target of the technique in play", "その術の対象"])
            .at(Places::AIMED).elsewhere(NO_TARGET)
            .labelled(["target's ", "対象の"]).worded(["the target's ", "対象の"]);
    }
}

words! {
    /// The fighters of a test or a property.
    Contestant, who: Who {
        A = word("a", "0.1", ["The first fighter of a test or a property", "test や property の一人目"]).at(Places::CHECKS), Who::Own;
        B = word("b", "0.1", ["The second fighter of a test or a property", "test や property の二人目"]).at(Places::CHECKS), Who::Opponent;
    }
}

words! {
    /// The numbers that a fighter has under any rules.
    Gauge {
        Life = word("life", "0.1", ["A fighter's life now", "現在の生命力"]).at(Places::BATTLE).labelled(["life", "生命力"]);
        Ap = word("ap", "0.1", ["A fighter's action points now", "現在の行動力"]).at(Places::BATTLE).labelled(["AP", "行動力"]);
        MaxLife = word("max_life", "0.1", ["The ceiling of a fighter's life", "生命力の上限"])
            .at(Places::BATTLE).labelled(["max life", "初期生命力"]);
    }
}

words! {
    Literal {
        True = word("true", "0.1", ["The condition that always holds", "常に成り立つ条件"]).at(Places::EVERYWHERE);
        False = word("false", "0.1", ["The condition that never holds", "決して成り立たない条件"]).at(Places::EVERYWHERE);
        None = word("none", "0.1", ["No limit, for `max_copies` and `max_stacks`", "max_copies や max_stacks を「上限なし」にします"]);
    }
}

words! {
    /// How the engine rounds by itself.
    Rounding {
        Nearest = word("nearest", "0.2", ["Rounds to the nearest whole number; halves go away from zero", "端数を四捨五入します"]).labelled(["to the nearest", "四捨五入"]);
        Down = word("down", "0.2", ["Rounds toward zero", "端数を切り捨てます（0に近い側へ）"]).labelled(["toward zero", "切り捨て"]);
        Up = word("up", "0.2", ["Rounds away from zero", "端数を切り上げます（0から遠い側へ）"]).labelled(["away from zero", "切り上げ"]);
    }
}

impl Rounding {
    #[inline(always)]
    pub(crate) fn apply(self, number: Number) -> i64 {
        number.away_from_zero_if(|rest, denominator| match self {
            Rounding::Nearest => rest >= denominator - rest,
            Rounding::Down => false,
            Rounding::Up => rest > 0,
        })
    }
}

words! {
    Builtin, takes_several: bool {
        Min = word("min", "0.1", ["The least of two or more numbers", "二つ以上の数のうち最小のもの"]).at(Places::EVERYWHERE), true;
        Max = word("max", "0.1", ["The greatest of two or more numbers", "二つ以上の数のうち最大のもの"]).at(Places::EVERYWHERE), true;
        Abs = word("abs", "0.1", ["A number without its sign", "絶対値"]).at(Places::EVERYWHERE).labelled(["abs", "絶対値"]), false;
        Round = word("round", "0.1", ["The nearest whole number; halves go away from zero", "四捨五入"]).at(Places::EVERYWHERE).labelled(["round", "四捨五入"]), false;
        Floor = word("floor", "0.1", ["Rounded down", "切り捨て"]).at(Places::EVERYWHERE).labelled(["floor", "切り捨て"]), false;
        Ceil = word("ceil", "0.1", ["Rounded up", "切り上げ"]).at(Places::EVERYWHERE).labelled(["ceil", "切り上げ"]), false;
    }
}
