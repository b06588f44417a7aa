//! Charts as SVG marks. Colours are CSS classes, so that they follow dark mode.

use super::table::percent;
use crate::lang::join;
use crate::source::width;

/// A phone's, so that labels are never scaled down.
const WIDTH: f64 = 328.0;
/// The most columns that a name takes in a chart. The table beside it has the whole.
const LONGEST_NAME: usize = 15;
/// The width of one terminal column of label text.
const COLUMN: f64 = 7.4;
const COLOURS: usize = 8;

pub(crate) struct Chart {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) marks: Vec<Mark>,
}

pub(crate) enum Mark {
    Bar { x: f64, y: f64, width: f64, height: f64, class: String },
    Dot { x: f64, y: f64, radius: f64, class: String, title: String },
    Path { points: String, class: String },
    Label { x: f64, y: f64, class: String, text: String },
}

fn tidy(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn label(x: f64, y: f64, class: &str, text: impl Into<String>) -> Mark {
    Mark::Label { x: tidy(x), y: tidy(y), class: class.to_owned(), text: text.into() }
}

fn path(points: impl IntoIterator<Item = (f64, f64)>, class: &str) -> Mark {
    Mark::Path {
        points: join(points.into_iter().map(|(x, y)| format!("{x:.1},{y:.1}")), " "),
        class: class.to_owned(),
    }
}

fn shortened(name: &str) -> String {
    let mut ends = name.char_indices().map(|(at, c)| (at, at + c.len_utf8()));
    match ends.find(|&(_, end)| width(&name[..end]) >= LONGEST_NAME) {
        Some((cut, _)) if width(name) > LONGEST_NAME => format!("{}…", &name[..cut]),
        _ => name.to_owned(),
    }
}

fn room_for<'a>(names: impl Iterator<Item = &'a str>) -> f64 {
    names.map(width).max().unwrap_or(0).min(LONGEST_NAME) as f64 * COLUMN + 12.0
}

impl Chart {
    /// A bar for each of a row's shares. `series` names them, if there is more than one.
    pub(crate) fn bars<'a>(
        series: &[&str],
        rows: impl Iterator<Item = (&'a str, Vec<f64>)>,
    ) -> Chart {
        let rows: Vec<_> = rows.collect();
        let left = room_for(rows.iter().map(|(name, _)| *name));
        let mut y = 4.0;
        let mut marks = Vec::new();
        let length = WIDTH - left - 52.0;
        let class = |index: usize| {
            if index + 1 < series.len() { "faint" } else { "c0" }
        };
        for (index, name) in series.iter().enumerate() {
            let x = left + index as f64 * 80.0;
            marks.extend([
                Mark::Bar { x, y, width: 12.0, height: 12.0, class: class(index).to_owned() },
                label(x + 17.0, y + 11.0, "", *name),
            ]);
        }
        y += if series.is_empty() { 0.0 } else { 24.0 };
        for (name, shares) in rows {
            marks.push(label(
                left - 8.0,
                y + 7.5 * shares.len() as f64 + 4.0,
                "end",
                shortened(name),
            ));
            for (index, share) in shares.into_iter().enumerate() {
                marks.extend([
                    Mark::Bar {
                        x: left,
                        y,
                        width: tidy(length * share),
                        height: 13.0,
                        class: class(index).to_owned(),
                    },
                    label(left + length * share + 5.0, y + 11.0, "small", percent(share)),
                ]);
                y += 15.0;
            }
            y += 7.0;
        }
        Chart { width: WIDTH, height: y, marks }
    }

