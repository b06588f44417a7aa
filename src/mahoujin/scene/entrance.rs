//! The records that bring someone into a scene, or change their equipment.

use super::cast::{Npcs, Party, Played, Player, Role, bad_move};
use super::elements::Listed;
use super::record::{KeyValue, SceneKey, SceneRecord};
use crate::diagnostic::problem;
use crate::ir::CombatRules;
use crate::lang::phrase;
use crate::mahoujin::steps::elements_of;
use crate::source::{Folded, fold, key, whole_number};

pub(super) fn party(record: &SceneRecord, rules: &CombatRules, unit: i64) -> Played<Party> {
    let power = record.required(SceneKey::Power)?.number("power")?;
    let total = elements_of(rules, power, unit)?;
    let count = record.number(SceneKey::Count, "count")?.unwrap_or(1) as usize;
    let role = match record.head.key {
        SceneKey::Npc => Role::Npcs(Npcs {
            total,
            left: vec![total; count],
            absent: vec![false; count],
            attack_share: record.number(SceneKey::AttackShare, "share")?,
            defence_share: record.number(SceneKey::DefenceShare, "share")?,
        }),
        _ => Role::Player(player(record, total)?),
    };
    let span = record.head.value.clone();
    let mut party = Party { name: span.text().to_owned(), power, weapon: 0, role, span };
    equip(&mut party, record)?;
    Ok(party)
}

fn player(record: &SceneRecord, total: i64) -> Played<Player> {
    let mut player = Player { total, left: total, unnamed: total, ..Player::default() };
    if let Some(entry) = record.get(SceneKey::Elements) {
        let listed = Listed::read(entry, &entry.value)?;
        let count = listed.count();
        if count > total || listed.others > 0 && count != total {
            return Err(bad_move(
                &entry.value,
                phrase!(
                    "{count} elements are listed, but this 根源力 gives {total}",
                    "成功要素が{count}個書かれていますが、この根源力では{total}個です"
                ),
            ));
        }
        player.named = listed
            .named
            .iter()
            .map(|name| (key(name.text()), (name.text().to_owned(), None)))
            .collect();
        player.unnamed -= listed.named.len() as i64;
    }
    Ok(player)
}

/// `武器：大剣 500 両手` and `鎧：皮鎧 1`. The names are only for the reader.
pub(super) fn equip(party: &mut Party, record: &SceneRecord) -> Played {
    let figure = |entry: &KeyValue, term: &str| {
        if record.head.key == SceneKey::Equip {
            entry.refuse_sign()?;
        }
        let folded = Folded::new(&entry.value);
        // A number may end a Japanese word, as in `大剣500`, but those in `M16` and `2丁拳銃` are names.
        let words = folded.text.split([' ', '(', ')']).map(|word| word.trim_matches(','));
        let words =
            words.map(|word| word.split("両手").find(|part| !part.is_empty()).unwrap_or(word));
        let ends = words.map(|word| word.trim_start_matches(|c: char| !c.is_ascii()));
        let numbers: Vec<&str> = ends.filter(|end| whole_number(end).is_some()).collect();
        match numbers[..] {
            [] if ["なし", "素手", "none"].contains(&folded.text.as_str()) => Ok(0),
            [number] => entry.number_in(&folded.span_of(number), term),
            _ => Err(problem!(
                BadValue,
                &entry.value,
                "give exactly one number here, as in `武器：大剣 500` or `鎧：皮鎧 1`",
                "「武器：大剣 500」や「鎧：皮鎧 1」のように、数を一つだけ書いてください"
            )),
        }
    };
    if let Some(entry) = record.get(SceneKey::Weapon) {
        party.weapon = figure(entry, "weapon")?;
        if let Role::Player(player) = &mut party.role {
            let words = fold(entry.value.text());
            // The last word on it counts, as in `両手剣 500 片手`.
            let is_denied = ["両手でな", "両手ではな"].iter().any(|denial| words.contains(denial));
            player.two_hands = words.rfind("両手") > words.rfind("片手") && !is_denied
                || words.contains("two-handed");
        }
    }
    match (record.get(SceneKey::Armour), &mut party.role) {
        (Some(entry), Role::Player(player)) => player.armour = figure(entry, "armour")?,
        (Some(entry), Role::Npcs(_)) => {
            return Err(bad_move(
                &entry.key_span,
                phrase!(
                    "an NPC defends by its 防御配分 alone",
                    "NPCの防御は防御配分だけで決まります"
                ),
            ));
        }
        (None, _) => {}
    }
    Ok(())
}
