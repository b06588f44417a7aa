//! Turns pest's list of expected rules into a message in the author's words.

use std::ops::Range;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::grammar::Rule;
use super::scan::too_deep;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::lang::{Phrase, phrase};
use crate::source::{Folded, excerpt};
use crate::vocabulary::{CheckLine, Keyword, Kind, Spelt, Verb, spaced_out, spellings_like};

/// `range` is the part of the folded text that pest was given.
pub(super) fn explain(error: &Error<Rule>, folded: &Folded, range: Range<usize>) -> Diagnostic {
    let text = &folded.text[range];
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let ErrorVariant::ParsingError { positives: expected, .. } = &error.variant else {
        return too_deep(&folded.span_of(&text[at..at]));
    };
    let before = &text[..at];
    let rest = text[at..].trim_start_matches([' ', '\t']);
    let found = first_token(rest);
    let ends_here = rest.trim().is_empty();
    let wants = |rule| expected.contains(&rule);
    let wants_closer =
        [Rule::close_brace, Rule::close_paren, Rule::close_bracket].into_iter().any(wants);
    if let Some(opener) = innermost_open(before) {
        let closer = closer_of(opener);
        let wrong_closer = ["}", ")", "]"].contains(&found) && found != closer;
        let ran_on = opener != "{" && folded.span_of(opener).line() < folded.span_of(found).line();
        if wants_closer && (ends_here || wrong_closer || ran_on) {
            return problem!(
                Unclosed,
                &folded.span_of(opener),
                "this `{opener}` is never closed",
                "この「{opener}」が閉じられていません"
            )
            .help(phrase!(
                "add `{closer}` where it should end",
                "終わりの位置に「{closer}」を書いてください"
            ));
        }
    }
    if found == "”" {
        return problem!(
            Unclosed,
            &folded.span_of(found),
            "this quotation is never closed",
            "この引用符が閉じられていません"
        )
        .help(phrase!(
            "end it with `\"` on the same line",
            "同じ行のうちに「\"」で閉じてください"
        ));
    }
    let at_line_end = found.trim().is_empty();
    let end_of_code = &before[before.trim_end().len()..][..0];
    let span = folded.span_of(if at_line_end { end_of_code } else { found });
    let shown = excerpt(span.text());
    if before.is_empty() && !wants(Rule::expr) && !wants(Rule::list) && !wants(Rule::prefix) {
        let message = phrase!(
            "a declaration cannot start with `{shown}`",
            "宣言を「{shown}」で始めることはできません"
        );
        let openers = spellings_like(found, Keyword::openers());
        return Diagnostic::at(Code::Syntax, &span, message).offer(found, &openers);
    }
    let Phrase { en, ja } = describe(expected);
    let message = match at_line_end {
        true => phrase!("expected {en} before the line ends", "行が終わる前に{ja}が必要です"),
        false => phrase!(
            "expected {en}, but found `{shown}`",
            "ここには{ja}が必要ですが、「{shown}」があります"
        ),
    };
    let diagnostic = Diagnostic::at(Code::Syntax, &span, message);
    let line = before.rsplit(['\n', ';', '{']).next().unwrap_or_default().trim();
    let diagnostic = match line.split(' ').count() == 1 && !at_line_end && !wants(Rule::name) {
        true => {
            diagnostic.suggest(line, line_openers(line).into_iter().filter(|word| *word != line))
        }
        false => diagnostic,
    };
    let ran_together = [found, first_token(line)].map(|word| Some((word, spaced_out(word)?)));
    if let Some((typed, spaced)) = ran_together.into_iter().flatten().next() {
        return diagnostic.replacing(typed, &spaced).help(space_advice(&spaced));
    }
    let diagnostic = match meant(found, expected) {
        Some((typed, symbol)) => diagnostic.replacing(typed, symbol),
        None => diagnostic,
    };
    diagnostic.help(hint(before.trim_end(), rest, expected).unwrap_or_else(|| right_form(text)))
}

pub(crate) fn space_advice(spaced: &str) -> Phrase {
    let spaced = excerpt(spaced);
    phrase!(
        "put spaces between words, as in `{spaced}`",
        "語と語の間には「{spaced}」のように空白を入れてください"
    )
}

fn line_openers(typed: &str) -> Vec<&'static str> {
    let keywords = [Keyword::If, Keyword::On, Keyword::Param].map(Spelt::entry);
    // Not `most`, which is one letter from `cost`.
    let lines = [CheckLine::Given, CheckLine::Setup, CheckLine::Expect, CheckLine::Always];
    spellings_like(typed, Verb::entries().chain(keywords).chain(lines.map(Spelt::entry)))
}

fn wants_a_value(expected: &[Rule]) -> bool {
    expected.contains(&Rule::expr) || expected.contains(&Rule::prefix)
}

