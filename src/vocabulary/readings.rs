//! The words of expressions.

use super::place::{Hook, Place, Stage};
use super::word::{Places, word};
use crate::number::Number;

const PRICED: Places =
    Places::AIMED.or(Places::hooks(&[Hook::Consider, Hook::Pay])).and(Place::Order);

words! {
    /// What a bare word reads of the battle.
    Variable, is_condition: bool {
        Turn = word(["turn", "ターン数"], "0.1", ["The turn, from 1", "現在のターン数（1から）"])
            .at(Places::BATTLE)
            .labelled(["turn", "ターン"]).worded(["the turn number", "ターン数"]), false;
        Cost = word(["cost", "消費行動力"], "0.1", ["What the technique in play costs", "その術の消費行動力"])
            .at(PRICED)
            .labelled(["cost", "消費"]).worded(["the cost", "消費行動力"]), false;
        Uses = word(["uses", "使用回数"], "0.1", ["How often this copy has been activated before", "この術をこれまでに使った回数（同じ術でも一つずつ数えます）"])
            .at(Places::TECHNIQUE)
            .labelled(["uses", "使用回数"]).worded(["this copy's earlier uses", "これまでの使用回数"]), false;
        LastUsed = word(["last_used", "前回使用ターン"], "0.1", ["The turn in which this copy was last used, or 0", "この術を前回使ったターン。まだなら0"])
            .at(Places::TECHNIQUE)
            .labelled(["last used", "前回のターン"]).worded(["the turn of its last use", "前回使ったターン"]), false;
        Damage = word(["damage", "ダメージ"], "0.1", ["The hit, unrounded; in `damaged`, what landed", "その攻撃のダメージ（四捨五入の前）。damaged では実際に受けた量"])
            .at(Places::HITS)
            .labelled(["damage", "ダメージ"]).worded(["the damage", "ダメージ"])
            .elsewhere(["a technique reads what it has landed as `dealt`", "術が与えたダメージは dealt で読めます"]), false;
        Dealt = word(["dealt", "与ダメージ"], "0.1", ["What this activation's hits have landed, overkill too", "この発動で与えたダメージの合計"])
            .at(Places::stages(&[Stage::Attack, Stage::After]).and(Place::Hook(Hook::Activated)))
            .labelled(["dealt", "与ダメージ"]).worded(["the damage dealt", "与えたダメージ"])
            .elsewhere(["a hook on a hit, such as `damaged`, reads that hit as `damage`", "damaged など攻撃に反応するフックでは、そのダメージを damage で読めます"]), false;
        Amount = word(["amount", "増減量"], "0.2", ["The rise to come, before any limit; the life lost; or the stacks that ran out", "これから増える量（上限の適用前）、減った生命力、または持続が切れた数"])
            .at(Places::hooks(&[Hook::Gaining, Hook::Losing, Hook::Expire]))
            .labelled(["amount", "増減量"]).worded(["the amount", "増える量"]), false;
        Vanished = word(["vanished", "消滅済み"], "0.2", ["Whether the copy that was used has vanished", "使った術が消滅したかどうか"])
            .at(Places::hooks(&[Hook::Activated]))
            .worded(["the copy has vanished", "その術が消滅済み"]), true;
        Draw = word(["draw", "引き分け"], "0.1", ["Whether the battle was a draw", "引き分けだったかどうか"])
            .at(Place::Expect.alone()), true;
    }
}

words! {
    /// The readings that need a status, a fighter or a name to go with them.
    Query {
        Stacks = word(["stacks", "累積数"], "0.1", ["The holder's stacks of this status", "この状態の現在の数"])
            .at(Places::HOOKS)
            .elsewhere(["elsewhere name the fighter and the status, as in `self.STATUS`", "ほかでは「self.状態名」のように書きます"]);
        Using = word(["using", "使用中"], "0.1", ["`using NAME`: whether the technique in play is that one, or of that school or tag", "「using 名前」で、使用中の術がその術（またはその系統、タグ）かどうかを調べます"])
            .at(PRICED);
        Has = word(["has", "習得"], "0.1", ["`WHO has NAME`: whether the list holds that technique, or one of that school or tag", "「誰 has 名前」で、その術（またはその系統、タグの術）を習得しているかどうかを調べます"])
            .at(Places::CLAIMS.and(Place::Given).and(Place::Initial))
            .elsewhere([
                "note it in a status, as in `initial = if self has NAME { 1 } else { 0 }`, and read that",
                "「initial = if self has 名前 { 1 } else { 0 }」のように状態に控えておき、その状態を読んでください",
            ]);
        Previous = word(["previous", "直前の術"], "0.2", ["`WHO.previous`: the last technique that WHO activated, for `is`, `using` and `perform`", "「誰.previous」は直前に発動した術です。is、using、perform と組み合わせます"])
            .at(Places::BATTLE);
        Chosen = word(["chosen", "選んだ術"], "0.3", ["`WHO.chosen is NAME`: whether WHO has paid for such a technique in this round", "「誰.chosen is 名前」で、今の行動でその術（またはその系統、タグの術）の消費を支払ったかどうかを調べます"])
            .at(Places::BATTLE);
        Is = word(["is", "が"], "0.2", ["`WHO.previous is NAME` asks about a technique, school or tag; `WHO is WHO`, whether two fighters are one", "「誰.previous is 名前」で術や系統、タグを、「誰 is 誰」で同じキャラクターかどうかを調べます"])
            .at(Places::BATTLE);
        Used = word(["used", "発動回数"], "0.1", ["`a.used(TECHNIQUE)`: how often it has been activated", "「a.used(術)」で、その術を発動した回数を読みます"])
            .at(Places::CLAIMS);
        Won = word(["won", "勝利"], "0.1", ["`a.won`: whether that fighter won", "「a.won」で、勝ったかどうかを調べます"])
            .at(Place::Expect.alone());
    }
}

