//! Characters as the rows of a table: CSV from a spreadsheet, or its tab-separated or Markdown kin.

use super::draft::{Draft, stat_value};
use super::line;
use super::list::Items;
use super::marker::{Key, Keys};
use super::sheet::unread;
use crate::diagnostic::{Code, Diagnostic, problem};
use crate::ir::DuelRules;
use crate::lang::phrase;
use crate::source::{Span, excerpt, fold};

const DELIMITERS: [char; 6] = [',', '\t', ';', '|', '，', '、'];
/// How far down a title and remarks may push the header.
const HEADER_SEARCH: usize = 50;

/// `None` if the text has no header row.
pub(super) fn read(
    text: &Span,
    keys: &Keys,
    rules: &DuelRules,
    warnings: &mut Vec<Diagnostic>,
) -> Option<Vec<Draft>> {
    let columns_of =
        |cells: &[Span]| cells.iter().map(|cell| keys.heading(cell.text())).collect::<Vec<_>>();
    let is_header = |columns: &[Option<Key>]| {
        let known = columns.iter().flatten().count();
        known >= 2
            && (known >= 3
                || columns.iter().flatten().any(|key| matches!(key, Key::Build | Key::Stats)))
    };
    let (start, delimiter) = text.lines().take(HEADER_SEARCH).find_map(|line| {
        let delimiter = DELIMITERS.into_iter().filter(|&delimiter| line.text().contains(delimiter));
        let delimiter = delimiter.into_iter().find(|&delimiter| {
            rows(&line, delimiter).first().is_some_and(|cells| is_header(&columns_of(cells)))
        })?;
        Some((line.range().start - text.range().start, delimiter))
    })?;
    let mut rows = rows(&text.part(start..text.text().len()), delimiter).into_iter();
    let mut header = rows.next()?;
    let mut columns = columns_of(&header);
    let mut drafts = Vec::new();
    // A sheet that merely mentions its keys in a row is not a table.
    if !columns.iter().flatten().any(|key| matches!(key, Key::Techniques | Key::Build | Key::Name))
    {
        return None;
    }
    for cells in rows {
        let is_rule = |cell: &Span| {
            cell.text().chars().all(|c| "-: ".contains(c)) || cell.text().starts_with("```")
        };
        if cells.iter().all(is_rule) {
            continue;
        }
        if is_header(&columns_of(&cells)) {
            (columns, header) = (columns_of(&cells), cells);
            continue;
        }
        let draft = row(&cells, &header, &columns, rules);
        let has_content = draft.stats.iter().flatten().any(|cell| !cell.text().is_empty())
            || !draft.items.techniques.is_empty()
            || !draft.problems.is_empty();
        let values =
            draft.stats.iter().map(|cell| stat_value(cell.as_ref()?.text()).map(i128::from));
        let is_total = values.sum::<Option<i128>>() != Some(rules.points.into())
            && draft.items.techniques.is_empty()
            && ["合計", "総計", "平均", "total", "sum", "average"]
                .contains(&fold(draft.span.text()).as_str());
        if has_content && !is_total {
            drafts.push(draft);
        } else {
            warnings.push(unread(
                &draft.span,
                phrase!(
                    "this row is not a character, and was passed over",
                    "この行はキャラクターではないので、読み飛ばしました"
                ),
            ));
        }
    }
    Some(drafts)
}

