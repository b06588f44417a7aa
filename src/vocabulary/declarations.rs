//! The words of declarations: their keywords, fields and lines.

use super::combat::{Formula, Input};
use super::place::{Hook, Place};
use super::word::{Spelt, Word, word};

words! {
    /// The declarations that have fields.
    Kind {
        Stat = word(["stat", "能力値"], "0.1", ["Declares a stat, on which builds spend their points", "ポイントを割り振る能力値を宣言します"]).labelled(["a stat", "能力値"]);
        Game = word(["game", "ゲーム"], "0.1", ["Declares the game's own numbers and formulas", "ゲーム全体の数値と式を宣言します"]).labelled(["the game", "game"]);
        School = word(["school", "系統"], "0.1", ["Declares a school of techniques", "術の系統を宣言します"]).labelled(["a school", "系統"]);
        Technique = word(["technique", "術"], "0.1", ["Declares a technique", "術を宣言します"]).labelled(["a technique", "術"]);
        Status = word(["status", "状態"], "0.1", ["Declares a status, which stacks and acts through hooks", "状態を宣言します。状態は累積し、フックで効果を発揮します"]).labelled(["a status", "状態"]);
        Passive = word(["passive", "パッシブ"], "0.3", ["Declares a passive: it takes room in a list, is never used, and acts through hooks", "パッシブを宣言します。枠を使って習得し、使わなくてもフックで効果を発揮します"]).labelled(["a passive", "パッシブ"]);
        Tag = word(["tag", "タグ"], "0.2", ["Declares a tag, which names a family of techniques or statuses", "術や状態をひとまとめにするタグを宣言します"]).labelled(["a tag", "タグ"]);
        Combat = word(["combat", "戦闘"], "0.1", ["Declares the formulas of Aの魔法陣 combat", "Aの魔法陣の戦闘の計算式を宣言します"]).labelled(["the combat declaration", "combat"]);
        Grade = word(["grade", "判定結果"], "0.1", ["Declares a grade of success, from worst to best", "判定結果を、悪いものから順に宣言します"]).labelled(["a grade", "判定結果"]);
        Art = word(["art", "絶技"], "0.1", ["Declares a 絶技", "絶技を宣言します"]).labelled(["an art", "絶技"]);
    }
}

words! {
    /// The grammar's other words.
    Keyword, starts_a_declaration: bool {
        Use = word(["use", "読込"], "0.1", ["Loads built-in rules, or a `.rules` file relative to this one", "組み込みルールか、このファイルから見た場所の .rules ファイルを読み込みます"]), true;
        Amend = word(["amend", "変更"], "0.1", ["Replaces the named fields, params and blocks of an earlier declaration", "宣言済みのものの項目、param、ブロックを書き換えます"]), true;
        Remove = word(["remove", "削除"], "0.1", ["Drops a declaration or an inherited property", "宣言や、引き継いだ property を取り除きます"]), true;
        Param = word(["param", "数値"], "0.1", ["Names a constant that `amend` and `--set` can change", "数値に名前を付けます。amend や --set で変更できます"]), true;
        Fn = word(["fn", "関数"], "0.1", ["Declares a formula with arguments", "引数を取る式を宣言します"]), true;
        Test = word(["test", "テスト"], "0.1", ["States what must happen in one battle", "一つの対戦で起きるはずのことを書きます"]), true;
        Property = word(["property", "性質"], "0.1", ["States what must hold for any fighters", "どのキャラクターでも成り立つはずのことを書きます"]), true;
        Record = word(["record", "記録"], "0.3", ["Asks for the most or the least that a number can be, and who gets it there", "ある値の最高や最低と、それを出すキャラクターを探します"]), true;
        On = word(["on", "on"], "0.1", ["Starts a status's hook", "状態のフックを書き始めます"]), false;
        At = word(["at", "ターン目"], "0.1", ["`expect at turn N:` is judged when that turn ends", "「expect at turn N:」は、そのターンの終わりに確かめます"]), false;
        To = word(["to", "攻撃先"], "0.2", ["`deal X to WHO` names who is hit", "「deal 式 to 誰」で、攻撃先を指定します"]), false;
        If = word(["if", "もし"], "0.1", ["Chooses between blocks, or between values, by a condition", "条件によってブロックや値を選びます"]), false;
        Else = word(["else", "でなければ"], "0.1", ["What an `if` does when its condition does not hold", "if の条件が成り立たなかった場合です"]), false;
        And = word(["and", "かつ"], "0.1", ["Holds if both conditions do", "両方の条件が成り立つ（かつ）"]), false;
        Or = word(["or", "または"], "0.1", ["Holds if either condition does", "どちらかの条件が成り立つ（または）"]), false;
        Not = word(["not", "でない"], "0.1", ["Holds if the condition does not", "条件が成り立たない"]), false;
    }
}

