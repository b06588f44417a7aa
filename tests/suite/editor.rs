//! The language server, a feature at a time.

use serde_json::{Value, json};

use crate::support::client::Client;
use crate::support::editor::{Editor, edited};
use crate::support::{Folder, items, text};

const PACK: &str = "use \"setsugekka\"
## Burns for {rate}.
technique 𠮷の火 (ember) {
  school = 魔術; target = opponent; cost = 2
  param rate = 2
  attack { let rate2 = rate; deal 心 * rate2 }
  after { target.火傷 += 1 }
}
status 火傷 (burn) { on turn_end { if not false { self.life -= stacks } } }
test \"hit\" { a = \"2/3/4:𠮷の火,ember\"; b = \"0/0/9\"; expect a.used(𠮷の火) > 0 and b.burn > 0 }
";

/// The pack, with the cursor at the start of the first `text`.
fn pack_at(text: &str) -> String {
    PACK.replacen(text, &format!("‸{text}"), 1)
}

#[test]
fn completion_offers_what_is_legal_and_nothing_else() {
    let cases = [
        ("amend 斬撃 { after { target.‸", "life 煙幕 体", "max_life won used 斬撃"),
        ("amend 斬撃 { cost = target.‸ }", "", "life 体"),
        ("amend 斬撃 { cost = ‸ }", "rate 体 turn uses self min", "target dealt true using stacks"),
        (
            "amend 斬撃 {\n  cost = 1\n  ‸\n  attack { }\n}",
            "when rate param after",
            "cost attack on turns",
        ),
        ("status x { on pay { }\n  on ‸", "turn_end attacked", "pay attack"),
        ("status x { on consider { ‸ } }", "skip cost let if", "consume self deal 体"),
        ("status x { on damaged { if using ‸", "斬撃 武術", "煙幕 体"),
        (
            "status x { on damaged { let n = 1\n self.life += ‸ } }",
            "n damage stacks user",
            "dealt uses",
        ),
        ("status x { on pay { if true { let n = 1 }; self.ap += ‸ } }", "cost", "n damage"),
        ("amend ‸\nstatus later", "斬撃 game 煙幕", "later"),
        ("param p = ‸\nparam q = p\nparam r = 1", "r max", "p q turn 体"),
        ("amend game { slots = ‸ }", "心 self", "opponent turn"),
        ("property \"p\" { given a.‸ }", "心", "life 煙幕 won"),
        ("property \"p\" { expect a.‸ }", "won used life", "斬撃"),
        ("test \"t\" { a = \"1/3/5:斬撃,‸\" }", "斬撃 短刀", "月 煙幕"),
        ("test \"t\" { a = \"2/3/4:‸", "月", "武術"),
        ("use \"‸", "setsugekka pack.rules", "mahoujin v.rules back.rules"),
        ("technique 火 { school = ‸ }", "武術", "斬撃"),
        ("‸", "technique amend test", "game grade combat"),
        ("# technique ‸", "", "technique"),
    ];
    let mut editor =
        Editor::new(Folder::with("pack.rules", PACK).and("back.rules", "use \"v.rules\""), "en");
    for (marked, wanted, unwanted) in cases {
        let labels = editor.variant(marked).labels();
        let has = |word: &str| labels.iter().any(|label| label == word);
        assert!(
            wanted.split_whitespace().all(has) && !unwanted.split_whitespace().any(has),
            "{marked}\n{labels:?}"
        );
    }
}

#[test]
fn an_alias_finds_its_japanese_name() {
    let mut editor = Editor::english();
    let found = editor.variant("amend sla‸ { }").ask("completion");
    let slash = items(&found["items"])
        .iter()
        .find(|item| text(&item["filterText"]).starts_with("sla"))
        .unwrap();
    assert!(edited(&editor.text, &[slash["textEdit"].clone()]).ends_with("amend 斬撃 { }"));
}

