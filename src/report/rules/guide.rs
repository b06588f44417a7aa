//! The rules for someone who has never played: how to begin, and what each word on screen means.

use super::duel::Writer;
use super::entries::Article;
use super::prose::Audience;
use crate::ir::{Block, DuelRules, Expr, Field, Node, Reading, StatId, StatusId, TechniqueId};
use crate::lang::{Lang, join, say};
use crate::report::formula::{field_name, status_name};

/// How many of the techniques and statuses that read a stat are named.
const MOST_NAMED: usize = 10;

fn writer(rules: &DuelRules) -> Writer<'_> {
    Writer { rules, audience: Audience::Players }
}

pub(super) fn making_a_character(rules: &DuelRules, lang: Lang) -> Vec<String> {
    let points = rules.points;
    let stats = lang.list(rules.stats.iter().map(|stat| stat.about.label(lang)));
    let slots = writer(rules).prose(lang).amount(&rules.slots);
    let mut lines = vec![say!(
        lang,
        "Share out {points} points among the stats: {stats}.",
        "{points}ポイントを、能力値（{stats}）に割り振ります。"
    )];
    lines.extend(rules.stats.iter().enumerate().map(|(id, stat)| {
        let (name, meaning) = (stat.about.label(lang), stat_meaning(id, rules, lang));
        say!(lang, "{name}: {meaning}", "{name}：{meaning}")
    }));
    let copies = match rules.max_copies {
        Some(1) => say!(
            lang,
            "Most techniques can be taken only once.",
            "同じ術は、原則としてひとつしか持てません。"
        ),
        _ => say!(
            lang,
            "Taking one twice lets you use it twice a turn.",
            "同じ術を二つ持てば、1ターンに二回使えます。"
        ),
    };
    lines.push(say!(lang, "Choose techniques to fill your slots, of which you have {slots}. Some may be left empty. {copies}", "術（対戦で使う攻撃や守りの手段）を選びます。持てる量を「枠」といい、枠の数は {slots} です。余らせてもかまいません。{copies}"));
    lines.push(say!(lang, "Put them in the order in which they are to be tried. Nothing is chosen during a battle, so that order is your whole plan.", "術を、使いたい順に並べます。対戦中は操作できないので、この並び順が作戦のすべてです。"));
    lines
}

pub(super) fn course_of_a_battle(rules: &DuelRules, lang: Lang) -> Vec<String> {
    let writer = writer(rules);
    let life = writer.prose(lang).amount(rules.start_life.as_ref().unwrap_or(&rules.max_life));
    let gain = writer.prose(lang).amount(&rules.ap_gain);
    let order = match &rules.order {
        Some(keys) => writer.ranking(keys, lang.pick("both at once", "同時"), lang),
        None => say!(
            lang,
            "whoever has more left after paying; if equal, both at once",
            "支払ったあとの行動力が多い方。同じなら同時"
        ),
    };
    let (turns, judge) =
        (rules.turns, writer.ranking(&rules.judge, lang.pick("a draw", "引き分け"), lang));
    vec![
        say!(
            lang,
            "There is no luck: the same two characters always fight the same battle. Each starts with {life} life.",
            "運の要素はなく、同じ二人なら何度戦っても同じ結果になります。最初の生命力（体力のこと）は {life} です。"
        ),
        say!(
            lang,
            "As each turn starts, both gain {gain} action points (AP). What is not spent carries over.",
            "ターンの始めに、二人とも行動力（術を使うために払うポイント）を {gain} だけ得ます。余った分は次のターンに持ち越します。"
        ),
        say!(
            lang,
            "Whoever has more AP acts, with the first technique in the list that is unused this turn, usable and affordable. With no such technique, they wait out the turn.",
            "行動力の多い方が行動します。並べた術を上から見て、このターンにまだ使っておらず、いま使えて、行動力も足りる最初の術を使います。なければ、そのターンは「待機」します。"
        ),
        say!(
            lang,
            "With equal AP, both choose together. The first to take effect is: {order}.",
            "行動力が同じなら、二人同時に術を選びます。効果が出る順番：{order}。"
        ),
        say!(
            lang,
            "A technique belongs to a school, and works in three steps: its special effect, its attack, and its after effect. One that vanishes is gone for the rest of the battle.",
            "術には系統（種類）があり、特殊効果（攻撃の前）、攻撃効果、追加効果（攻撃のあと）の順に働きます。「消滅」した術は、その対戦ではもう使えません。"
        ),
        say!(
            lang,
            "A technique may leave a status on a fighter, which acts by itself later. The turn ends once both are waiting.",
            "術によっては、あとで自動的に働く「状態」が残ります。二人とも待機になるとターンが終わります。"
        ),
        say!(
            lang,
            "The battle ends when a life falls to 0 or less, or after turn {turns}. The winner is: {judge}.",
            "どちらかの生命力が0以下になるか、{turns}ターン目が終わると決着です。勝者：{judge}。"
        ),
    ]
}