/// The slip at the start of a token, and the language's own symbol for it.
fn meant<'t>(token: &'t str, expected: &[Rule]) -> Option<(&'t str, &'static str)> {
    let assigns = expected.contains(&Rule::equals) || expected.contains(&Rule::assign);
    Some((
        token,
        match token {
            "&&" | "&" => "and",
            "||" => "or",
            "!" if wants_a_value(expected) => "not ",
            "=>" => ">=",
            "=<" => "<=",
            "=" if expected.contains(&Rule::operator) => "==",
            "==" if assigns => "=",
            ":" if assigns => " =",
            "," if !expected.contains(&Rule::comma) => ";",
            "//" => "#",
            "。" => ".",
            _ if token.starts_with('ー') => return Some(("ー", "-")),
            _ => return None,
        },
    ))
}

fn first_token(text: &str) -> &str {
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let symbol = ["\"\"", "==", "&&", "||", "//", "+=", "-=", "=>", "=<", "<=", ">=", "!="]
        .into_iter()
        .find(|pair| text.starts_with(pair));
    let single = text.chars().next().map_or(0, char::len_utf8);
    &text[..word.max(symbol.map_or(single, str::len))]
}

fn innermost_open(text: &str) -> Option<&str> {
    let mut open = Vec::new();
    for bracket in text.matches(['{', '(', '[', '}', ')', ']']) {
        if "{([".contains(bracket) {
            open.push(bracket);
        } else {
            open.pop();
        }
    }
    open.pop()
}

fn closer_of(opener: &str) -> &'static str {
    match opener {
        "{" => "}",
        "(" => ")",
        _ => "]",
    }
}

fn describe(expected: &[Rule]) -> Phrase {
    let wants = |rules: &[Rule]| rules.iter().any(|rule| expected.contains(rule));
    let mut options = Vec::new();
    let mut offer = |rules: &[Rule], en: &'static str, ja: &'static str| {
        if wants(rules) {
            options.push((en, ja));
        }
    };
    if wants_a_value(expected) {
        return phrase!("a value", "値");
    } else if wants(&[Rule::binding]) {
        offer(&[Rule::binding], "a statement", "文");
    } else if wants(&[Rule::field]) {
        offer(&[Rule::field], "a field or a block", "項目かブロック");
    } else {
        offer(&[Rule::name], "a name", "名前");
    }
    offer(&[Rule::number], "a number", "数");
    offer(&[Rule::string], "text in \"quotes\"", "\"…\" で囲んだ文字列");
    offer(&[Rule::operator], "an operator", "演算子");
    offer(&[Rule::equals, Rule::assign], "`=`", "「=」");
    offer(&[Rule::open_brace, Rule::body, Rule::block], "`{`", "「{」");
    offer(&[Rule::comma], "`,`", "「,」");
    offer(&[Rule::colon], "`:`", "「:」");
    offer(&[Rule::turn_word], "`turn`", "「turn」");
    offer(&[Rule::close_paren], "`)`", "「)」");
    offer(&[Rule::close_bracket], "`]`", "「]」");
    offer(&[Rule::close_brace], "`}`", "「}」");
    offer(&[Rule::end, Rule::separator, Rule::EOI], "the end of the line", "改行");
    if options.is_empty() {
        return if wants(&[Rule::else_word]) {
            phrase!("`else`", "「else」")
        } else {
            phrase!("`(`", "「(」")
        };
    }
    let (en, ja): (Vec<_>, Vec<_>) = options.into_iter().unzip();
    Phrase { en: en.join(" or "), ja: ja.join("か") }
}