const NO_TARGET: [&str; 2] = ["use `self` or `opponent`", "ここでは self か opponent を使います"];

words! {
    /// In tests and properties, `a` is `Own` and `b` is `Opponent`.
    Who {
        Own = word(["self", "自分"], "0.1", ["The technique's user, or the status's holder", "自分（術の使用者、または状態の持ち主）"])
            .at(Places::RULES.and(Place::Build).and(Place::Initial))
            .labelled(["", ""]).worded(["own ", "自分の"]);
        Opponent = word(["opponent", "相手"], "0.1", ["The other fighter", "相手"])
            .at(Places::RULES)
            .labelled(["opponent's ", "相手の"]).worded(["the opponent's ", "相手の"]);
        User = word(["user", "使用者"], "0.1", ["The user of the technique in play", "その術の使用者"])
            .at(Places::AIMED).elsewhere(NO_TARGET)
            .labelled(["user's ", "使用者の"]).worded(["the user's ", "使用者の"]);
        Target = word(["target", "対象"], "0.1", ["The target of the technique in play", "その術の対象"])
            .at(Places::AIMED).elsewhere(NO_TARGET)
            .labelled(["target's ", "対象の"]).worded(["the target's ", "対象の"]);
    }
}

impl Who {
    /// What a technique may be aimed at.
    pub(crate) const SIDES: [Who; 2] = [Who::Own, Who::Opponent];
}

impl Query {
    /// Whether `WHO.` and this word stand for a technique.
    pub(crate) fn is_a_technique(self) -> bool {
        matches!(self, Query::Previous | Query::Chosen)
    }
}

words! {
    /// The fighters of a test or a property.
    Contestant, who: Who {
        A = word(["a", "甲"], "0.1", ["The first fighter of a test or a property", "test や property の一人目"]).at(Places::CHECKS), Who::Own;
        B = word(["b", "乙"], "0.1", ["The second fighter of a test or a property", "test や property の二人目"]).at(Places::CHECKS), Who::Opponent;
    }
}

words! {
    /// The numbers that a fighter has under any rules.
    Gauge {
        Life = word(["life", "生命力"], "0.1", ["A fighter's life now", "現在の生命力"]).at(Places::BATTLE).labelled(["life", "生命力"]);
        Ap = word(["ap", "行動力"], "0.1", ["A fighter's action points now", "現在の行動力"]).at(Places::BATTLE).labelled(["AP", "行動力"]);
        MaxLife = word(["max_life", "最大生命力"], "0.1", ["The ceiling of a fighter's life", "生命力の上限"])
            .at(Places::BATTLE).labelled(["max life", "初期生命力"]);
    }
}

words! {
    Literal {
        True = word(["true", "真"], "0.1", ["The condition that always holds", "常に成り立つ条件"]).at(Places::EVERYWHERE);
        False = word(["false", "偽"], "0.1", ["The condition that never holds", "決して成り立たない条件"]).at(Places::EVERYWHERE);
        None = word(["none", "なし"], "0.1", ["No limit, for `max_copies` and `max_stacks`", "max_copies や max_stacks を「上限なし」にします"]);
    }
}

words! {
    /// How the engine rounds by itself.
    Rounding {
        Nearest = word(["nearest", "四捨五入"], "0.2", ["Rounds to the nearest whole number; halves go away from zero", "端数を四捨五入します"]).labelled(["to the nearest", "四捨五入"]);
        Down = word(["down", "切り捨て"], "0.2", ["Rounds toward zero", "端数を切り捨てます（0に近い側へ）"]).labelled(["toward zero", "切り捨て"]);
        Up = word(["up", "切り上げ"], "0.2", ["Rounds away from zero", "端数を切り上げます（0から遠い側へ）"]).labelled(["away from zero", "切り上げ"]);
    }
}

impl Rounding {
    #[inline(always)]
    pub(crate) fn apply(self, number: Number) -> i64 {
        number.toward_zero_after(|denominator| match self {
            Rounding::Nearest => denominator / 2,
            Rounding::Down => 0,
            Rounding::Up => denominator - 1,
        })
    }
}

words! {
    Builtin, takes_several: bool {
        Min = word(["min", "最小"], "0.1", ["The least of two or more numbers", "二つ以上の数のうち最小のもの"]).at(Places::EVERYWHERE), true;
        Max = word(["max", "最大"], "0.1", ["The greatest of two or more numbers", "二つ以上の数のうち最大のもの"]).at(Places::EVERYWHERE), true;
        Abs = word(["abs", "絶対値"], "0.1", ["A number without its sign", "絶対値"]).at(Places::EVERYWHERE).labelled(["abs", "絶対値"]), false;
        Round = word(["round", "四捨五入"], "0.1", ["The nearest whole number; halves go away from zero", "四捨五入"]).at(Places::EVERYWHERE).labelled(["round", "四捨五入"]), false;
        Floor = word(["floor", "切り捨て"], "0.1", ["Rounded down", "切り捨て"]).at(Places::EVERYWHERE).labelled(["floor", "切り捨て"]), false;
        Ceil = word(["ceil", "切り上げ"], "0.1", ["Rounded up", "切り上げ"]).at(Places::EVERYWHERE).labelled(["ceil", "切り上げ"]), false;
    }
}
