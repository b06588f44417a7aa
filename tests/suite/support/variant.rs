//! Generated rules: small, well-typed games that use every field, hook and statement.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

pub(crate) const TECHNIQUES: [&str; 4] = ["t0", "t1", "t2", "t3"];
const GAINS: [&str; 4] = ["life", "ap", "s0", "g0"];
const SUBJECTS: [&str; 6] = ["t0", "t1", "one", "two", "g0", "g1"];
const HOOKS: [&str; 13] = [
    "targeted",
    "losing life",
    "activated",
    "turn_start",
    "choose",
    "consider",
    "pay",
    "aim",
    "attacking",
    "attacked",
    "damaged",
    "turn_end",
    "dying",
];

/// Each byte makes one choice, and 0 is always the simplest, so shrinking the bytes shrinks the rules.
pub(crate) fn variants() -> impl Strategy<Value = String> {
    vec(any::<u8>(), 1800).prop_map(|bytes| {
        Writer { bytes: bytes.into_iter(), locals: 0, is_repeating: false }.file()
    })
}

/// The same games with divisors that may be 0, and products that may overflow or pass the limits.
pub(crate) fn hazardous_variants() -> impl Strategy<Value = String> {
    const HAZARDS: [(&str, &str); 6] = [
        ("repeat min(turn, 2)", "repeat turn * 12 - 11"),
        ("/ 3", "/ (opponent.s1 - 2)"),
        ("/ (x + 1)", "/ (turn + x - 4)"),
        ("* 1.5", "* 2500000000 * 1000000000 / 2499999999 / 1000000000"),
        ("* -1", "* 400000000"),
        ("n ÷ 2", "if n > 2 { 6 ÷ (n - 3) } else { n }"),
    ];
    (variants(), any::<[bool; 6]>()).prop_map(|(text, chosen)| {
        let hazards = HAZARDS.iter().zip(chosen).filter(|(_, is_chosen)| *is_chosen);
        hazards.fold(text, |text, ((safe, risky), _)| text.replace(safe, risky))
    })
}

/// Every build that these rules could allow; some are over their slots or copies.
pub(crate) fn candidate_builds() -> Vec<String> {
    let mut lists = vec![Vec::new()];
    for index in 0.. {
        let Some(list) = lists.get(index).filter(|list: &&Vec<&str>| list.len() < 4).cloned()
        else {
            break;
        };
        lists.extend(TECHNIQUES.map(|technique| [&list[..], &[technique]].concat()));
    }
    (0..=3)
        .flat_map(|x| {
            lists
                .iter()
                .filter(move |list| list.len() <= x + 1)
                .map(move |list| format!("{x}/{}:{}", 3 - x, list.join(",")))
        })
        .collect()
}