#[test]
fn hover_gives_words_and_the_numbers_in_force_despite_errors_elsewhere() {
    let marked =
        "amend 斬撃 { rate = 1.7 }\ntechnique broken { cost = = }\namend ‸slash { cost = 5 }";
    let hover = |editor: &mut Editor, marked: &str| {
        text(&editor.variant(marked).ask("hover")["contents"]["value"]).to_owned()
    };
    let mut editor = Editor::english();
    let english = hover(&mut editor, marked);
    assert!(english.contains("cost: 5") && english.contains("body × 1.7"), "{english}");
    assert!(hover(&mut Editor::new(Folder::new(), "ja-JP"), marked).contains("消費行動力：5"));
    assert!(
        hover(&mut editor, "amend 斬撃 { after { self.life += dea‸lt")
            .contains("Where: `attack`, `after`")
    );
    assert_eq!(
        hover(&mut editor, "amend 斬撃 { rate = 3; cost = ‸rate }"),
        "param rate (倍率) = 3"
    );
    assert!(hover(&mut editor, "amend ‸斬撃 { cost = nothing }").contains("has errors"));
}

#[test]
fn definition_leads_into_used_files_and_built_ins() {
    let mut editor = Editor::new(Folder::with("pack.rules", PACK), "en");
    let found = editor.type_in("v.rules", "use \"pack.rules\"\namend ‸ember { }").ask("definition");
    let range =
        json!({ "start": { "line": 2, "character": 10 }, "end": { "line": 2, "character": 14 } });
    assert_eq!(found, json!({ "uri": editor.uri_of("pack.rules"), "range": range }));
    let found = editor.variant("amend 斬撃 { cost = ‸rate }").ask("definition");
    let built_in = std::fs::read_to_string(&text(&found["uri"])["file://".len()..]).unwrap();
    let line = built_in.lines().nth(found["range"]["start"]["line"].as_u64().unwrap() as usize);
    assert_eq!(line, Some("  param rate (倍率) = 1.2"));
    assert!(editor.client.stop());
}

#[test]
fn rename_follows_builds_descriptions_and_other_files() {
    let user = "use \"../pack.rules\"\namend 𠮷の火 { rate = 3; cost = = }\namend ember { }";
    let mut editor =
        Editor::new(Folder::with("pack.rules", PACK).and("deep/user.rules", user), "en");
    for (old, new, count) in
        [("𠮷の火", "焔", 4), ("ember", "flame", 3), ("火傷", "焦げ", 2), ("rate2", "twice", 2)]
    {
        let reply = editor
            .type_in("pack.rules", &pack_at(old))
            .ask_with("rename", json!({ "newName": new }));
        let changes = reply["result"]["changes"].as_object().unwrap_or_else(|| panic!("{reply}"));
        for (name, before) in [("pack.rules", PACK), ("deep/user.rules", user)] {
            let edits = changes.get(&editor.uri_of(name)).map_or(&[][..], |edits| items(edits));
            assert_eq!(edited(before, edits), before.replace(old, new));
        }
        assert_eq!(changes.values().map(|edits| items(edits).len()).sum::<usize>(), count);
    }
    assert_eq!(items(&editor.type_in("pack.rules", &pack_at("ember")).ask("references")).len(), 7);
    let reply = editor
        .type_in("pack.rules", &pack_at("rate = 2"))
        .ask_with("rename", json!({ "newName": "heat" }));
    let renamed = edited(PACK, items(&reply["result"]["changes"][&editor.uri]));
    assert!(renamed.contains("{heat}") && renamed.contains("let rate2 = heat"));
}

#[test]
fn rename_refuses_a_clash_and_what_is_built_in() {
    let mut editor = Editor::english();
    let cases = [
        ("𠮷の火", "slash"),
        ("火傷", "life"),
        ("rate = 2", "turn"),
        ("rate = 2", "心"),
        ("rate2", "心"),
        ("火傷", "a b"),
        ("火傷", "if"),
        ("魔術", "魔法"),
        ("stacks", "n"),
    ];
    for (old, new) in cases {
        let reply = editor
            .type_in("pack.rules", &pack_at(old))
            .ask_with("rename", json!({ "newName": new }));
        assert!(reply["error"]["message"].is_string(), "{old} → {new}: {reply}");
    }
}

