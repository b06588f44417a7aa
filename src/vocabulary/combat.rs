//! The words of Aの魔法陣 combat.

use super::word::word;

words! {
    /// The fields of the `combat` declaration.
    Formula, inputs: &'static [Input] {
        CharacterElements = word(["character_elements", "キャラクター成功要素"], "0.1", ["How many elements a character has to lose", "キャラクターが持つ成功要素の数"])
            .labelled(["a character's elements", "キャラクターの成功要素"]), &[Input::Power, Input::Unit];
        NpcElements = word(["npc_elements", "NPC成功要素"], "0.1", ["The elements that an NPC brings to an exchange", "NPCが判定に使う成功要素の数"])
            .labelled(["NPC elements", "NPCの成功要素"]), &[Input::Power, Input::Share, Input::Unit];
        ArmourElements = word(["armour_elements", "鎧成功要素"], "0.1", ["The elements that armour adds to a defence", "鎧が防御に加える成功要素の数"])
            .labelled(["armour elements", "鎧の成功要素"]), &[Input::Armour, Input::Count];
        TwoHands = word(["two_hands", "両手持ち"], "0.1", ["The elements that a two-handed grip adds", "両手持ちで加わる成功要素の数"])
            .labelled(["two hands", "両手持ち"]), &[Input::Unit];
        Difficulty = word(["difficulty", "難易度"], "0.1", ["The difficulty, from the opposing elements", "相手の成功要素から求める難易度"])
            .labelled(["difficulty", "難易度"]), &[Input::Opposing];
        MostElements = word(["most_elements", "成功要素上限"], "0.1", ["The most elements that may be submitted without a warning", "警告なしで提出できる成功要素の上限"])
            .labelled(["most elements (2倍の法則)", "成功要素の上限（2倍の法則）"]), &[Input::Difficulty];
        Base = word(["base", "基本ダメージ"], "0.1", ["The damage before the grade", "判定を反映する前のダメージ"])
            .labelled(["base damage", "基本ダメージ"]), &[Input::Power, Input::Weapon, Input::Unit];
        Graded = word(["graded", "判定後ダメージ"], "0.1", ["The damage once the grade applies", "判定を反映したダメージ"])
            .labelled(["graded damage", "判定後ダメージ"]), &[Input::Base, Input::Factor];
        Damage = word(["damage", "ダメージ"], "0.1", ["The damage with the 絶技 and the SD's scale", "絶技とSD倍率まで反映したダメージ"])
            .labelled(["final damage", "最終ダメージ"]), &[Input::Graded, Input::Factor, Input::Bonus, Input::Scale];
    }
}

words! {
    /// The figures that formulas, and claims about an exchange, can read. The rulebook's own name
    /// for each is its meaning in Japanese.
    Input {
        Unit = word(["unit", "判定単位"], "0.1", ["The power that one element stands for", "判定単位"]);
        Power = word(["power", "根源力"], "0.1", ["A character's or an NPC's power", "根源力"]);
        Share = word(["share", "配分比"], "0.1", ["The tenths of its power that an NPC commits", "配分比"]);
        Weapon = word(["weapon", "武器"], "0.1", ["The power of the attacker's weapon", "武器"]);
        Armour = word(["armour", "鎧"], "0.1", ["The elements of the defender's armour", "鎧"]);
        Count = word(["count", "人数"], "0.1", ["How many opponents there are", "人数"]);
        Opposing = word(["opposing", "相手の成功要素"], "0.1", ["The opponents' elements", "相手の成功要素"]);
        DifficultyBefore = word(["difficulty_before", "変換前難易度"], "0.1", ["The difficulty before 前提変換", "前提変換の前の難易度"]);
        Difficulty = word(["difficulty", "難易度"], "0.1", ["The difficulty", "難易度"]);
        Elements = word(["elements", "成功要素"], "0.1", ["The character's elements, with armour and two hands", "成功要素"]);
        Base = word(["base", "基本ダメージ"], "0.1", ["The damage before the grade", "基本ダメージ"]);
        Factor = word(["factor", "判定倍率"], "0.1", ["The grade's `deals` or `takes`", "判定倍率"]);
        Graded = word(["graded", "判定後ダメージ"], "0.1", ["The damage once the grade applies", "判定後ダメージ"]);
        Level = word(["level", "レベル"], "0.1", ["The level of the 絶技", "レベル"]);
        Roll = word(["roll", "出目"], "0.1", ["The sum of the dice", "出目"]);
        Bonus = word(["bonus", "追加ダメージ"], "0.1", ["What the 絶技 adds", "絶技"]);
        Scale = word(["scale", "SD倍率"], "0.1", ["The SD's multiplier", "SD倍率"]);
        Damage = word(["damage", "ダメージ"], "0.1", ["The final damage", "ダメージ"]);
        Fatigue = word(["fatigue", "疲労"], "0.1", ["The caster's fatigue", "疲労"]);
        Warnings = word(["warnings", "警告数"], "0.1", ["How many warnings the exchange gave", "警告"]);
    }
}

words! {
    /// What a test says of an exchange, besides its figures.
    TermWord {
        Exchange = word(["exchange", "判定"], "0.1", ["Which kind of exchange the test is about", "テストする判定の種類"]);
        Npc = word(["npc", "NPC根源力"], "0.1", ["The NPC's power", "NPCの根源力"]);
        Attack = word(["attack", "攻撃"], "0.1", ["The character attacks", "キャラクターが攻撃する判定"]);
        Defend = word(["defend", "防御"], "0.1", ["The character defends", "キャラクターが防御する判定"]);
        Hazard = word(["hazard", "危険"], "0.1", ["The character meets a danger that is no opponent", "相手のいない危険をしのぐ判定"]);
    }
}

impl Input {
    pub(crate) const OF_GRADE: &[Input] = &[Input::Elements, Input::Difficulty];
    pub(super) const OF_ART: &[Input] = &[Input::Level];
    pub(super) const OF_BONUS: &[Input] = &[Input::Level, Input::Roll];
    pub(super) const OF_CLAIM: &[Input] = &[
        Input::DifficultyBefore,
        Input::Difficulty,
        Input::Elements,
        Input::Base,
        Input::Count,
        Input::Level,
        Input::Scale,
        Input::Damage,
        Input::Fatigue,
        Input::Warnings,
    ];
}