fn reads(expr: &Expr, stat: StatId) -> bool {
    let mut is_read = false;
    expr.walk(&mut |part| {
        is_read |=
            matches!(part.node, Node::Read(Reading::Field(_, Field::Stat(read))) if read == stat)
    });
    is_read
}

fn is_read_in(block: &Block, stat: StatId) -> bool {
    let mut is_read = false;
    block.walk(&mut |statement| {
        is_read |= statement.action.formulas().iter().any(|expr| reads(expr, stat))
    });
    is_read
}

/// All that turns on it.
pub(crate) fn stat_meaning(stat: StatId, rules: &DuelRules, lang: Lang) -> String {
    let formulas = [
        (&rules.slots, lang.pick("slots for techniques", "術を持てる枠の数")),
        (&rules.max_life, lang.pick("life", "生命力")),
        (&rules.ap_gain, lang.pick("AP gained each turn", "毎ターン得る行動力")),
    ];
    let set = formulas.into_iter().filter(|(expr, _)| reads(expr, stat)).map(|(expr, what)| {
        let formula = writer(rules).prose(lang).amount(expr);
        say!(lang, "It sets {what} ({formula}).", "{what}（{formula}）を決めます。")
    });
    let techniques = rules.techniques.iter().filter(|technique| {
        let mut terms = technique.when.iter().chain(&technique.requires).chain([&technique.cost]);
        terms.any(|expr| reads(expr, stat))
            || technique.stages.iter().any(|block| is_read_in(block, stat))
    });
    let statuses = rules.statuses.iter().filter(|status| {
        !status.is_hidden && status.blocks().any(|(_, block)| is_read_in(block, stat))
    });
    let readers =
        techniques.map(|technique| &technique.about).chain(statuses.map(|status| &status.about));
    let names = Vec::from_iter(readers.map(|about| about.label(lang)));
    let more = if names.len() > MOST_NAMED { lang.pick(" and others", "など") } else { "" };
    let named = lang.list(names.iter().take(MOST_NAMED));
    let used = (!names.is_empty())
        .then(|| say!(lang, "It bears on {named}{more}.", "{named}{more}の効果に関わります。"));
    match join(set.chain(used), lang.pick(" ", "")) {
        meaning if meaning.is_empty() => {
            say!(lang, "No technique or status reads it.", "術や状態の効果には関わりません。")
        }
        meaning => meaning,
    }
}

/// What each of these means, by the name under which a battle shows it.
pub(crate) fn terms(
    rules: &DuelRules,
    techniques: impl Iterator<Item = TechniqueId>,
    statuses: impl Iterator<Item = StatusId>,
    lang: Lang,
) -> Vec<(String, String)> {
    let facts = |article: Article| {
        let told = article.facts.iter().filter(|fact| fact.is_in_rulebook);
        join(told.map(|fact| fact.line(lang)), lang.pick(" / ", "／"))
    };
    let gain = writer(rules).prose(lang).amount(&rules.ap_gain);
    let mut terms = vec![
        (
            lang.pick("Life", "生命力").to_owned(),
            say!(
                lang,
                "The battle ends when this falls to 0 or less.",
                "体力のことです。0以下になると決着します。"
            ),
        ),
        (
            lang.pick("AP", "行動力").to_owned(),
            say!(
                lang,
                "Action points, which pay for techniques. Whoever has more acts next. Each turn adds {gain}.",
                "術を使うために払うポイントです。多い方が先に行動します。毎ターン {gain} だけ増えます。"
            ),
        ),
        (
            lang.pick("[waiting]", "＜待機＞").to_owned(),
            say!(
                lang,
                "It has nothing more to use in this turn.",
                "このターンは、もう使える術がありません。"
            ),
        ),
    ];
    terms.extend(
        (0..rules.stats.len())
            .map(|id| (field_name(Field::Stat(id), rules, lang), stat_meaning(id, rules, lang))),
    );
    terms.extend(techniques.map(|id| {
        (rules.techniques[id].about.label(lang).to_owned(), facts(writer(rules).technique(id)))
    }));
    terms.extend(statuses.map(|id| {
        (status_name(id, rules, lang), facts(writer(rules).status(&rules.statuses[id])))
    }));
    terms
}