words! {
    /// The lines of a test, a property or a record, and the place that each one is.
    CheckLine, place: Place {
        Given = word(["given", "前提"], "0.1", ["Only the cases for which this holds", "この条件を満たす場合だけを確かめます"]), Place::Given;
        Setup = word(["setup", "準備"], "0.1", ["Assignments made before turn 1", "1ターン目の前に値を設定します"]), Place::Setup;
        Expect = word(["expect", "期待"], "0.1", ["Must hold at the end, or with `at turn N:` when that turn ends", "決着時（「at turn N:」を付けるとそのターンの終わり）に成り立つはずの条件です"]), Place::Expect;
        Always = word(["always", "常に"], "0.1", ["Must hold after each life check and at each turn's end", "生命力の確認とターン終了のたびに成り立つはずの条件です"]), Place::Always;
        Most = word(["most", "最高"], "0.3", ["A record's number, as high as can be at the end, or with `at turn N:` by then", "決着時（「Nターン目:」を付けるとそのターンまで）の値の最高記録を探します"]), Place::Expect;
        Least = word(["least", "最低"], "0.3", ["A record's number, as low as can be at the end, or with `at turn N:` by then", "決着時（「Nターン目:」を付けるとそのターンまで）の値の最低記録を探します"]), Place::Expect;
    }
}

words! {
    /// What a property can say of itself.
    PropertyField {
        Inherited = word(["inherited", "継承"], "0.2", ["With `false`, a file that uses this one does not run the property", "false にすると、このファイルを use する側には引き継がれません"]);
    }
}

/// What a field's value is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takes {
    Number(Place),
    Condition(Place),
    /// A list of numbers.
    Keys(Place),
    Whole,
    /// A whole number, or `none`.
    Limit,
    School,
    /// `self` or `opponent`.
    Side,
    /// A list of tags.
    Tags,
    Rounding,
}

const OF_GRADE: Place = Place::Formula(Input::OF_GRADE);
const OF_ART: Takes = Takes::Number(Place::Formula(Input::OF_ART));

