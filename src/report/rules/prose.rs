//! Expressions and statements as sentences.

use crate::ir::{Action, Block, DuelRules, Expr, Field, Node, Reading, Subject, Type};
use crate::lang::{Lang, join, say};
use crate::number::{Arithmetic, Comparison};
use crate::report::formula::{Term, builtin_name, field_name, input_name, status_name};
use crate::vocabulary::{Builtin, Spelt, Verb, Who};

#[derive(Clone, Copy)]
pub(super) struct Prose<'r> {
    /// Combat rules have no fighters to name.
    pub(super) rules: Option<&'r DuelRules>,
    pub(super) lang: Lang,
    /// Whether `self` is a status's holder rather than a technique's user.
    pub(super) is_in_hook: bool,
}

impl Prose<'_> {
    fn field(self, who: Who, field: Field) -> String {
        let lang = self.lang;
        let whose = match who {
            Who::Own if self.is_in_hook => lang.pick("the holder's ", "自分の"),
            who => who.entry().prose(lang),
        };
        format!(
            "{whose}{}",
            self.rules.map(|rules| field_name(field, rules, lang)).unwrap_or_default()
        )
    }

    fn status(self, status: usize) -> String {
        self.rules.map(|rules| status_name(status, rules, self.lang)).unwrap_or_default()
    }

    fn reading(self, reading: Reading) -> String {
        match reading {
            Reading::Field(who, field @ Field::Stacks(_)) => {
                self.field(who, field) + self.lang.pick(" stacks", "の数")
            }
            Reading::Field(who, field) => self.field(who, field),
            Reading::Input(input) => input_name(input, self.lang).to_owned(),
            other => other.word().map_or("", |word| word.prose(self.lang)).to_owned(),
        }
    }

    pub(super) fn amount(self, expr: &Expr) -> String {
        self.term(expr).text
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
                rest.iter().fold(self.term(first), |term, (operator, part)| {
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
            Node::Not(inner) if matches!(inner.node, Node::Read(Reading::Using(_))) => {
                let inner = self.condition(inner);
                lang.pick(inner.replacen(" is ", " is not ", 1), format!("{inner}以外"))
            }
            Node::Not(inner) => {
                let inner = self.condition(inner);
                say!(lang, "not ({inner})", "「{inner}」が不成立")
            }
            Node::Read(Reading::Using(subject)) => {
                let name = self.rules.map_or("", |rules| match *subject {
                    Subject::Technique(technique) => rules.techniques[technique].about.label(lang),
                    Subject::School(school) => rules.schools[school].about.label(lang),
                });
                say!(lang, "the technique is {name}", "その術が{name}")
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
        let sentences = block.statements.iter().map(|statement| {
            let is_branch = matches!(statement.action, Action::If(..));
            let is_after = std::mem::replace(&mut follows_a_branch, is_branch);
            let lead = if is_after {
                self.lang.pick("in any case, ", "いずれの場合も、")
            } else {
                ""
            };
            format!("{lead}{}", self.action(&statement.action))
        });
        join(sentences, self.lang.pick("; ", "。"))
    }

    fn branch(self, block: &Block) -> String {
        let lang = self.lang;
        let text = self.block(block);
        match &block.statements[..] {
            [] => say!(lang, "nothing happens", "何もしない"),
            [only] if !matches!(only.action, Action::If(..)) => text,
            _ => say!(lang, "({text})", "「{text}」"),
        }
    }

    fn action(self, action: &Action) -> String {
        let lang = self.lang;
        match action {
            Action::Assign(who, field, change, amount) => {
                let what = self.field(*who, *field);
                let amount = self.amount(amount);
                let operator =
                    [None, Some(Arithmetic::Add), Some(Arithmetic::Subtract)][*change as usize];
                change_of(&what, operator, &amount, lang)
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
            Action::Deal(amount) => {
                let amount = self.amount(amount);
                say!(lang, "hits the target for {amount}", "対象へ{amount}のダメージ")
            }
            Action::Adjust(quantity, operator, amount) => {
                change_of(quantity.entry().prose(lang), *operator, &self.amount(amount), lang)
            }
            Action::Ignore(status) => {
                let status = self.status(*status);
                say!(lang, "its hits ignore {status}", "攻撃は{status}を無視する")
            }
            Action::Consume(_) => Verb::Consume.entry().prose(lang).to_owned(),
            Action::Vanish => Verb::Vanish.entry().prose(lang).to_owned(),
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