#[test]
fn each_suggestion_is_a_quick_fix_that_mends_the_file() {
    let slips = [
        "amend 斬撃 { cots = 4 }",
        "amend 斬激 { cost = 4 }",
        "amend 斬撃 { attack { dael rate } }",
        "amend 斬撃 { when = 体 > 1 && 心 > 1 }",
        "amend 斬撃 { when = 体 }",
        "amend 斬撃 { コスト = 4 }",
        "amend 斬撃 { cost = 体ー1 }",
        "amend 斬撃 { after { life += 1 } }",
        "amend 腐毒 { pay { consume } }",
        "amend 腐毒 { on pay { stacks -= 1 } }",
        "amend 腐毒 { on damaged { self.ap += dealt } }",
        "technqiue 水 { school = 武術; target = self; cost = 1 }",
        "use \"setsugeka\"",
        "test \"𠮷\" { a = \"1/3/5:斬激\"; b = \"0/9/0\"; expect a.won }",
    ];
    let mut editor = Editor::english();
    for slip in slips {
        let actions = editor.variant(slip).ask("codeAction");
        let edits = &items(&actions).first().unwrap_or_else(|| panic!("{slip}"))["edit"]["changes"]
            [&editor.uri];
        let mended = edited(&editor.text, items(edits));
        assert_eq!(editor.type_in("v.rules", &mended).problems(), [] as [Value; 0], "{mended}");
    }
}

#[test]
fn diagnostics_follow_unsaved_text_across_files() {
    let mut editor =
        Editor::new(Folder::with("pack.rules", PACK.replace("cost = 2", "cots = 2")), "en");
    let (main, pack) = (editor.uri_of("v.rules"), editor.uri_of("pack.rules"));
    let at_the_use =
        editor.type_in("v.rules", "use \"pack.rules\"\namend ember { cost = 1 }").problems();
    assert!(text(&at_the_use[0]["message"]).starts_with("pack.rules:4:"));
    assert_eq!(editor.client.diagnostics(&pack)[0]["code"], "unknown-field");
    editor.type_in("pack.rules", PACK);
    assert!(editor.client.diagnostics(&main).is_empty() && editor.problems().is_empty());
    let range =
        json!({ "start": { "line": 2, "character": 16 }, "end": { "line": 2, "character": 21 } });
    let change = json!({ "textDocument": { "uri": pack, "version": 2 }, "contentChanges": [{ "range": range, "text": "cinder" }] });
    editor.client.notify("textDocument/didChange", change);
    assert_eq!(editor.client.diagnostics(&main)[0]["code"], "unknown-name");
}

#[test]
fn a_part_without_a_game_is_checked_within_the_file_that_uses_it() {
    let mut editor =
        Editor::new(Folder::with("all.rules", "use \"setsugekka\"\nuse \"part.rules\""), "en");
    assert_eq!(editor.type_in("part.rules", "amend 斬撃 { cost = 1 }").problems().len(), 0);
    assert_eq!(editor.type_in("alone.rules", "stat x").problems()[0]["code"], "missing-field");
}

#[test]
fn columns_are_in_utf16_whatever_the_line_holds() {
    let line = "test \"𠮷\" ｛ ａ ＝ 1 ｝ # x\u{2028}amend 斬撃 { cots = 4 }";
    let problems = Editor::english().variant(&line.replace('\n', "\r\n")).problems();
    let column = line[..line.find("cots").unwrap()].encode_utf16().count();
    let range = json!({ "start": { "line": 1, "character": column }, "end": { "line": 1, "character": column + 4 } });
    assert_eq!(problems.last().unwrap()["range"], range);
}