/// Advice for the slips that people bring from other languages and from prose.
fn hint(before: &str, rest: &str, expected: &[Rule]) -> Option<Phrase> {
    let after_digit = before.ends_with(|c: char| c.is_ascii_digit());
    let wants = |rule| expected.contains(&rule);
    Some(match first_token(rest) {
        "!" | "?" | "~" | "☆" | "★" | "♪" if !wants_a_value(expected) => phrase!(
            "a name can hold only letters, digits, `_` and `・`",
            "名前に使えるのは、文字、数字、「_」、「・」だけです"
        ),
        "&&" | "&" | "||" | "|" | "!" => phrase!(
            "conditions are joined with `and`, `or` and `not`",
            "条件は and、or、not でつなぎます"
        ),
        "=>" | "=<" => phrase!(
            "comparisons are written `>=`, `<=` and `!=`",
            "比較は「>=」「<=」「!=」と書きます"
        ),
        "=" if wants(Rule::operator) => phrase!(
            "to compare two values, write `==`",
            "等しいかどうかを調べるには「==」と書きます"
        ),
        "==" | ":" if wants(Rule::equals) || wants(Rule::assign) => phrase!(
            "give a value with a single `=`, as in `cost = 3`",
            "値は「cost = 3」のように「=」一つで書きます"
        ),
        "+=" | "-=" if wants(Rule::equals) => phrase!(
            "a field takes its whole new value, as in `cost = 4`",
            "項目には「cost = 4」のように新しい値そのものを書きます"
        ),
        token if token == "//" || token == "/" && before.ends_with('/') => {
            phrase!("a comment starts with `#`", "コメントは「#」で始めます")
        }
        "%" if rest[1..].trim_start_matches(' ').starts_with(|c: char| c.is_alphanumeric()) => {
            phrase!(
                "there is no remainder operator; `x - floor(x / 2) * 2` is the remainder by 2",
                "余りの演算子はありません。2で割った余りは「x - floor(x / 2) * 2」と書きます"
            )
        }
        token
            if before.ends_with('}')
                && token.starts_with(char::is_alphabetic)
                && (wants(Rule::separator) || wants(Rule::end)) =>
        {
            phrase!(
                "put `;` or a new line after the `}}`",
                "「}}」のあとに「;」か改行を入れてください"
            )
        }
        "%" => phrase!(
            "write a percentage as a decimal: 50% is `0.5`",
            "割合は小数で書きます。50%なら「0.5」です"
        ),
        "「" | "'" => phrase!(
            "text goes between `\"` marks, and a list between `[` and `]`",
            "文字列は「\"」で、リストは [ と ] で囲みます"
        ),
        "。" => phrase!("a decimal point is `.`", "小数点は「.」です"),
        "." if wants_a_value(expected) => {
            phrase!("write the zero too, as in `0.5`", "「0.5」のように0も書いてください")
        }
        "," if !wants(Rule::comma) => phrase!(
            "separate fields and statements with `;` or a new line; numbers take no commas",
            "項目や文は「;」か改行で区切ります。数にカンマは入れません"
        ),
        "+" | "*" | "/" | "and" | "or" | "かつ" | "または"
            if wants(Rule::binding) || wants(Rule::field) =>
        {
            phrase!(
                "to continue on the next line, end the first with the operator",
                "式を次の行へ続けるときは、演算子を前の行の最後に置きます"
            )
        }
        token if token.starts_with('ー') => phrase!(
            "`ー` is the long-vowel mark; a minus sign is `-`",
            "「ー」は長音記号です。引き算には「-」を使います"
        ),
        token if after_digit && token.starts_with(|c: char| c.is_ascii_digit()) => phrase!(
            "these are two numbers: remove the space, or put an operator between them",
            "数が二つ並んでいます。空白を消すか、間に演算子を入れてください"
        ),
        token if after_digit && !token.is_ascii() && token.starts_with(char::is_alphabetic) => {
            phrase!(
                "write the number alone, with no unit; to multiply, put `*` between",
                "数には単位を付けません。掛け算なら間に「*」を書きます"
            )
        }
        _ if wants(Rule::else_word) && expected.len() == 1 => phrase!(
            "an `if` that gives a value needs both: `if C {{ 1 }} else {{ 2 }}`",
            "値を返す if は「if 条件 {{ 1 }} else {{ 2 }}」のように else も必要です"
        ),
        _ => return None,
    })
}

fn right_form(declaration: &str) -> Phrase {
    let opener = first_token(declaration);
    let opener = Keyword::named(opener).map(Spelt::word).or(Kind::named(opener).map(Spelt::word));
    let form = match opener.unwrap_or_default() {
        "use" => "use \"NAME\"",
        "remove" => "remove NAME",
        "param" => "param NAME = 1",
        "fn" => "fn NAME(a, b) = a + b",
        "stat" => "stat NAME (ALIAS)",
        "school" => "school NAME (ALIAS) { slots = 1 }",
        "status" => "status NAME { on turn_end { self.life -= stacks; consume } }",
        "technique" => {
            "technique NAME { school = SCHOOL; target = opponent; cost = 2; attack { deal 1 } }"
        }
        "passive" => "passive NAME { school = SCHOOL; on attacked { damage -= stacks } }",
        "amend" => "amend NAME { cost = 4; attack { deal 1 } }",
        "test" => "test \"TITLE\" { a = \"BUILD\"; b = \"BUILD\"; expect a.won }",
        "property" => "property \"TITLE\" { given CONDITION; expect at turn 1: CONDITION }",
        "game" | "combat" | "grade" | "art" => "{ FIELD = VALUE; FIELD = VALUE }",
        _ => {
            return phrase!(
                "write a number or an expression, such as `1.5` or `turn * 2`",
                "「1.5」や「turn * 2」のような数か式を書いてください"
            );
        }
    };
    phrase!("the form is `{form}`", "書き方：{form}")
}
