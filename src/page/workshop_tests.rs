//! The workshop, as the page uses it.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Host, Session};

const START: &str = "use \"setsugekka\"\n";

struct Page {
    session: Session,
    lang: &'static str,
    text: String,
}

impl Page {
    fn new(lang: &'static str, text: &str) -> Page {
        let host =
            Host { milliseconds: || 0.0, is_stopped: || false, progress: |_| {}, tell: |_, _| {} };
        Page { session: Session::new(host), lang, text: text.to_owned() }
    }

    fn answer(&mut self, job: Value) -> Value {
        let files = json!([{ "name": "my.rules", "text": self.text }]);
        let request = json!({ "lang": self.lang, "files": files, "rules": "my.rules", "formats": [], "job": job });
        serde_json::from_str(&self.session.answer(&request.to_string(), &[])).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, job: Value) -> Value {
        let answer = self.answer(job.clone());
        assert!(answer["problems"].is_null(), "{job}\n{answer}\n{}", self.text);
        answer["value"].clone()
    }

    fn take(&mut self, changed: &Value) {
        self.text = changed["text"].as_str().unwrap().to_owned();
    }

    fn begin(&mut self, beginning: &str, name: &str) {
        let added = self.ask(json!({ "begin": { "beginning": beginning, "name": name } }));
        self.take(&added);
    }

    /// Each piece, and each line's menu under the text `⋯`.
    fn pieces(&mut self, name: &str) -> Vec<Value> {
        let form = self.ask(json!({ "form": { "name": name } }));
        let of_line = |line: &Value| {
            [list(&line["pieces"]), vec![json!({ "text": "⋯", "slot": line["menu"] })]].concat()
        };
        list(&form["lines"]).iter().flat_map(of_line).collect()
    }

    fn choices(&mut self, name: &str, piece: &Value) -> Vec<Value> {
        list(&self.ask(json!({ "choices": { "name": name, "slot": piece["slot"] } })))
    }

    /// Opens the last slot that reads so.
    #[track_caller]
    fn choose(&mut self, name: &str, slot: &str, label: &str) {
        let piece = self
            .pieces(name)
            .into_iter()
            .rfind(|piece| piece["text"] == slot && !piece["slot"].is_null())
            .unwrap();
        let choices = self.choices(name, &piece);
        let chosen = choices.iter().find(|choice| choice["label"] == label);
        assert!(chosen.is_some(), "no {label} for\n{}", self.text);
        self.take(chosen.unwrap());
    }

    fn names(&mut self) -> Vec<String> {
        let catalogue = self.ask(json!({ "catalogue": {} }));
        let listings = [list(&catalogue["techniques"]), list(&catalogue["others"])].concat();
        listings.iter().map(|listing| listing["name"].as_str().unwrap().to_owned()).collect()
    }
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

#[test]
fn three_simple_ideas_come_out_as_tidy_text() {
    let mut page = Page::new("ja", START);
    page.begin("technique", "止め");
    page.choose("止め", "＋効果", "体に応じたダメージを与える");
    page.choose("止め", "⋯", "「相手の生命力が半分以下」なら2倍");
    page.begin("technique", "息吹");
    page.choose("息吹", "＋効果", "数ターンの間、毎ターン回復する");
    page.begin("technique", "水鏡");
    page.choose("水鏡", "＋効果", "次に受ける攻撃を跳ね返す");
    for name in ["止め", "息吹", "水鏡"] {
        let sample = page.ask(json!({ "sample": { "name": name, "rivals": [] } }));
        assert_eq!(sample[0]["techniques"][0], name);
    }
    insta::assert_snapshot!(page.text);
}

#[test]
fn every_bundled_declaration_is_shown_whole() {
    let packs = [
        include_str!("../../rules/homebrew/dojo.rules"),
        include_str!("../../rules/homebrew/elements.rules"),
        include_str!("../../rules/homebrew/marathon.rules"),
        include_str!("../../rules/homebrew/mirrors.rules"),
        include_str!("../../rules/homebrew/shadows.rules"),
    ];
    for pack in packs {
        let mut page = Page::new("ja", pack);
        let names = page.names();
        assert!(names.len() > 16);
        for name in names {
            for piece in page.pieces(&name) {
                let text = piece["text"].as_str().unwrap();
                assert!(piece["is_verbatim"] != true || text.starts_with('#'), "{name}: {text}");
            }
        }
    }
}

#[test]
fn whatever_can_be_chosen_passes_the_check_is_tidy_and_keeps_the_comments() {
    const COMMENTED: &str = "\n# before\ntechnique 技一 {\n  school = 武術 # beside\n  target = opponent\n  cost = 2\n}\n";
    for (seed, lang) in [(0, "ja"), (1, "en"), (2, "ja")] {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut page = Page::new(lang, &format!("{START}{COMMENTED}"));
        page.begin("passive", "技二");
        page.begin("status", "技三");
        let mut taken = 0;
        for _ in 0..50 {
            let name = ["技一", "技一", "技二", "技三"][rng.random_range(0..4)];
            let mut slots = page.pieces(name);
            slots.retain(|piece| !piece["slot"].is_null());
            let choices = page.choices(name, &slots[rng.random_range(0..slots.len())]);
            let Some(choice) = choices.get(rng.random_range(0..choices.len().max(1))) else {
                continue;
            };
            page.take(choice);
            taken += 1;
            page.ask(json!({ "catalogue": {} }));
            let tidy = page.ask(json!({ "format": {} }));
            assert!(tidy.is_null() || tidy == page.text, "{}", page.text);
            assert!(
                page.text.contains("# before\n") && page.text.contains(" # beside\n"),
                "{}",
                page.text
            );
        }
        assert!(taken > 35, "{taken}");
    }
}

#[test]
fn a_technique_travels_with_its_status_and_touches_nothing_where_it_lands() {
    let mut sender = Page::new("ja", START);
    sender.begin("technique", "息吹");
    sender.choose("息吹", "＋効果", "数ターンの間、毎ターン回復する");
    let parcel = sender.ask(json!({ "send": { "name": "息吹" } }));
    let mut receiver = Page::new("en", &sender.text);
    let added = receiver.ask(json!({ "receive": { "parcel": parcel } }));
    receiver.take(&added);
    assert!(added["name"] == "息吹2" && receiver.text.starts_with(&sender.text));
    assert!(receiver.text.contains("対象の息吹効果2 += 1"), "{}", receiver.text);
    let meddling = format!("{}\namend 斬撃 {{ cost = 0 }}", parcel.as_str().unwrap());
    assert!(receiver.answer(json!({ "receive": { "parcel": meddling } }))["problems"].is_array());
}

#[test]
fn a_title_is_set_shown_and_taken_out() {
    let mut page = Page::new("ja", &format!("# mine\n{START}"));
    page.text =
        page.ask(json!({ "entitle": { "title": "月見\n杯" } })).as_str().unwrap().to_owned();
    assert_eq!(page.ask(json!({ "rulebook": {} }))["rules"][0][0], "月見 杯");
    assert_eq!(page.ask(json!({ "entitle": { "title": "" } })), format!("# mine\n{START}"));
}