fn row(cells: &[Span], header: &[Span], columns: &[Option<Key>], rules: &DuelRules) -> Draft {
    let first = cells.iter().find(|cell| !cell.text().is_empty()).unwrap_or(&cells[0]);
    let mut draft = Draft { doubles_quotes: true, ..Draft::new(first, rules) };
    let mut previous = None;
    let mut lists = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let follows_a_list = previous == Some(Key::Techniques)
            && columns.iter().filter(|key| **key == previous).count() == 1;
        let is_unheaded = header.get(index).is_none_or(|heading| heading.text().is_empty());
        // An unquoted list, or one under a merged heading, runs on into cells with no heading.
        let key = if is_unheaded && previous == Some(Key::Techniques) {
            previous
        } else {
            columns.get(index).copied().flatten()
        };
        previous = key;
        let ambiguous = |message| Diagnostic::at(Code::Ambiguous, cell, message);
        match key {
            Some(Key::Name | Key::Stat(_)) if columns[..index].contains(&key) => {
                let name = excerpt(header[index].text());
                draft.problems.push(problem!(
                    Duplicate,
                    &header[index],
                    "{name} repeats an earlier column",
                    "「{name}」と同じ意味の列がすでにあります"
                ));
            }
            Some(Key::Name) => draft.name = Some(cell.clone()),
            Some(Key::Stat(stat)) => draft.stats[stat] = Some(cell.clone()),
            Some(Key::Techniques) => {
                let digits = header
                    .get(index)
                    .map(|heading| fold(heading.text()).replace(|c: char| !c.is_ascii_digit(), ""));
                let number = digits.and_then(|digits| digits.parse::<u32>().ok());
                lists.push((number.or(lists.last().and_then(|&(number, _)| number)), cell));
            }
            Some(Key::Stats | Key::Build) => match line::draft(cell, rules) {
                Some(build) => draft.absorb(build),
                None if cell.text().is_empty() => {}
                None => {
                    draft.problems.push(Diagnostic::at(Code::NoCharacter, cell, line::form(rules)))
                }
            },
            Some(Key::Notes) | None
                if is_stray_list(
                    cell,
                    cells.len() > header.len()
                        || follows_a_list
                        || key.is_none()
                            && (is_unheaded
                                || !columns
                                    .iter()
                                    .any(|key| matches!(key, Some(Key::Techniques | Key::Build)))),
                    rules,
                ) =>
            {
                let message = phrase!(
                    "this cell holds techniques, but is not under the heading `術`",
                    "このセルには術がありますが、見出しが「術」ではありません"
                );
                draft.problems.push(ambiguous(message).help(phrase!(
                    "head the column `術`, and put a list with commas between quotes",
                    "列の見出しを「術」にし、カンマを含むリストは引用符で囲んでください"
                )));
            }
            Some(Key::Notes) => draft.notes.push(cell.clone()),
            None => {}
        }
    }
    // Numbered columns count in the order of their numbers, wherever they stand.
    lists.sort_by_key(|&(number, _)| number);
    lists.into_iter().for_each(|(_, cell)| draft.items.append(Items::read(cell, rules)));
    draft
}

fn is_stray_list(cell: &Span, is_suspect: bool, rules: &DuelRules) -> bool {
    is_suspect && Items::read(cell, rules).is_clean()
}

/// Each row's cells, as places in the text. The csv crate finds where rows end; it does not
/// say where a cell is, so they are cut at the delimiters outside quotes.
fn rows(text: &Span, delimiter: char) -> Vec<Vec<Span>> {
    let narrow = if delimiter.is_ascii() { delimiter } else { ',' };
    let same_length = format!("{narrow:>width$}", width = delimiter.len_utf8());
    let plain = text.text().replace(delimiter, &same_length);
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(narrow as u8)
        .from_reader(plain.as_bytes());
    let mut record = csv::ByteRecord::new();
    let mut rows = Vec::new();
    let mut start = 0;
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        rows.push(cells(&text.part(start..end), delimiter));
        start = end;
    }
    rows
}

fn cells(row: &Span, delimiter: char) -> Vec<Span> {
    let mut cells = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (at, c) in row.text().char_indices().chain([(row.text().len(), delimiter)]) {
        if c == '"'
            && row.text()[start..at].trim_start().chars().next().is_none_or(|first| first == '"')
        {
            is_quoted = !is_quoted;
        } else if c == delimiter && (!is_quoted || at == row.text().len()) {
            let cell = row.part(start..at).trimmed();
            let is_wrapped =
                cell.text().len() > 1 && cell.text().starts_with('"') && cell.text().ends_with('"');
            cells.push(if is_wrapped {
                cell.part(1..cell.text().len() - 1).trimmed()
            } else {
                cell
            });
            start = at + c.len_utf8();
        }
    }
    cells
}
