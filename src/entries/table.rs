//! Characters as the rows of a table: CSV from a spreadsheet, or its tab-separated or Markdown kin.

use super::columns::{Columns, Headings, number_in};
use super::draft::{Draft, stat_value};
use super::ledger::{Ledger, Why};
use super::line;
use super::list::Items;
use super::marker::Key;
use super::rows::{Escapes, OpenQuote, Row, Rows, cells, open_quote};
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::source::{Span, fold};

const DELIMITERS: [char; 6] = ['\t', ',', ';', '|', '，', '、'];
/// How many lines of title and remarks may stand above the header.
const HEADER_SEARCH: usize = 50;

pub(super) struct Table<'r> {
    pub(super) drafts: Vec<Draft>,
    pub(super) ledger: Ledger<'r>,
    /// Of all its header rows.
    pub(super) headings: Vec<Span>,
}

struct TableReader<'a, 'r> {
    rules: &'r DuelRules,
    headings: &'a Headings<'a>,
    delimiter: char,
    columns: Columns,
    table: Table<'r>,
}

/// `None` if the text has no header row.
pub(super) fn read<'r>(
    text: &Span,
    headings: &Headings<'_>,
    rules: &'r DuelRules,
) -> Option<Table<'r>> {
    let (header, delimiter, columns) = find_header(text, headings)?;
    let table = Table { drafts: Vec::new(), ledger: Ledger::new(rules), headings: Vec::new() };
    let mut reader = TableReader { rules, headings, delimiter, columns, table };
    let above = text.part(0..header.range().start - text.range().start);
    for line in above.lines().map(|line| line.trimmed()).filter(|line| !line.text().is_empty()) {
        reader.table.ledger.pass_over(line, Why::Preamble);
    }
    reader.begin_table();
    let mut rows = Rows::new(
        &text.part(header.range().end - text.range().start..text.text().len()),
        delimiter,
    );
    while let Some(mut row) = rows.next() {
        if reader.has_a_stray_quote(&row) {
            row = rows.first_line_of(&row);
        }
        reader.account_for(&row);
    }
    Some(reader.table)
}

/// The earliest header row, under the delimiter that finds the most keys in it.
fn find_header(text: &Span, headings: &Headings<'_>) -> Option<(Span, char, Columns)> {
    let starts =
        text.lines().take(HEADER_SEARCH).map(|line| line.range().start - text.range().start);
    starts.into_iter().find_map(|start| {
        let rest = &text.text()[start..];
        let line = rest.lines().next().filter(|line| !line.is_empty())?;
        // A form's questions may run over several lines.
        let reach = if line.contains('"') {
            rest.floor_char_boundary(line.len() + 20_000)
        } else {
            line.len()
        };
        let candidates =
            DELIMITERS.into_iter().rev().filter(|&delimiter| rest[..reach].contains(delimiter));
        let headers = candidates.filter_map(|delimiter| {
            let row = Rows::new(&text.part(start..start + reach), delimiter).next()?;
            let is_sound = !matches!(open_quote(&row), Some(OpenQuote::Unclosed(_)));
            Some((row.span, delimiter, headings.columns(&row.cells).filter(|_| is_sound)?))
        });
        headers.max_by_key(|(_, _, columns)| columns.keys.iter().flatten().count())
    })
}

impl TableReader<'_, '_> {
    fn begin_table(&mut self) {
        self.headings.use_choices(&self.columns);
        let Columns { headings, keys, doubts, .. } = &mut self.columns;
        for (heading, key) in
            headings.iter().zip(keys).filter(|(heading, _)| !heading.text().is_empty())
        {
            self.table.headings.push(heading.clone());
            if key.is_none() {
                self.table.ledger.pass_over_unless(heading.clone(), Why::Column, |_| false);
            }
        }
        doubts
            .extract_if(.., |doubt| !doubt.is_error())
            .for_each(|warning| self.table.ledger.warn(warning));
    }