    /// Each spread of three stats, with a dot whose area is its weight.
    pub(crate) fn triangle(
        stats: [&str; 3],
        points: i32,
        spreads: impl Iterator<Item = ([u8; 3], f64)>,
    ) -> Chart {
        let corners = [(WIDTH / 2.0, 40.0), (34.0, 265.0), (WIDTH - 34.0, 265.0)];
        let mut marks = vec![path(corners.into_iter().cycle().take(4), "grid")];
        marks.extend(corners.iter().zip(stats).map(|(&(x, y), name)| {
            label(
                x,
                if y < 100.0 { y - 22.0 } else { y + 32.0 },
                "middle",
                format!("{name} {points}"),
            )
        }));
        let mut names = Vec::new();
        for (spread, weight) in spreads {
            let along = |axis: fn(&(f64, f64)) -> f64| {
                tidy(
                    corners
                        .iter()
                        .zip(spread)
                        .map(|(corner, value)| axis(corner) * f64::from(value))
                        .sum::<f64>()
                        / f64::from(points.max(1)),
                )
            };
            let x = along(|corner| corner.0);
            let y = along(|corner| corner.1);
            let name = join(spread.map(|value| value.to_string()), "/");
            let (radius, class) = if weight > 0.0 {
                (3.0 + 19.0 * weight.sqrt(), "c0 veiled")
            } else {
                (2.0, "faint")
            };
            marks.push(Mark::Dot {
                x,
                y,
                radius: tidy(radius),
                class: class.to_owned(),
                title: format!("{name}: {}", percent(weight)),
            });
            // Neighbours in a row are closer than a label is wide, so they take turns above and below.
            let offset = if spread[1] % 2 == 0 { -1.0 } else { 10.0 };
            names.extend(
                (weight >= 0.02).then(|| label(x, y + offset, "middle small strong", name)),
            );
        }
        marks.append(&mut names);
        Chart { width: WIDTH, height: 306.0, marks }
    }

    /// A line for each series of shares, named at its right end.
    pub(crate) fn lines<'a>(
        values: &[String],
        series: impl Iterator<Item = (&'a str, Vec<f64>)>,
    ) -> Chart {
        let mut series: Vec<_> =
            series.filter(|(_, shares)| shares.iter().any(|&share| share > 0.0)).collect();
        let left = 42.0;
        let right = WIDTH - 8.0 - room_for(series.iter().map(|(name, _)| *name));
        let top = 14.0;
        let bottom = 280.0;
        let x = |index: usize| {
            left + (right - left) * index as f64 / values.len().saturating_sub(1).max(1) as f64
        };
        let y = |share: f64| bottom - (bottom - top) * share;
        let mut marks = Vec::new();
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            marks.extend([
                path([(left, y(share)), (right, y(share))], "grid"),
                label(left - 6.0, y(share) + 4.0, "end small", format!("{}%", share * 100.0)),
            ]);
        }
        marks.extend(
            values
                .iter()
                .enumerate()
                .step_by(values.len().div_ceil(5).max(1))
                .map(|(index, value)| label(x(index), bottom + 20.0, "middle small", value)),
        );
        let last = |shares: &[f64]| shares.last().copied().unwrap_or(0.0);
        series.sort_by(|a, b| last(&b.1).total_cmp(&last(&a.1)));
        let mut name_at = 0.0_f64;
        for (index, (name, shares)) in series.iter().enumerate() {
            let colour = format!(
                "c{}{}",
                index % COLOURS,
                if index / COLOURS % 2 == 1 { " dashed" } else { "" }
            );
            let points = || shares.iter().enumerate().map(|(index, &share)| (x(index), y(share)));
            name_at = (name_at + 14.0).max(y(last(shares)) + 4.0);
            marks.extend([
                path(points(), &colour),
                label(right + 10.0, name_at, &format!("{colour} small"), shortened(name)),
            ]);
            let dots = points().zip(shares).map(|((x, y), share)| Mark::Dot {
                x: tidy(x),
                y: tidy(y),
                radius: 3.0,
                class: colour.clone(),
                title: format!("{name}: {}", percent(*share)),
            });
            marks.extend(dots);
        }
        Chart { width: WIDTH, height: name_at.max(bottom + 20.0) + 10.0, marks }
    }
}