struct Writer {
    bytes: std::vec::IntoIter<u8>,
    locals: usize,
    is_repeating: bool,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        usize::from(self.bytes.next().unwrap_or(0)) % bound
    }

    fn one_of<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn maybe(&mut self, one_in: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.below(one_in) == one_in - 1 {
            write(self) + self.one_of(&["\n", "; ", " # note\n", "\n\n"])
        } else {
            String::new()
        }
    }

    fn file(&mut self) -> String {
        let mut text = String::from(
            "stat x\nstat y (why)\nparam p = 3/2\nfn half(n) = n ÷ 2\ntag g0\ntag g1 (gee)\n",
        );
        for (school, slots) in [("one", 1), ("two", 2)] {
            let limit =
                self.maybe(3, |writer| format!("max_copies = {}", slots % 2 + 1 + writer.below(2)));
            text += &format!("school {school} {{ slots = {slots}\n{limit} }}\n");
        }
        let gain = self.one_of(&["y * turn + 1", "3", "y + 2", "turn + opponent.x"]);
        text += &format!(
            "game {{ points = 3; turns = 4\nslots = x + 1; max_life = 6 + y * 2; ap_gain = {gain}; judge = [self.life,\n-self.ap] }}\n"
        );
        text += "amend game {\n";
        text +=
            &self.maybe(3, |writer| format!("order = [{}, self.ap]", writer.number("order", 1)));
        text += &self
            .maybe(2, |writer| format!("rounding = {}", writer.one_of(&["down", "up", "nearest"])));
        text += &self
            .maybe(4, |writer| format!("start_life = {}", writer.one_of(&["5.5", "7 + x", "20"])));
        text += &self.maybe(5, |writer| format!("max_copies = {}", 1 + writer.below(3)));
        text += &self
            .maybe(4, |writer| format!("life_limit = {}", writer.one_of(&["3", "9 + x", "14"])));
        for _ in 0..2 {
            let hook = self.one_of(&HOOKS);
            let block =
                self.block(hook, 1).replace("consume", "self.ap += 1").replace("stacks", "1");
            text += &self.maybe(4, |_| format!("}}\namend game {{ on {hook} {block}"));
        }
        text += "}\n";
        let passives = [0, 0, 1, 2][self.below(4)];
        for (name, from_the_end) in TECHNIQUES.into_iter().zip((0..TECHNIQUES.len()).rev()) {
            let school = self.one_of(&["one", "one", "one", "two"]);
            if from_the_end < passives {
                text += &format!(
                    "passive {name} {{ school = {school}\n{}{}}}\n",
                    self.limits(),
                    self.hooks(6)
                );
                continue;
            }
            let target = self.one_of(&["opponent", "opponent", "self"]);
            let cost =
                if self.below(3) == 2 { self.number("cost", 1) } else { self.below(5).to_string() };
            text += &format!(
                "## About {name}.\ntechnique {name} {{ school = {school}; target = {target}; cost = {cost}\n"
            );
            text += &self.maybe(4, |writer| format!("when = {}", writer.condition("cost", 1)));
            text += &self.limits();
            for (stage, one_in) in [("special", 2), ("attack", 1), ("after", 2)] {
                text += &self.maybe(one_in, |writer| format!("{stage} {}", writer.block(stage, 2)));
            }
            text += "}\n";
        }
        for status in 0..3 {
            text += &format!("status s{status} {{\n");
            text += &self.maybe(2, |writer| format!("initial = {}", writer.initial()));
            text += &self.maybe(2, Writer::tags);
            text += &self.maybe(5, |_| "hidden = true".to_owned());
            text += &self.maybe(2, |writer| format!("max_stacks = {}", 1 + writer.below(3)));
            text += &self.maybe(3, |writer| format!("priority = {}", writer.one_of(&["1", "-1"])));
            text += &self.maybe(3, |writer| {
                let on_expire =
                    writer.maybe(2, |writer| format!("on expire {}", writer.block("expire", 1)));
                format!("{on_expire}lasts = {}", 1 + writer.below(3))
            });
            text += &self.hooks(4);
            text += "}\n";
        }
        // Idle statuses, so that each size of the engine's state gets its turn.
        for idle in 0..[0, 0, 12, 40][self.below(4)] {
            text += &format!("status idle{idle}\n");
        }
        text
    }

    /// The fields that a technique and a passive share.
    fn limits(&mut self) -> String {
        self.maybe(3, |writer| format!("max_copies = {}", 1 + writer.below(2)))
            + &self.maybe(5, |writer| {
                format!("requires = {}", writer.one_of(&["x >= 2", "y > 0", "x != 1"]))
            })
            + &self.maybe(5, |writer| format!("slots = {}", 1 + writer.below(3)))
            + &self.maybe(2, Writer::tags)
    }

    fn hooks(&mut self, one_in: usize) -> String {
        let plain = HOOKS.map(|hook| {
            self.maybe(one_in, |writer| format!("on {hook} {}", writer.block(hook, 1)))
        });
        let gains = GAINS.map(|gain| {
            self.maybe(one_in + 2, |writer| {
                format!("on gaining {gain} {}", writer.block("gaining", 1))
            })
        });
        plain.concat() + &gains.concat()
    }

    fn tags(&mut self) -> String {
        format!("tags = [{}]", self.one_of(&["g0", "gee", "g1, g0"]))
    }

    fn initial(&mut self) -> String {
        let [one, other] = [(); 2].map(|()| self.one_of(&SUBJECTS));
        match self.below(5) {
            3 => format!("if self has {one} {{ 2 }} else {{ 0 }}"),
            4 => format!(
                "if self has {one} {} self has {other} {{ 0 }} else {{ 1 }}",
                self.one_of(&["and", "or", "and not"])
            ),
            plain => ["1", "x", "y / 2"][plain].to_owned(),
        }
    }

    fn fighter(&mut self, place: &str) -> &'static str {
        let has_target = [
            "special",
            "attack",
            "after",
            "aim",
            "targeted",
            "attacking",
            "attacked",
            "damaged",
            "activated",
        ]
        .contains(&place);
        self.one_of(&["self", "opponent", "target", "user"][..if has_target { 4 } else { 2 }])
    }

    fn field(&mut self, place: &str) -> String {
        format!(
            "{}.{}",
            self.fighter(place),
            self.one_of(&["life", "s0", "s1", "s2", "ap", "life", "s0", "s1", "x", "g0", "g1"])
        )
    }

    /// Divisors are kept from zero and products small, so that no battle fails.
    fn number(&mut self, place: &str, depth: usize) -> String {
        let own: &[&str] = match place {
            "cost" => &["uses", "last_used"],
            "order" => &["cost"],
            "gaining" | "losing life" | "expire" => &["amount", "stacks"],
            "activated" => &["dealt", "cost", "stacks"],
            "special" => &["uses", "cost"],
            "attack" | "after" => &["dealt", "cost", "last_used"],
            "consider" | "pay" | "aim" => &["cost", "stacks"],
            "attacking" | "attacked" | "damaged" => &["damage", "stacks"],
            _ => &["stacks"],
        };
        let inner = |writer: &mut Self| writer.number(place, depth - 1);
        match self.below(if depth == 0 { 5 } else { 13 }) {
            0 | 1 => self.one_of(&["1", "2", "0.5", "３", "p", "0"]).to_owned(),
            2 => self.one_of(&["turn", "x", "why"]).to_owned(),
            3 => self.one_of(own).to_owned(),
            4 if self.locals > 0 => format!("v{}", self.below(self.locals)),
            4 | 5 => format!("min({}, 9)", self.field(place)),
            6 => format!("{} {} {}", inner(self), self.one_of(&["+", "-", "+\n"]), inner(self)),
            7 => format!(
                "({}) {}",
                inner(self),
                self.one_of(&["* 1.5", "/ 2", "/ 3", "/ (x + 1)", "* -1"])
            ),
            8 => format!(
                "{}({})",
                self.one_of(&["half", "round", "floor", "ceil", "abs"]),
                inner(self)
            ),
            9 => format!("max({}, {})", inner(self), inner(self)),
            10 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.condition(place, depth - 1),
                inner(self),
                inner(self)
            ),
            _ => format!("{} / 4", self.field(place)),
        }
    }

    fn condition(&mut self, place: &str, depth: usize) -> String {
        let may_ask = ![
            "cost",
            "turn_start",
            "choose",
            "turn_end",
            "dying",
            "gaining",
            "losing life",
            "expire",
        ]
        .contains(&place);
        match self.below(if depth == 0 { 3 } else { 5 }) {
            2 => match self.below(6) {
                0 | 1 if may_ask => format!("using {}", self.one_of(&SUBJECTS)),
                2 if may_ask => format!("using {}.previous", self.fighter(place)),
                3 => format!("{} is {}", self.fighter(place), self.fighter(place)),
                4 if place == "activated" => "vanished".to_owned(),
                _ => format!(
                    "{}.{} is {}",
                    self.fighter(place),
                    self.one_of(&["previous", "chosen"]),
                    self.one_of(&SUBJECTS)
                ),
            },
            3 => format!(
                "{} {} {}",
                self.condition(place, 0),
                self.one_of(&["and", "or"]),
                self.condition(place, 0)
            ),
            4 => format!("not ({})", self.condition(place, 0)),
            _ => format!(
                "{} {} {}",
                self.number(place, depth),
                self.one_of(&[">", "<=", "==", "!=", "<", ">="]),
                self.number(place, 0)
            ),
        }
    }

    fn bounded(&mut self, place: &str) -> String {
        let number = self.number(place, 2);
        if number.contains(['.', 'v', 'd', 's', 'm']) {
            format!("max(min({number}, 6), -6)")
        } else {
            number
        }
    }

    fn block(&mut self, place: &str, depth: usize) -> String {
        let outer = self.locals;
        let statements: Vec<String> =
            (0..=self.below(2)).map(|_| self.statement(place, depth)).collect();
        self.locals = outer;
        format!("{{ {} }}", statements.join(self.one_of(&["; ", "\n"])))
    }

    fn statement(&mut self, place: &str, depth: usize) -> String {
        let own: &[&str] = match place {
            "special" => &[
                "ignore s0",
                "ignore s1",
                "vanish",
                "ignore g0",
                "refresh",
                "perform opponent.previous",
            ],
            "after" => &["vanish", "refresh", "perform t1", "vanish", "perform self.previous"],
            "activated" => &["consume; perform self.previous", "perform t0"],
            "gaining" => &["negate; consume", "amount /= 2", "amount += 1", "amount = stacks"],
            "choose" => &["wait; consume"],
            "consider" => &["skip", "cost -= 1.5", "cost *= 2"],
            "aim" => &["swap", "cancel; consume", "vanish"],
            "targeted" => &["swap", "cancel; consume"],
            "attacking" | "attacked" => {
                &["negate; consume", "damage /= 2", "damage += 1", "damage = stacks / 2"]
            }
            _ => &["consume"],
        };
        match self.below(9) {
            8 if depth > 0 && !self.is_repeating => {
                self.is_repeating = true;
                let times =
                    self.one_of(&["2", "min(x / 2, 2)", "min(turn, 2)", "min(opponent.s0, 2)"]);
                let repetition = format!("repeat {times} {}", self.block(place, depth - 1));
                self.is_repeating = false;
                repetition
            }
            7 if place == "attack"
                || HOOKS.contains(&place) && place != "consider"
                || ["gaining", "expire"].contains(&place) =>
            {
                let amount = self.bounded(place);
                if self.below(2) == 0 {
                    format!("deal {amount}")
                } else {
                    format!("deal {amount} to {}", self.fighter(place))
                }
            }
            0..=3 if place == "attack" => format!("deal {}", self.bounded(place)),
            4 if depth > 0 => {
                let branch =
                    format!("if {} {}", self.condition(place, 1), self.block(place, depth - 1));
                if self.below(2) == 1 {
                    format!("{branch}\nelse {}", self.block(place, depth - 1))
                } else {
                    branch
                }
            }
            5 => {
                let binding = format!("let v{1} = {0}", self.bounded(place), self.locals);
                self.locals += 1;
                binding
            }
            choice if place == "consider" || choice < 2 => self.one_of(own).to_owned(),
            _ => format!(
                "{} {} {}",
                self.field(place),
                self.one_of(&["+=", "-=", "+=", "=", ":="]),
                self.bounded(place)
            ),
        }
    }
}