#[test]
fn each_test_shows_how_it_came_out() {
    let mut editor = Editor::english();
    let failing = "test \"miss\" { a = \"0/0/9\"; b = \"0/0/9\"; expect a.life == 1 }";
    let mut titles = |source: String| {
        let lenses = editor.type_in("v.rules", &source).ask("codeLens");
        (
            Value::from_iter(items(&lenses).iter().map(|lens| lens["command"]["title"].clone())),
            editor.problems().len(),
        )
    };
    assert_eq!(
        titles(format!("{PACK}{failing}")),
        (json!(["✓ passes", "✗ fails: a.life = 81"]), 1)
    );
    assert_eq!(
        titles(format!("{PACK}amend x {{ }}")),
        (json!(["not run until the errors are mended"]), 1)
    );
}

#[test]
fn outline_colours_and_layout_survive_a_half_typed_declaration() {
    let mut editor = Editor::english();
    editor.variant("technique 火 {  cost=\nstatus  傷{on pay{consume}} # 注\ntest \"t\" { a = \"1/3/5:slash\"; b = \"0/0/9\"; expect a.won }");
    let outline = editor.ask("documentSymbol");
    let names = |symbols: &Value| {
        Value::from_iter(items(symbols).iter().map(|symbol| symbol["name"].clone()))
    };
    assert_eq!(
        (names(&outline), names(&outline[2]["children"])),
        (json!(["\"setsugekka\"", "火", "傷", "\"t\""]), json!(["pay"]))
    );

    let data: Vec<u64> =
        serde_json::from_value(editor.ask("semanticTokens/full")["data"].clone()).unwrap();
    let (keyword, string, class, field) = (0, 2, 4, 7);
    assert_eq!(data[10..25], [1, 0, 9, keyword, 0, 0, 10, 1, class, 1, 0, 5, 4, field, 0]);
    assert!(
        data.windows(15)
            .any(|run| run[2..] == [7, string, 0, 0, 7, 5, class, 0, 0, 5, 1, string, 0])
    );

    let formatted = edited(&editor.text.clone(), items(&editor.ask("formatting")));
    assert!(
        formatted.contains("technique 火 {  cost=\nstatus 傷 {\n  on pay { consume }\n} # 注\n"),
        "{formatted}"
    );
}

#[test]
fn sheets_and_scenes_get_diagnostics() {
    let mut editor = Editor::english();
    assert_eq!(editor.type_in("a.txt", "名前：甲\n心1 技3 体5\n術：斬撃").problems().len(), 0);
    assert_eq!(
        editor.type_in("a.txt", "名前：甲\n心1 技3 体5\n術：斬激").problems()[0]["code"],
        "unknown-technique"
    );
    assert_eq!(editor.ask("codeAction")[0]["title"], "Change to `斬撃`");
    let scene = editor
        .type_in("s.txt", "判定単位：200\nPC：A　根源力：2000\n攻撃：A → B　提出：1")
        .problems();
    assert_eq!(
        json!([scene[0]["code"], scene[0]["range"]["start"]["line"]]),
        json!(["unknown-name", 2])
    );
}

#[test]
fn a_bad_message_gets_an_error_and_the_server_goes_on() {
    let mut editor = Editor::english();
    editor.variant("amend ‸斬撃 { }");
    let client = &mut editor.client;
    for body in [
        "{not json",
        "[]",
        "null",
        r#"{"id":7,"method":5}"#,
        r#"{"id":1.5,"method":"shutdown"}"#,
        &"[".repeat(100_000),
    ] {
        client.send(body);
        assert!(client.reply()["error"]["code"].is_number(), "{body}");
    }
    for bytes in [
        &b"Nonsense\r\n\r\n"[..],
        b"Content-Length: 99999999999999\r\n\r\n",
        b"Content-Length: 1\r\n\r\n\xff and more",
    ] {
        client.send_raw(bytes);
        assert_eq!(client.reply()["error"]["code"], -32700);
    }
    client.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    assert_eq!(
        client.request("textDocument/hover", json!({ "textDocument": { "uri": editor.uri } }))["error"]
            ["code"],
        -32602
    );
    assert_eq!(client.request("unheard/of", json!({}))["error"]["code"], -32601);
    let far = json!({ "textDocument": { "uri": editor.uri }, "position": { "line": u64::MAX, "character": u64::MAX } });
    assert!(client.request("textDocument/completion", far)["result"].is_object());
    assert!(editor.ask("hover").is_object() && editor.client.stop());
}