words! {
    /// The fields of declarations. Those of `combat` are the [`Formula`]s.
    Attribute, usage: (Kind, Takes) {
        Min = word(["min", "最小"], "0.1", ["The least that a build may put in this stat (0)", "この能力値に割り振る最小値（省略時は0）"]), (Kind::Stat, Takes::Whole);
        Max = word(["max", "最大"], "0.1", ["The most that a build may put in this stat; a battle may raise it further", "この能力値に割り振れる最大値。戦闘中はこれを超えることもあります"]), (Kind::Stat, Takes::Whole);
        Points = word(["points", "ポイント"], "0.1", ["How many points a build shares out among its stats", "能力値に割り振るポイントの合計"]), (Kind::Game, Takes::Whole);
        Turns = word(["turns", "最大ターン数"], "0.1", ["How many turns a battle may last", "戦闘の最大ターン数"]), (Kind::Game, Takes::Whole);
        Slots = word(["slots", "枠"], "0.1", ["How much room a fighter's list has", "術の枠の数"]), (Kind::Game, Takes::Number(Place::Build));
        MaxLife = word(["max_life", "最大生命力"], "0.1", ["The ceiling of a fighter's life, and unless `start_life` says otherwise where it starts", "生命力の上限。start_life がなければ初期生命力でもあります"]), (Kind::Game, Takes::Number(Place::Build));
        ApGain = word(["ap_gain", "行動力加算"], "0.1", ["The action points gained each turn", "毎ターン加算される行動力"]), (Kind::Game, Takes::Number(Place::Fighter));
        Judge = word(["judge", "勝敗判定"], "0.1", ["Whoever is higher on the first key that differs wins", "勝敗を決める値のリスト。最初に差がついた値の大きい方が勝ちます"]), (Kind::Game, Takes::Keys(Place::Fighter));
        Order = word(["order", "発動順"], "0.2", ["When both have paid, whoever is higher on the first key that differs activates first (`[self.ap]`)", "同時行動の発動順を決める値のリスト。最初に差がついた値の大きい方が先です（省略時は [self.ap]）"]), (Kind::Game, Takes::Keys(Place::Order));
        Rounding = word(["rounding", "端数処理"], "0.2", ["How the engine rounds: `nearest`, `down` or `up` (`nearest`)", "端数の処理。nearest、down、up のどれかです（省略時は nearest）"]), (Kind::Game, Takes::Rounding);
        StartLife = word(["start_life", "開始時生命力"], "0.2", ["A fighter's life at the start (`max_life`)", "戦闘開始時の生命力（省略時は max_life）"]), (Kind::Game, Takes::Number(Place::Build));
        LifeLimit = word(["life_limit", "生命力上限"], "0.3", ["What life may rise to; never less than `max_life` (`max_life`)", "生命力をどこまで増やせるか。max_life より低くはなりません（省略時は max_life）"]), (Kind::Game, Takes::Number(Place::Build));
        GameMaxCopies = word(["max_copies", "習得上限"], "0.2", ["The `max_copies` of every technique that states none (`none`)", "max_copies を書いていない術の、習得数の上限（省略時は上限なし）"]), (Kind::Game, Takes::Limit);
        SchoolMaxCopies = word(["max_copies", "習得上限"], "0.2", ["How many copies a list may hold of all this school's techniques together (`none`)", "この系統の術を合わせて習得できる数（省略時は上限なし）"]), (Kind::School, Takes::Limit);
        SchoolSlots = word(["slots", "枠"], "0.1", ["The room that each copy takes (1)", "この系統の術一つが使う枠（省略時は1）"]), (Kind::School, Takes::Whole);
        School = word(["school", "系統"], "0.1", ["The technique's school", "術の系統"]), (Kind::Technique, Takes::School);
        TechniqueSlots = word(["slots", "枠"], "0.3", ["The room that each copy takes (its school's)", "一つあたりに使う枠（省略時は系統の枠）"]), (Kind::Technique, Takes::Whole);
        Target = word(["target", "対象"], "0.1", ["Whom the technique is aimed at: `self` or `opponent`", "術の対象。self か opponent です"]), (Kind::Technique, Takes::Side);
        Cost = word(["cost", "消費行動力"], "0.1", ["The action points that it takes; rounded, and never below 0", "消費行動力。四捨五入し、0未満にはなりません"]), (Kind::Technique, Takes::Number(Place::Price));
        When = word(["when", "条件"], "0.1", ["It is chosen only when this holds", "使用条件。成り立つときだけ選ばれます"]), (Kind::Technique, Takes::Condition(Place::Price));
        MaxCopies = word(["max_copies", "習得上限"], "0.1", ["How many copies a list may hold (`none`)", "一人が習得できる数（省略時は上限なし）"]), (Kind::Technique, Takes::Limit);
        Requires = word(["requires", "習得条件"], "0.2", ["Only a build whose stats meet this may hold the technique", "習得条件。能力値がこれを満たすキャラクターだけが習得できます"]), (Kind::Technique, Takes::Condition(Place::Build));
        TechniqueTags = word(["tags", "タグ"], "0.2", ["The technique's tags, as in `[A, B]`", "術に付けるタグ。「[A, B]」のように書きます"]), (Kind::Technique, Takes::Tags);
        StatusTags = word(["tags", "タグ"], "0.2", ["The status's tags, as in `[A, B]`", "状態に付けるタグ。「[A, B]」のように書きます"]), (Kind::Status, Takes::Tags);
        Hidden = word(["hidden", "非表示"], "0.2", ["`true` for bookkeeping, which logs and the rulebook leave out", "true にすると、ログやルールブックに出さない内部用の状態になります"]), (Kind::Status, Takes::Condition(Place::Constant));
        Initial = word(["initial", "初期値"], "0.1", ["The stacks that a fighter starts with (0)", "戦闘開始時の数（省略時は0）"]), (Kind::Status, Takes::Number(Place::Initial));
        MaxStacks = word(["max_stacks", "累積上限"], "0.1", ["The most stacks that a fighter can hold (`none`)", "累積の上限（省略時は上限なし）"]), (Kind::Status, Takes::Limit);
        Lasts = word(["lasts", "持続"], "0.3", ["Each stack goes at the end of this many turns, counting the one in which it was given", "付与されたターンを1ターン目として、何ターン目の終わりに消えるか"]), (Kind::Status, Takes::Whole);
        Priority = word(["priority", "優先度"], "0.1", ["Higher fires first, and then the order of declaration (0)", "大きいほど先に発動します。同じなら宣言した順です（省略時は0）"]), (Kind::Status, Takes::Whole);
        GradeWhen = word(["when", "条件"], "0.1", ["The last grade whose condition holds is the result", "この条件を満たす最後の grade が判定結果になります"]), (Kind::Grade, Takes::Condition(OF_GRADE));
        Deals = word(["deals", "与える割合"], "0.1", ["The share of the base damage that an attack of this grade deals", "この結果の攻撃が与える、基本ダメージの倍率"]), (Kind::Grade, Takes::Number(OF_GRADE));
        Taken = word(["takes", "受ける割合"], "0.1", ["The share that a defence of this grade lets through", "この結果の防御で受ける、基本ダメージの倍率"]), (Kind::Grade, Takes::Number(OF_GRADE));
        Dice = word(["dice", "ダイス数"], "0.1", ["How many dice are rolled", "振るダイスの数"]), (Kind::Art, OF_ART);
        Sides = word(["sides", "面数"], "0.1", ["How many sides each die has", "ダイスの面数"]), (Kind::Art, OF_ART);
        Bonus = word(["bonus", "追加ダメージ"], "0.1", ["The damage that it adds", "追加ダメージ"]), (Kind::Art, Takes::Number(Place::Formula(Input::OF_BONUS)));
        Area = word(["area", "範囲"], "0.1", ["Its reach, in metres square", "効果範囲（m四方）"]), (Kind::Art, OF_ART);
        Fatigue = word(["fatigue", "疲労"], "0.1", ["The damage that its caster takes", "使用者が受ける疲労"]), (Kind::Art, OF_ART);
    }
}

