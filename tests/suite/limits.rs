//! Input past the limits is refused, and input up to them works.

use crate::support::Folder;

fn cost(expression: &str) -> String {
    format!("amend 斬撃 {{ cost = {expression} }}")
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn input_past_a_limit_is_refused_as_such() {
    let doubling = lines(40, |n| format!("fn f{}(x) = f{n}(x) + f{n}(x)", n + 1));
    let cases = [
        cost(&format!("{}1{}", "(".repeat(100_000), ")".repeat(100_000))),
        cost(&format!("{}1{}", "(".repeat(65), ")".repeat(65))),
        cost(&format!("{}1", "-".repeat(100_000))),
        cost(&format!("{}1", "-".repeat(65))),
        cost(&format!("if {}true {{ 1 }} else {{ 2 }}", "not ".repeat(100_000))),
        cost(&format!("{}true", "if ".repeat(100_000))),
        cost(&format!("1{}", " + 1".repeat(300_000))),
        cost(&"9".repeat(100)),
        format!("fn f0(x) = x\n{doubling}{}", cost("f40(1)")),
        format!("fn f0(x) = x\n{}", lines(2_000, |n| format!("fn f{}(x) = f{n}(x)", n + 1))),
        format!("amend 斬撃 {{ after {{ {} }} }}", "self.life += 1\n".repeat(5_001)),
        format!("# {}", "x".repeat(4 << 20)),
        lines(6, |n| format!("stat s{n}")),
        lines(61, |n| format!("status s{n}")),
        lines(989, |n| format!("technique t{n} {{ school = 武術; target = self; cost = 1 }}")),
        "amend game { points = 101 }".to_owned(),
        "amend game { turns = 1001 }".to_owned(),
        "amend game { slots = 65 }".to_owned(),
    ];
    for case in cases {
        let refusal = Folder::variant(&case).run("check v.rules").exits(1).warns("error[limit]");
        assert!(refusal.err.len() < 10_000, "{}", &case[..30]);
    }
}

#[test]
fn input_at_the_limits_works() {
    let statuses =
        lines(60, |n| format!("status s{n} {{ initial = 1; on turn_end {{ self.s{n} += 1 }} }}"));
    let techniques = lines(988, |n| {
        format!("technique t{n} {{ school = 武術; target = self; cost = 0; when = uses < 999 }}")
    });
    let params = lines(20_000, |n| format!("param p{n} = p{} + 1", n + 1)) + "param p20000 = 0\n";
    let nested = cost(&format!("{}p0{}", "(".repeat(64), ")".repeat(64)));
    let long = format!("amend 月 {{ cost = 1{} }}", " + 1".repeat(4_000));
    let folder = Folder::variant(&format!(
        "{}{statuses}{techniques}{params}{nested}\n{long}\namend game {{ points = 100; turns = 1000; slots = 64 }}",
        lines(5, |n| format!("stat x{n}"))
    ));
    let build = format!("0/0/100/0/0/0/0/0:{}", ["t987"; 64].join(","));
    let standings =
        folder.json(&format!("tournament a={build} b={build} --matches --rules v.rules"));
    assert_eq!(
        (&standings["matches"][0]["turn"], &standings["standings"][0]["draws"]),
        (&1000.into(), &1.into())
    );
}

#[test]
fn a_fighter_with_too_many_slots_is_refused() {
    Folder::variant("amend game { slots = 心 * 10 }")
        .run("fight 7/1/1 0/0/9 --rules v.rules")
        .exits(2)
        .warns("70 slots");
}

#[test]
fn an_error_far_along_a_line_is_shown_in_a_window() {
    let refusal = Folder::variant(&format!("amend 斬撃 {{{}cots = 4 }}", " ".repeat(70_000)))
        .run("check v.rules")
        .exits(1)
        .warns("v.rules:2:70011");
    assert!(refusal.err.len() < 2_000);
}

#[test]
fn terminal_escapes_never_reach_the_terminal() {
    let folder = Folder::variant("amend \u{1b}[2J\u{9b}31m { cost = 1 } # \u{1b}]0;x\u{7}")
        .and("s.txt", "名前：\u{1b}[31mX\u{202e}\n心0 技0 体9\n術：なし");
    for line in [
        "check v.rules",
        "check v.rules --format json",
        "check s.txt",
        "fight s.txt s.txt",
        "fight s.txt s.txt --format json",
        "tournament s.txt 0/0/9 --format csv",
    ] {
        let run = folder.run(line);
        assert!(
            run.code < 2
                && !(run.out + &run.err).contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']),
            "{line}"
        );
    }
}