    /// Whether a quote has swallowed the lines below it by mistake.
    fn has_a_stray_quote(&mut self, row: &Row) -> bool {
        let Some(quote) = open_quote(row) else { return false };
        let is_entry = |line: Span| {
            self.draft(&Row { cells: cells(&line, self.delimiter), span: line }).has_numbers()
        };
        let mut lines = row.span.lines().filter(|line| line.text().contains(self.delimiter));
        let holds_entries = lines.by_ref().filter(|line| is_entry(line.clone())).nth(1).is_some();
        let (quote, is_stray) = match quote {
            OpenQuote::Unclosed(quote) => (quote, true),
            OpenQuote::Lone(quote) if holds_entries => (quote, true),
            OpenQuote::Sound(quote) if holds_entries => (quote, false),
            _ => return false,
        };
        let message = match is_stray {
            true => phrase!(
                "this quote opens nothing, so it was read as plain text",
                "この引用符には対になるものがないので、ただの文字として読みました"
            ),
            false => phrase!(
                "this quote makes one cell of the lines below it, though they look like entries",
                "この引用符のため、下の行はエントリーに見えますが一つのセルの中身として読みました"
            ),
        };
        self.table.ledger.unread(&quote, message);
        is_stray
    }

    fn account_for(&mut self, row: &Row) {
        let is_rule = |cell: &Span| {
            cell.text().chars().all(|c| "-: ".contains(c)) || cell.text().starts_with("```")
        };
        if row.cells.iter().all(is_rule) {
            return;
        }
        let draft = self.draft(row);
        if !draft.has_numbers()
            && let Some(columns) = self.headings.columns(&row.cells)
        {
            self.columns = columns;
            return self.begin_table();
        }
        let has_content = draft.stats.iter().flatten().any(|cell| !cell.text().is_empty())
            || !draft.items.techniques.is_empty()
            || draft.problems.len() > self.columns.doubts.len();
        let values =
            draft.stats.iter().map(|cell| stat_value(cell.as_ref()?.text()).map(i128::from));
        let first =
            row.cells.iter().find(|cell| !cell.text().is_empty()).map(|cell| fold(cell.text()));
        let is_total = values.sum::<Option<i128>>() != Some(self.rules.points.into())
            && draft.items.techniques.is_empty()
            && first.is_some_and(|first| {
                ["合計", "総計", "平均", "total", "sum", "average"].contains(&first.as_str())
            });
        if has_content && !is_total {
            self.examine_unread_cells(row, &draft);
            self.table.drafts.push(draft);
        } else {
            let message = phrase!(
                "this row is not a character, and was passed over",
                "この行はキャラクターではないので、読み飛ばしました"
            );
            self.table.ledger.pass_over_saying(draft.span, Why::Row, message);
        }
    }

    fn examine_unread_cells(&mut self, row: &Row, draft: &Draft) {
        let is_private =
            |index: usize| self.columns.is_private.get(index).copied().unwrap_or(false);
        for (index, (cell, key)) in row.cells.iter().zip(self.keys_of(row)).enumerate() {
            if key.is_none()
                && !is_private(index)
                && !cell.text().contains('@')
                && draft.problems.is_empty()
            {
                self.table.ledger.examine(cell, |_| true);
            }
        }
    }

    fn is_unheaded(&self, index: usize) -> bool {
        self.columns.headings.get(index).is_none_or(|heading| heading.text().is_empty())
    }

    /// An unquoted list, or one under a merged heading, runs on into cells with no heading.
    fn keys_of(&self, row: &Row) -> Vec<Option<Key>> {
        let key_of = |previous: &mut Option<Key>, index| {
            if !self.is_unheaded(index) || *previous != Some(Key::Techniques) {
                *previous = self.columns.keys.get(index).copied().flatten();
            }
            Some(*previous)
        };
        (0..row.cells.len()).scan(None, key_of).collect()
    }

