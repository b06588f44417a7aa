//! Expressions and statements as sentences.

use crate::ir::{
    Action, Block, Change, DuelRules, Expr, Field, Node, Performed, Reading, Subject, Target, Type,
};
use crate::lang::{Lang, join, say};
use crate::number::{Arithmetic, Comparison, Number};
use crate::report::formula::{Term, builtin_name, input_name, target_name};
use crate::vocabulary::{Builtin, Hook, Signal, Spelt, Variable, Verb, Who};

#[derive(Clone, Copy)]
pub(super) struct Prose<'r> {
    /// Combat rules have no fighters to name.
    pub(super) rules: Option<&'r DuelRules>,
    pub(super) lang: Lang,
    pub(super) audience: Audience,
    /// In a status, `self` is its holder rather than a technique's user.
    pub(super) hook: Option<Hook>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    /// They are not told of hidden statuses.
    Players,
    Designers,
}

impl Prose<'_> {
    fn whose(self, who: Who) -> &'static str {
        match who {
            Who::Own if self.hook.is_some() => self.lang.pick("the holder's ", "自分の"),
            who => who.entry().prose(self.lang),
        }
    }

    fn fighter(self, who: Who) -> &'static str {
        match who {
            Who::Own if self.hook.is_none() => self.lang.pick("the user", "自分"),
            who => self.whose(who).trim_end_matches("'s ").trim_end_matches('の'),
        }
    }

    pub(super) fn target(self, target: Target) -> String {
        self.rules.map(|rules| target_name(target, rules, self.lang)).unwrap_or_default()
    }

    fn subject(self, subject: Subject) -> String {
        self.rules.map(|rules| rules.about(subject).label(self.lang).to_owned()).unwrap_or_default()
    }

    fn previous(self, who: Who) -> String {
        let whose = self.whose(who);
        say!(self.lang, "{whose}previous technique", "{whose}直前の術")
    }

    fn reading(self, reading: Reading) -> String {
        let lang = self.lang;
        let of = |who, target| self.whose(who).to_owned() + &self.target(target);
        match reading {
            Reading::Field(who, field @ Field::Stacks(_)) => {
                of(who, Target::Field(field)) + lang.pick(" stacks", "の数")
            }
            // As in the rules themselves, a stat with no owner is one's own.
            Reading::Field(Who::Own, stat @ Field::Stat(_)) => self.target(Target::Field(stat)),
            Reading::Field(who, field) => of(who, Target::Field(field)),
            Reading::Tagged(who, tag) => {
                of(who, Target::Tag(tag)) + lang.pick("' stacks in all", "の合計")
            }
            Reading::Variable(Variable::Amount) if self.hook == Some(Hook::Losing) => {
                say!(lang, "the life lost", "減った量")
            }
            Reading::Variable(Variable::Amount) if self.hook == Some(Hook::Expire) => {
                say!(lang, "the stacks that ran out", "切れた数")
            }
            Reading::Input(input) => input_name(input, lang).to_owned(),
            other => self
                .question(other, true)
                .unwrap_or_else(|| other.word().map_or("", |word| word.prose(lang)).to_owned()),
        }
    }

    /// A reading that has a natural denial, as it holds or does not.
    fn question(self, reading: Reading, holds: bool) -> Option<String> {
        let lang = self.lang;
        let in_play = || say!(lang, "the technique", "その術");
        let (left, right) = match reading {
            Reading::Using(subject) => (in_play(), self.subject(subject)),
            Reading::UsingPrevious(who) => (in_play(), self.previous(who)),
            Reading::Previous(who, subject) => (self.previous(who), self.subject(subject)),
            Reading::Chosen(who, subject) => {
                let (whose, who) = (self.whose(who), self.fighter(who));
                (
                    say!(lang, "{whose}technique in this round", "{who}が今回選んだ術"),
                    self.subject(subject),
                )
            }
            Reading::Same(one, other) => {
                (self.fighter(one).to_owned(), self.fighter(other).to_owned())
            }
            Reading::Has(_, subject) => {
                let name = self.subject(subject);
                return Some(match holds {
                    true => say!(lang, "the list holds {name}", "{name}を習得済み"),
                    false => say!(lang, "the list holds no {name}", "{name}を未習得"),
                });
            }
            _ => return None,
        };
        Some(match holds {
            true => say!(lang, "{left} is {right}", "{left}が{right}"),
            false => say!(lang, "{left} is not {right}", "{left}が{right}以外"),
        })
    }

    pub(super) fn amount(self, expr: &Expr) -> String {
        self.term(expr).text
    }

    /// For what is compared between the fighters, which is neither's own.
    pub(super) fn measure(self, expr: &Expr) -> String {
        match expr.node {
            Node::Read(Reading::Field(
                Who::Own,
                field @ (Field::Life | Field::MaxLife | Field::Ap),
            )) => self.target(Target::Field(field)),
            _ => self.amount(expr),
        }
    }

    fn term(self, expr: &Expr) -> Term {
        let lang = self.lang;
        let all = |parts: &[Expr]| {
            parts.iter().map(|part| self.term(part)).collect::<Vec<_>>().into_iter()
        };
        match &expr.node {
            Node::Number(number) => Term::number(*number, lang),
            Node::Local(_) => Term::atom(expr.span.text().trim_matches(['(', ')', ' ']), lang),
            Node::Read(reading) if reading.of_type() == Type::Number => {
                Term::atom(self.reading(*reading), lang)
            }
            Node::Negative(inner) => self.term(inner).negated(),
            Node::Chain(first, rest) => {
                let changes_it = |(operator, part): &&(Arithmetic, Expr)| {
                    *operator != Arithmetic::Multiply || part.constant() != Some(Number::ONE)
                };
                rest.iter().filter(changes_it).fold(self.term(first), |term, (operator, part)| {
                    term.apply(*operator, self.term(part))
                })
            }
            Node::Call(function, arguments) => Term::call(&function.name, all(arguments), lang),
            Node::Builtin(builtin @ (Builtin::Min | Builtin::Max), arguments) => {
                let listed = join(all(arguments).map(|term| term.text), lang.pick(" and ", "と"));
                Term::atom(
                    match builtin {
                        Builtin::Min => {
                            say!(lang, "(the least of {listed})", "({listed}の小さい方)")
                        }
                        _ => say!(lang, "(the greatest of {listed})", "({listed}の大きい方)"),
                    },
                    lang,
                )
            }
            Node::Builtin(builtin, arguments) => {
                Term::call(builtin_name(builtin.word(), lang), all(arguments), lang)
            }
            Node::If(arms, otherwise) => {
                let arms = arms.iter().map(|(test, result)| {
                    let test = self.condition(test);
                    let result = self.amount(result);
                    say!(lang, "{result} if {test}", "{test}なら{result}")
                });
                let arms = lang.list(arms);
                let otherwise = self.amount(otherwise);
                Term::atom(
                    say!(lang, "({arms}, else {otherwise})", "({arms}、それ以外は{otherwise})"),
                    lang,
                )
            }
            _ => Term::atom(format!("({})", self.condition(expr)), lang),
        }
    }

    /// In Japanese, a phrase that なら can follow.
    pub(super) fn condition(self, expr: &Expr) -> String {
        let lang = self.lang;
        let part = |part: &Expr| match part.node {
            Node::All(_) | Node::Any(_) => format!("({})", self.condition(part)),
            _ => self.condition(part),
        };
        match &expr.node {
            Node::Truth(true) => say!(lang, "always", "いつでも"),
            Node::Truth(false) => say!(lang, "never", "不成立"),
            Node::All(parts) => join(parts.iter().map(part), lang.pick(" and ", "、かつ")),
            Node::Any(parts) => join(parts.iter().map(part), lang.pick(" or ", "、または")),
            Node::Not(inner)
                if let Node::Read(reading) = inner.node
                    && let Some(denial) = self.question(reading, false) =>
            {
                denial
            }
            Node::Not(inner) => {
                let inner = self.condition(inner);
                say!(lang, "not ({inner})", "「{inner}」が不成立")
            }

            Node::Read(reading) => self.reading(*reading),
            Node::Compare(operator, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.amount(side));
                match operator {
                    Comparison::Equal => say!(lang, "{left} is {right}", "{left}が{right}"),
                    Comparison::NotEqual => {
                        say!(lang, "{left} is not {right}", "{left}が{right}以外")
                    }
                    Comparison::Less => {
                        say!(lang, "{left} is less than {right}", "{left}が{right}未満")
                    }
                    Comparison::AtMost => {
                        say!(lang, "{left} is at most {right}", "{left}が{right}以下")
                    }
                    Comparison::Greater => {
                        say!(lang, "{left} is more than {right}", "{left}が{right}より上")
                    }
                    Comparison::AtLeast => {
                        say!(lang, "{left} is at least {right}", "{left}が{right}以上")
                    }
                }
            }
            _ => self.amount(expr),
        }
    }

    pub(super) fn block(self, block: &Block) -> String {
        let mut follows_a_branch = false;
        let sentences = block
            .statements
            .iter()
            .filter(|statement| self.is_told(&statement.action))
            .map(|statement| {
                let is_branch = matches!(statement.action, Action::If(..));
                let is_after = std::mem::replace(&mut follows_a_branch, is_branch);
                let lead =
                    if is_after { self.lang.pick("in any case, ", "そのあと、") } else { "" };
                format!("{lead}{}", self.action(&statement.action))
            });
        join(sentences, self.lang.pick("; ", "。"))
    }

    /// Players are spared the bookkeeping of hidden statuses.
    fn is_told(self, action: &Action) -> bool {
        match action {
            _ if self.audience == Audience::Designers => true,
            Action::Assign(_, Target::Field(field), ..) | Action::Ignore(Target::Field(field)) => {
                !self.rules.is_some_and(|rules| rules.is_hidden(*field))
            }
            Action::If(..) | Action::Repeat(..) => action
                .blocks()
                .into_iter()
                .flat_map(|block| &block.statements)
                .any(|statement| self.is_told(&statement.action)),
            _ => true,
        }
    }

    fn branch(self, block: &Block) -> String {
        let lang = self.lang;
        let text = self.block(block);
        match &block.statements[..] {
            _ if text.is_empty() => say!(lang, "nothing happens", "何もしない"),
            [only] if !matches!(only.action, Action::If(..)) => text,
            _ => say!(lang, "({text})", "「{text}」"),
        }
    }

    fn action(self, action: &Action) -> String {
        let lang = self.lang;
        match action {
            Action::Assign(who, target, change, amount) => {
                let each = if matches!(target, Target::Tag(_)) {
                    lang.pick(["each of ", ""], ["", "それぞれ"])
                } else {
                    [""; 2]
                };
                let what = [each[0], self.whose(*who), &self.target(*target), each[1]].concat();
                let remark = if *change == Change::SetAtOnce {
                    lang.pick(" (the mean, if both do so at once)", "（双方が同時に行えば平均）")
                } else {
                    ""
                };
                change_of(&what, change.operator(), &self.amount(amount), lang) + remark
            }
            Action::Let { name, value, .. } => {
                let value = self.amount(value);
                say!(lang, "let {name} be {value}", "{value}を {name} とする")
            }
            Action::If(arms, otherwise) => {
                let arms = arms.iter().map(|(test, block)| {
                    let test = self.condition(test);
                    let then = self.branch(block);
                    say!(lang, "if {test}, {then}", "{test}なら、{then}")
                });
                join(
                    arms.chain((!otherwise.is_empty()).then(|| self.branch(otherwise))),
                    lang.pick(", or else ", "。そうでなければ、"),
                )
            }
            Action::Repeat(times, block) => {
                let (times, each) = (self.amount(times), self.block(block));
                say!(lang, "{times} times over, ({each})", "「{each}」を{times}回繰り返す")
            }
            Action::Deal(amount, victim) => {
                let amount = self.amount(amount);
                let whom = self.fighter(victim.unwrap_or(if self.hook.is_some() {
                    Who::Opponent
                } else {
                    Who::Target
                }));
                // 「ダメージのダメージ」 would read as a slip.
                let measure = if amount == "ダメージ" { "同じ量" } else { &amount };
                say!(lang, "hits {whom} for {amount}", "{whom}に{measure}のダメージを与える")
            }
            Action::Perform(performed) => {
                let what = match *performed {
                    Performed::Named(technique) => self.subject(Subject::Technique(technique)),
                    Performed::Previous(who) => self.previous(who),
                };
                say!(lang, "performs {what} for free", "{what}の効果を消費なしで発動する")
            }
            Action::Refresh => Verb::Refresh.entry().prose(lang).to_owned(),
            Action::Adjust(quantity, operator, amount) => {
                change_of(quantity.entry().prose(lang), *operator, &self.amount(amount), lang)
            }
            Action::Ignore(target) => {
                let status = self.target(*target);
                say!(lang, "its hits ignore {status}", "攻撃は{status}を無視する")
            }
            Action::Consume(_) => Verb::Consume.entry().prose(lang).to_owned(),
            Action::Vanish => Verb::Vanish.entry().prose(lang).to_owned(),
            Action::Signal(Signal::Negate) if self.hook == Some(Hook::Gaining) => {
                say!(lang, "nothing is gained", "その増加は無効になる")
            }
            Action::Signal(signal) => signal.entry().prose(lang).to_owned(),
        }
    }
}

fn change_of(what: &str, operator: Option<Arithmetic>, amount: &str, lang: Lang) -> String {
    // After a bare number, だけ would read as "only".
    let by = if amount.parse::<f64>().is_ok() { "" } else { "だけ" };
    match operator {
        None => say!(lang, "sets {what} to {amount}", "{what}を{amount}にする"),
        Some(Arithmetic::Add) => {
            say!(lang, "raises {what} by {amount}", "{what}を{amount}{by}増やす")
        }
        Some(Arithmetic::Subtract) => {
            say!(lang, "lowers {what} by {amount}", "{what}を{amount}{by}減らす")
        }
        Some(Arithmetic::Multiply) => {
            say!(lang, "multiplies {what} by {amount}", "{what}に{amount}を掛ける")
        }
        Some(Arithmetic::Divide) => {
            say!(lang, "divides {what} by {amount}", "{what}を{amount}で割る")
        }
    }
}