const OF_PASSIVE: [Attribute; 6] = [
    Attribute::School,
    Attribute::TechniqueSlots,
    Attribute::Requires,
    Attribute::MaxCopies,
    Attribute::TechniqueTags,
    Attribute::Priority,
];

impl Takes {
    pub(crate) fn place(self) -> Place {
        match self {
            Takes::Number(place) | Takes::Condition(place) | Takes::Keys(place) => place,
            Takes::Whole
            | Takes::Limit
            | Takes::School
            | Takes::Side
            | Takes::Tags
            | Takes::Rounding => Place::Constant,
        }
    }
}

impl Kind {
    /// The kind that makes a set of rules one game or the other: `Game` or `Combat`.
    pub(crate) fn game(self) -> Kind {
        match self {
            Kind::Combat | Kind::Grade | Kind::Art => Kind::Combat,
            _ => Kind::Game,
        }
    }

    /// Declared once and without a name of its own.
    pub(crate) fn is_singleton(self) -> bool {
        self == self.game()
    }

    /// A passive is both a technique and a status.
    pub(crate) fn counts_as(self, other: Kind) -> bool {
        self == other || self == Kind::Passive && matches!(other, Kind::Technique | Kind::Status)
    }

    pub(crate) fn takes_hook(self, hook: Hook) -> bool {
        self == Kind::Status || matches!(self, Kind::Passive | Kind::Game) && hook != Hook::Expire
    }

    pub(crate) fn takes_params(self) -> bool {
        !matches!(self, Kind::Stat | Kind::Game | Kind::School | Kind::Tag)
    }

    pub(crate) fn fields(self) -> impl Iterator<Item = (&'static Word, Takes)> {
        let of_passives = OF_PASSIVE.map(|field| (field.entry(), (Kind::Passive, field.usage().1)));
        let attributes = Attribute::ALL.into_iter().map(|field| (field.entry(), field.usage()));
        let formulas = Formula::ALL.into_iter().map(|formula| {
            (formula.entry(), (Kind::Combat, Takes::Number(Place::Formula(formula.inputs()))))
        });
        let all = attributes.chain(of_passives).chain(formulas);
        all.filter_map(move |(word, (kind, takes))| (kind == self).then_some((word, takes)))
    }

    pub(crate) fn field(self, key: &str) -> Option<(&'static Word, Takes)> {
        self.fields().find(|(word, _)| word.is_spelt(key))
    }
}

impl Keyword {
    /// Every word that a declaration can start with.
    pub(crate) fn openers() -> impl Iterator<Item = &'static Word> {
        let others = Keyword::ALL.into_iter().filter(|keyword| keyword.starts_a_declaration());
        Kind::entries().chain(others.map(Spelt::entry))
    }
}