#[cfg(unix)]
#[test]
fn a_document_behind_a_link_keeps_its_text_and_its_spelling_when_first_saved() {
    let folder = Folder::with("real/pack.rules", PACK);
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    let mut editor = Editor::new(folder, "en");
    let typed = "use \"pack.rules\"\namend ‸ember {cost=1}\n";
    editor.type_in("link/new.rules", typed);
    editor.folder.write("real/new.rules", &editor.text);
    let start = json!({ "line": 2, "character": 0 });
    let edit = json!({ "range": { "start": start, "end": start }, "text": "# more\n" });
    let change = json!({ "textDocument": { "uri": editor.uri }, "contentChanges": [edit] });
    editor.client.notify("textDocument/didChange", change);
    let formatted = edited(&(editor.text.clone() + "# more\n"), items(&editor.ask("formatting")));
    assert_eq!(formatted, "use \"pack.rules\"\namend ember { cost = 1 }\n# more\n");
    assert_eq!(editor.ask("definition")["uri"], editor.uri_of("link/pack.rules"));
}

#[test]
fn a_client_gets_only_what_it_offers_to_take() {
    let folder = Folder::new();
    let workspace = json!({
        "codeLens": { "refreshSupport": true },
        "didChangeWatchedFiles": { "dynamicRegistration": true },
    });
    let mut client =
        Client::start(folder.command("lsp"), json!({ "capabilities": { "workspace": workspace } }));
    client.notify("initialized", json!({}));
    client.open("untitled:a.rules", "use \"setsugekka\"\namend 斬撃 { cost = 1 }\n");
    let at = json!({ "textDocument": { "uri": "untitled:a.rules" }, "position": { "line": 2, "character": 0 } });
    let offers = client.request("textDocument/completion", at.clone());
    let offers = items(&offers["result"]["items"]);
    assert!(!offers.is_empty() && offers.iter().all(|item| item["insertTextFormat"] == 1));
    let symbols = client.request("textDocument/documentSymbol", at);
    assert_eq!(symbols["result"][2]["containerName"], "斬撃");
    let asked = Vec::from_iter(
        client.requests.iter().map(|request| json!([request["id"], request["method"]])),
    );
    assert_eq!(
        asked,
        [json!([1, "client/registerCapability"]), json!([2, "workspace/codeLens/refresh"])]
    );
}

#[test]
fn a_mark_in_a_name_is_not_taken_for_a_negation() {
    let mut editor = Editor::english();
    editor.variant("technique 火・炎！ { school = 武術; target = self; cost = 1 }");
    assert!(text(&editor.problems()[0]["message"]).contains("a name can hold only"));
    assert_eq!(editor.ask("codeAction"), json!([]));
}

#[test]
fn offers_follow_the_spelling_of_the_file() {
    let mut editor = Editor::english();
    for (marked, wanted, unwanted) in [
        ("変更 斬撃 { 追加効果 { 対象の‸", "生命力 煙幕", "life 最大生命力"),
        ("状態 傷 {\n  ‸\n}", "ターン終了時 累積上限 数値", "on turn_end"),
        ("変更 斬撃 { 条件 = ‸ }", "ターン数 自分 rate もし", "turn でない"),
        ("‸", "術 変更", "technique"),
    ] {
        let labels = editor.type_in("v.rules", &format!("読込 \"setsugekka\"\n{marked}")).labels();
        let has = |word: &str| labels.iter().any(|label| label == word);
        assert!(
            wanted.split(' ').all(has) && !unwanted.split(' ').any(has),
            "{marked}\n{labels:?}"
        );
    }
    let found = editor
        .type_in("v.rules", "読込 \"setsugekka\"\n変更 花 { 特殊効果 { 自分の生‸ += 1 } }")
        .ask("completion");
    let life = items(&found["items"]).iter().find(|item| item["label"] == "生命力").unwrap();
    assert!(edited(&editor.text, &[life["textEdit"].clone()]).contains("{ 自分の生命力 += 1"));
}