    fn draft(&self, row: &Row) -> Draft {
        let Columns { headings, keys: headed, doubts, is_private } = &self.columns;
        let rules = self.rules;
        let mut draft = Draft::new(&row.span.trimmed(), rules);
        draft.escapes = Escapes::for_delimiter(self.delimiter);
        draft.problems.clone_from(doubts);
        let list_columns = headed.iter().filter(|key| **key == Some(Key::Techniques)).count();
        let has_no_list = list_columns == 0 && !headed.contains(&Some(Key::Build));
        let keys = self.keys_of(row);
        let mut lists = Vec::new();
        for (index, (cell, key)) in row.cells.iter().zip(&keys).enumerate() {
            let follows_the_list =
                index > 0 && keys[index - 1] == Some(Key::Techniques) && list_columns == 1;
            let is_a_name = is_private.get(index).copied().unwrap_or(false);
            let may_be_spilt = row.cells.len() > headings.len()
                || follows_the_list && !is_a_name
                || key.is_none() && (self.is_unheaded(index) || has_no_list);
            match key {
                Some(Key::Notes | Key::Player) | None
                    if may_be_spilt && is_plain_list(cell, rules) =>
                {
                    draft.problems.push(stray_list(cell));
                }
                Some(Key::Stat(_) | Key::Stats | Key::Build) if is_a_date(cell) => {
                    draft.is_unreadable = true;
                    let error = problem!(
                        BadStat,
                        cell,
                        "the spreadsheet has turned these stats into a date",
                        "能力値が、表計算ソフトによって日付に変換されています"
                    );
                    draft.problems.push(error.help(phrase!(
                        "format the cell as text, and type them again",
                        "セルの書式を「文字列」にして、入力し直してください"
                    )));
                }
                Some(Key::Name) => draft.name = Some(cell.clone()),
                Some(Key::Player) => draft.player = Some(cell.clone()),
                Some(Key::Stat(stat)) => draft.stats[*stat] = Some(cell.clone()),
                Some(Key::Techniques) => {
                    let number = headings.get(index).and_then(number_in);
                    lists.push((number.or(lists.last().and_then(|&(number, _)| number)), cell));
                }
                Some(Key::Stats | Key::Build) => match line::draft(cell, rules) {
                    Some(mut build) => {
                        self.headings.legends().arrange(&mut build, &headings[index]);
                        draft.absorb(build);
                    }
                    None if cell.text().is_empty() => {}
                    None => draft.problems.push(Diagnostic::at(
                        Code::NoCharacter,
                        cell,
                        line::form(rules),
                    )),
                },
                Some(Key::Notes) => draft.notes.push(cell.clone()),
                None => {}
            }
        }
        // Numbered columns count in the order of their numbers, wherever they stand.
        lists.sort_by_key(|&(number, _)| number);
        for (_, cell) in lists {
            if ["\"", "”", "〃", "同上"].contains(&cell.text()) {
                draft.problems.push(problem!(
                    Ambiguous,
                    cell,
                    "write the techniques out, in place of a ditto mark",
                    "「同上」の印ではなく、術を書いてください"
                ));
            } else {
                draft.items.append(Items::read(cell, rules));
            }
        }
        draft
    }
}

/// It starts with a year, which no stat can be.
fn is_a_date(cell: &Span) -> bool {
    let year = cell.text().split_once(['-', '/', '年']).map(|(year, _)| year);
    year.is_some_and(|year| year.len() == 4 && year.parse::<u16>().is_ok())
}

fn is_plain_list(cell: &Span, rules: &DuelRules) -> bool {
    let items = Items::read(cell, rules);
    items.is_clean() && !items.has_own_names()
}

fn stray_list(cell: &Span) -> Diagnostic {
    problem!(
        Ambiguous,
        cell,
        "this cell holds techniques, but is not under the heading `術`",
        "このセルには術がありますが、見出しが「術」ではありません"
    )
    .help(phrase!(
        "head the column `術`, and put a list with commas between quotes",
        "列の見出しを「術」にし、カンマを含むリストは引用符で囲んでください"
    ))
}
