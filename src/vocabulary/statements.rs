//! The words of statements.

use super::place::{Hook, Place, Stage};
use super::word::{Places, word};

const BEFORE_A_HIT: Places = Places::hooks(&[Hook::Attacking, Hook::Attacked]);
const AIMING: Places = Places::hooks(&[Hook::Aim, Hook::Targeted]);
const GAINING: Place = Place::Hook(Hook::Gaining);
const CONSIDER: Place = Place::Hook(Hook::Consider);

impl Places {
    /// Wherever a fighter's numbers may be changed.
    pub(crate) const ASSIGNING: Places = Places::BLOCKS.but(CONSIDER);
}

words! {
    /// The statements that each have a form or a subject of their own.
    Verb {
        Let = word(["let", "変数"], "0.1", ["`let NAME = X` names a value until its block ends", "「let 名前 = 式」で、ブロックの終わりまで使える名前を付けます"])
            .at(Places::BLOCKS);
        Repeat = word(["repeat", "繰り返し"], "0.3", ["`repeat X { }` runs a block X times, at most 32", "「repeat 回数 { }」で、ブロックをその回数だけ実行します（32回まで）"])
            .at(Places::BLOCKS.but(Place::Setup));
        Deal = word(["deal", "攻撃"], "0.1", ["`deal X`: one hit on the target, or from a hook on the opponent; `deal X to WHO` names who is hit", "「deal 式」で、対象（フックでは相手）を一回攻撃します。「deal 式 to 誰」で攻撃先を選べます"])
            .at(Places::HOOKS.but(CONSIDER).and(Place::Stage(Stage::Attack)))
            .elsewhere(["elsewhere take life directly, as in `opponent.life -= 1`", "ほかでは「opponent.life -= 1」のように直接減らします"]);
        Perform = word(["perform", "発動"], "0.2", ["`perform NAME` or `perform WHO.previous`: runs that technique's blocks here, for free", "「perform 術」や「perform 誰.previous」で、その術の効果をその場で消費なしに発動します"])
            .at(Places::STAGES.and(Place::Hook(Hook::Activated)));
        Refresh = word(["refresh", "再使用可"], "0.2", ["The user's other copies count as unused again; once a turn", "自分のほかの術を未使用に戻します。1ターンに一度だけ働きます"])
            .at(Places::STAGES).labelled(["refreshes", "再使用可"])
            .logged(["the other copies count as unused again", "ほかの術が未使用に戻る"])
            .worded(["once a turn, the user's other copies count as unused again", "自分のほかの術が未使用に戻る（1ターンに一度）"]);
        Ignore = word(["ignore", "無視"], "0.1", ["`ignore STATUS` or `ignore TAG`: this activation's hits pass those statuses by, on both fighters", "「ignore 状態」や「ignore タグ」で、この発動の攻撃はその状態を無視します"])
            .at(Places::stages(&[Stage::Special]));
        Vanish = word(["vanish", "消滅"], "0.1", ["This copy leaves the list, and the activation goes on", "この術をリストから消します。今回の発動は続きます"])
            .at(Places::STAGES.and(Place::Hook(Hook::Aim)))
            .labelled(["vanishes", "消滅"]).worded(["this copy vanishes from the list", "使った術は消滅する"])
            .elsewhere(["a status goes away by `consume`", "状態を減らすには consume を使います"]);
        Consume = word(["consume", "消費"], "0.1", ["The holder loses a stack of this status", "この状態を1つ減らします"])
            .at(Places::HOOKS.but(CONSIDER))
            .worded(["one stack is spent", "この状態は1つ減る"])
            .elsewhere(["a technique goes away by `vanish`", "術を消すには vanish を使います"]);
    }
}

words! {
    /// The bare statements that decide something about the technique or the hit in play.
    Signal {
        Negate = word(["negate", "無効"], "0.1", ["The hit lands nothing, or nothing is gained, and no later status fires", "その攻撃や増加を無効にします。後の状態は発動しません"])
            .at(BEFORE_A_HIT.and(GAINING)).labelled(["negates it", "無効"])
            .logged(["the hit lands nothing", "攻撃は無効"]).worded(["the hit lands nothing", "その攻撃は無効になる"]);
        Swap = word(["swap", "対象反転"], "0.1", ["The technique turns on the other fighter", "術の対象をもう一方に入れ替えます"])
            .at(AIMING).labelled(["swaps the target", "対象が反転"])
            .logged(["the target is swapped", "対象が入れ替わる"]).worded(["the technique is turned on the other fighter", "術の対象がもう一方に入れ替わる"]);
        Cancel = word(["cancel", "不発"], "0.1", ["None of the technique's blocks run, though it counts as used", "術を不発にします。使用済みにはなります"])
            .at(AIMING).labelled(["cancels it", "不発"])
            .logged(["the technique is cancelled", "術は不発"]).worded(["the technique has no effect", "その術は不発に終わる"]);
        Skip = word(["skip", "使用不可"], "0.1", ["Rules this copy out for now", "その術を今回は選べなくします"])
            .at(CONSIDER.alone())
            .logged(["forbids it", "使えない"]).worded(["it cannot be chosen", "その術は選べない"]);
        Wait = word(["wait", "待機"], "0.1", ["The holder does nothing more this turn", "このターンはもう行動しません"])
            .at(Places::hooks(&[Hook::Choose])).labelled(["must wait", "待機"])
            .logged(["must wait out the turn", "このターンは動けない"]).worded(["the holder waits out the turn", "このターンは待機する"]);
    }
}

words! {
    /// The fractions in flight that hooks may adjust.
    Quantity {
        Damage = word(["damage", "ダメージ"], "0.1", ["Changes the hit, unrounded, with `=`, `+=`, `-=`, `*=` or `/=`", "「=」「+=」「-=」「*=」「/=」でダメージを変えます（四捨五入の前）"])
            .at(BEFORE_A_HIT).worded(["the damage", "ダメージ"]);
        Cost = word(["cost", "消費行動力"], "0.1", ["Changes this copy's cost, unrounded, with `=`, `+=`, `-=`, `*=` or `/=`", "「=」「+=」「-=」「*=」「/=」で消費行動力を変えます（四捨五入の前）"])
            .at(CONSIDER.alone()).labelled(["cost", "消費"]).worded(["the cost", "消費行動力"]);
        Amount = word(["amount", "増減量"], "0.2", ["Changes what is gained, unrounded, with `=`, `+=`, `-=`, `*=` or `/=`", "「=」「+=」「-=」「*=」「/=」で増える量を変えます（四捨五入の前）"])
            .at(GAINING.alone()).labelled(["amount", "増加量"]).worded(["the amount", "増える量"]);
    }
}
