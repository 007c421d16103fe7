//! One point a line, as spreadsheets, loggers and people write it.

use super::blocks::Block;
use super::tokens::{self, axis_of, mentions};
use crate::formats::ReadError;

const RING_WORDS: [&str; 7] = [
    "contour", "hole", "inner", "outer", "outline", "polygon", "ring",
];

const SHAPE_WORDS: [&str; 7] = ["feature", "fid", "group", "id", "name", "polygon", "shape"];

/// A row with one of these as its label sums up the others.
const SUMMARY_WORDS: [&str; 13] = [
    "average", "avg", "centroid", "count", "max", "mean", "median", "min", "std", "subtotal",
    "sum", "total", "totals",
];

#[derive(Clone, Copy)]
struct Line<'a> {
    at: usize,
    /// With the empty cells at its start.
    whole: &'a str,
    /// Without a comment, and without separators at its ends.
    text: &'a str,
}

/// What the commas between digits are.
#[derive(Clone, Copy, PartialEq)]
enum Commas {
    Separators,
    Decimal,
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '|')
}

impl<'a> Line<'a> {
    fn fields(self, commas: Commas) -> impl Iterator<Item = &'a str> + Clone {
        let text = self
            .text
            .rsplit([':', '='])
            .next()
            .filter(|_| self.text.matches([':', '=']).count() == 1);
        let fields = text.unwrap_or(self.text).split(move |letter| {
            is_separator(letter) && (letter != ',' || commas == Commas::Separators)
        });
        fields
            .map(|field| field.trim_matches(','))
            .filter(|field| !field.is_empty())
    }

    /// Under a header, a cell may be empty or have spaces in it.
    fn cells(self, commas: Commas) -> Vec<&'a str> {
        let separates = |&letter: &char| {
            self.text.contains(letter) && (letter != ',' || commas == Commas::Separators)
        };
        match [';', '\t', '|', ','].into_iter().find(separates) {
            Some(separator) => {
                let cells = self
                    .whole
                    .trim_end_matches(is_separator)
                    .trim_start_matches('|')
                    .split(separator);
                cells.map(|cell| cell.trim_matches(is_separator)).collect()
            }
            None => self
                .fields(commas)
                .filter(|unit| !unit.starts_with(['(', '[']))
                .collect(),
        }
    }

    /// "[4 rows x 2 columns]".
    fn is_footer(self) -> bool {
        self.text.starts_with(['(', '[']) && mentions(self.text, &["rows"])
    }

    fn is_summary(self) -> bool {
        let label = self
            .text
            .split(|letter: char| letter.is_ascii_digit())
            .next()
            .unwrap_or_default();
        mentions(label, &SUMMARY_WORDS)
    }

    fn is_row(self) -> bool {
        let mut fields = self
            .fields(Commas::Separators)
            .map(|field| tokens::number(field).is_some());
        let first = fields.next();
        fields.try_fold(usize::from(first == Some(true)), |count, is_number| {
            is_number.then_some(count + 1)
        }) >= Some(2)
    }
}

fn value(field: &str) -> Option<f64> {
    if field.contains(',') {
        tokens::number(&field.replacen(',', ".", 1))
    } else {
        tokens::number(field)
    }
}

/// A spreadsheet's error, such as `#DIV/0!`, is a cell and no comment.
fn without_comment(line: &str) -> &str {
    const ERRORS: [&str; 7] = [
        "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
    ];
    let line = line.split("//").next().unwrap_or_default();
    let mut marks = line.match_indices('#').map(|mark| mark.0);
    &line[..marks
        .find(|&at| !ERRORS.iter().any(|error| line[at..].starts_with(error)))
        .unwrap_or(line.len())]
}

/// `None` if the text is not a table.
pub(super) fn read(source: &str) -> Option<Result<Vec<Block>, ReadError>> {
    let mut lines = Vec::new();
    let mut at = 0;
    let mut depth = 0;
    let mut bracketed = 0;
    for whole in source.split_inclusive(['\n', '\r']) {
        let text = without_comment(whole);
        let line = Line {
            at: at + text.len() - text.trim_start_matches(is_separator).len(),
            whole: text,
            text: text.trim_matches(is_separator),
        };
        if line.is_footer() {
            at += whole.len();
            continue;
        }
        let [opens, closes] = [['(', '[', '{', '<'], [')', ']', '}', '>']]
            .map(|brackets| text.matches(brackets).count());
        bracketed +=
            usize::from(depth + opens > 0 && text.contains(|letter: char| letter.is_ascii_digit()));
        // Neither a comment nor the second half of a CRLF is an empty line.
        let is_comment = line.text.is_empty() && text.len() < whole.len();
        let is_line = !(is_comment || (whole == "\n" && source[..at].ends_with('\r')));
        lines.extend((is_line && depth == 0).then_some(line));
        at += whole.len();
        depth = (depth + opens).saturating_sub(closes);
    }
    let first = lines
        .iter()
        .position(|line| line.is_row())
        .or_else(|| header_of(&lines).map(|header| header.0 + 1))?;
    (bracketed <= first + (lines.len() - first) / 4 && bracketed < 2 * (lines.len() - first))
        .then(|| Table::new(source, &lines, first)?.blocks())
}

/// The first line that names an x and a y column, with those columns.
fn header_of(lines: &[Line]) -> Option<(usize, [usize; 2])> {
    lines
        .iter()
        .take(20)
        .enumerate()
        .find_map(|(number, line)| {
            let names = line.cells(Commas::Separators).into_iter();
            let axes: Vec<_> = names
                .map(|name| axis_of(name.split(['(', '[']).next()?))
                .collect();
            let [x, y] = [0, 1].map(|axis| axes.iter().position(|&named| named == Some(axis)));
            (!line.text.contains(['=', ':'])).then_some((number, [x?, y?]))
        })
}

struct Table<'a> {
    source: &'a str,
    lines: &'a [Line<'a>],
    commas: Commas,
    /// The x and y columns, if a header names them.
    columns: Option<[usize; 2]>,
    /// The columns that say which ring a row is in, and whether that ring is another shape.
    groups: Vec<(usize, bool)>,
    /// Whether the rows are one list that happens to be wrapped.
    is_flat: bool,
}

impl<'a> Table<'a> {
    /// `first` is the first line that is plainly a row.
    fn new(source: &'a str, all: &'a [Line<'a>], first: usize) -> Result<Self, ReadError> {
        let header = header_of(&all[..first]);
        // A row with a slip in it must not pass for a title.
        let is_damaged_row = |line: &&Line| {
            let fields = line.fields(Commas::Separators);
            let is_short = |field: &str| {
                field.len() <= 2
                    || field.starts_with(|letter: char| letter.is_ascii_digit() || letter == '-')
            };
            let lacks_a_cell = line.whole.contains([',', ';']) && value(line.text).is_some();
            let is_as_long =
                fields.clone().count() == all[first].fields(Commas::Separators).count();
            let words = fields
                .clone()
                .filter(|field| value(field).is_none())
                .count();
            let is_like_a_row =
                line.text.contains([',', ';', '\t']) || fields.into_iter().all(is_short);
            lacks_a_cell || (is_as_long && words == 1 && is_like_a_row)
        };
        let start = header.map_or_else(
            || first - all[..first].iter().rev().take_while(is_damaged_row).count(),
            |header| header.0 + 1,
        );
        let lines = &all[start..];

        let rows = lines.iter().filter(|line| line.is_row());
        let groups = |line: &Line<'a>| line.fields(Commas::Decimal);
        let is_mixed = |line: &&Line<'a>| {
            groups(line).nth(1).is_some() && groups(line).any(|group| group.contains(','))
        };
        let is_single = rows.clone().nth(1).is_none();
        let mixed = rows.clone().find(is_mixed);
        let is_pairs = |line: &Line<'a>| {
            groups(line).all(|group| group.contains(','))
                && groups(line).count() > if is_single { 2 } else { 3 }
        };
        let has_pairs = header.is_none()
            && mixed.is_some_and(|line| {
                is_pairs(line)
                    || groups(line).any(|group| {
                        group.matches(',').count() > 1
                            || (group.contains(',') && group.contains('.'))
                    })
            });
        let commas = match mixed {
            Some(line) if !has_pairs => {
                let is_spaced = !line.text.contains([';', '\t', '"', '|']);
                if is_spaced
                    && header.is_none()
                    && rows
                        .clone()
                        .all(|row| groups(row).all(|group| group.contains(',')))
                {
                    let cause = "these commas may be decimal commas or may join pairs. Put semicolons between x and y, or one point on each line";
                    return Err(ReadError::at(source, line.at, cause));
                }
                Commas::Decimal
            }
            _ => Commas::Separators,
        };
        let is_wrapped = |line: &Line| {
            source[line.at + line.text.len()..].starts_with(',')
                && line.fields(commas).nth(3).is_some()
        };
        let is_flat = header.is_none()
            && (has_pairs
                || rows.take(1).any(|row| {
                    is_wrapped(row) || (is_single && row.fields(commas).nth(3).is_some())
                }));
        let mut table = Self {
            source,
            lines,
            commas,
            columns: None,
            groups: Vec::new(),
            is_flat,
        };
        header.map_or(Ok(()), |(line, columns)| {
            table.take_header(all[line], columns)
        })?;
        Ok(table)
    }

    fn take_header(&mut self, header: Line, columns: [usize; 2]) -> Result<(), ReadError> {
        let names = header.cells(Commas::Separators);
        let commas = self.commas;
        let rows = self
            .lines
            .iter()
            .filter(|line| line.cells(commas).len() > 1);
        let column = |at: usize| {
            rows.clone()
                .map(move |row| row.cells(commas).get(at).copied().unwrap_or_default())
        };
        // Data frames print a row's index under no name.
        let unnamed = rows
            .clone()
            .next()
            .map_or(0, |row| row.cells(commas).len().saturating_sub(names.len()));
        let indices = || {
            column(0).map(|cell| value(cell).map(|index| (index.fract() == 0.0).then_some(index)))
        };
        if let Some(row) = rows.clone().next().filter(|_| unnamed > 0)
            && (unnamed > 1
                || !indices()
                    .flatten()
                    .is_sorted_by(|a, b| a.is_some() && a < b))
        {
            let cause = format!(
                "this row has more cells than the {} that the header names",
                names.len()
            );
            return Err(ReadError::at(self.source, row.at, cause));
        }
        self.columns = Some(columns.map(|column| column + unnamed));
        let parts_rings = |at: usize| {
            column(at)
                .collect::<Vec<_>>()
                .chunk_by(|a, b| a == b)
                .all(|run| run.len() > 2)
        };
        for (at, name) in (unnamed..).zip(names) {
            let is_ring = mentions(name, &["contour", "hole", "ring"]);
            if (is_ring || mentions(name, &SHAPE_WORDS)) && parts_rings(at) {
                self.groups.push((at, !is_ring));
            }
        }
        Ok(())
    }

    fn blocks(&self) -> Result<Vec<Block>, ReadError> {
        let mut blocks = Vec::<(Block, bool)>::new();
        let mut is_open = false;
        let mut follows_word = true;
        let has_labels = self
            .lines
            .iter()
            .filter(|line| line.is_row())
            .all(|row| row.fields(self.commas).next().and_then(value).is_none());
        let are_all_summaries = self
            .lines
            .iter()
            .all(|line| line.text.is_empty() || line.is_summary());
        let mut above = Vec::new();
        for &line in self.lines {
            if line.text.is_empty()
                || (!line.is_row()
                    && line.fields(self.commas).nth(2).is_none()
                    && mentions(line.text, &RING_WORDS))
            {
                follows_word = !line.text.is_empty() || (follows_word && !is_open);
                is_open = false;
                continue;
            }
            if line.is_summary() && !are_all_summaries {
                let cause = "this row sums up the others, and is no point. Delete it";
                return Err(ReadError::at(self.source, line.at, cause));
            }
            let cells = if self.columns.is_some() {
                line.cells(self.commas)
            } else {
                Vec::new()
            };
            let changed = self
                .groups
                .iter()
                .filter(|group| cells.get(group.0) != above.get(group.0));
            let starts_shape = changed
                .map(|group| group.1)
                .max()
                .filter(|_| !above.is_empty());
            if !std::mem::replace(&mut is_open, true) || starts_shape.is_some() {
                let block = Block {
                    starts_shape: starts_shape == Some(true),
                    ..Block::new(line.at, "")
                };
                blocks.push((block, follows_word || starts_shape.is_some()));
            }
            let numbers = self.numbers(line, &cells, has_labels)?;
            let last = blocks.len() - 1;
            above = cells;
            match &mut blocks[last].0 {
                block if self.is_flat => block.numbers.extend(numbers),
                _ if numbers.len() > 3 => {
                    let cause = format!(
                        "this row has {} numbers. Name the x and y columns in a header",
                        numbers.len()
                    );
                    return Err(ReadError::at(self.source, line.at, cause));
                }
                block => block.push(self.source, line.at, &numbers)?,
            }
        }
        // Empty lines part rings only if that leaves rings. Otherwise they are just spacing.
        let is_spacing = blocks
            .iter()
            .any(|(block, _)| block.numbers.len() < 3 * block.width.unwrap_or(2));
        let mut rings: Vec<Block> = Vec::new();
        for (block, follows_word) in blocks {
            match rings
                .last_mut()
                .filter(|ring| is_spacing && !follows_word && ring.width == block.width)
            {
                Some(ring) => ring.numbers.extend(block.numbers),
                None => rings.push(block),
            }
        }
        drop_row_numbers(&mut rings);
        if let Some(last) = self
            .lines
            .iter()
            .rfind(|line| !line.text.is_empty())
            .filter(|_| ends_in_sums(&rings))
        {
            let cause = "this row is the sum of those above. Delete it, or if it is a point, make it the first row";
            return Err(ReadError::at(self.source, last.at, cause));
        }
        Ok(rings)
    }

    fn numbers(&self, line: Line, cells: &[&str], has_labels: bool) -> Result<Vec<f64>, ReadError> {
        let number = |field: &str| {
            let at = line.at + line.text.find(field).unwrap_or(0);
            let shown: String = field.chars().take(40).collect();
            value(field)
                .ok_or_else(|| ReadError::at(self.source, at, format!("`{shown}` is not a number")))
        };
        let Some(columns) = self.columns else {
            return line
                .fields(self.commas)
                .skip(usize::from(has_labels))
                .map(number)
                .collect();
        };
        let missing = || ReadError::at(self.source, line.at, "this row has no x or no y");
        columns
            .into_iter()
            .map(|column| {
                number(
                    cells
                        .get(column)
                        .filter(|cell| !cell.is_empty())
                        .ok_or_else(missing)?,
                )
            })
            .collect()
    }
}

/// Of three columns, a first that counts the rows is not x, unless the third is a constant z.
fn drop_row_numbers(rings: &mut [Block]) {
    let counts = |ring: &Block| {
        let rows = ring.numbers.as_chunks::<3>().0;
        ring.width == Some(3)
            && rows.len() > 2
            && rows.array_windows().all(|[a, b]| b[0] == a[0] + 1.0)
            && rows.iter().any(|row| row[2] != rows[0][2])
    };
    if rings.iter().all(counts) {
        for ring in rings {
            ring.numbers = ring
                .numbers
                .chunks(3)
                .flat_map(|row| [row[1], row[2]])
                .collect();
            ring.width = Some(2);
        }
    }
}

/// Whether the last row holds the sum of each column, and lies beyond all others, as a total does whatever its label.
/// The last corner of a parallelogram may do so too, so it takes more rows than that.
fn ends_in_sums(rings: &[Block]) -> bool {
    let Some(width) = rings.first().and_then(|ring| ring.width) else {
        return false;
    };
    let rows: Vec<&[f64]> = rings
        .iter()
        .flat_map(|ring| ring.numbers.chunks_exact(width))
        .collect();
    let Some((last, others)) = rows.split_last().filter(|(_, others)| others.len() > 3) else {
        return false;
    };
    let column = |axis: usize| others.iter().map(move |row| row[axis]);
    let is_sum =
        |axis: usize| (column(axis).sum::<f64>() - last[axis]).abs() <= 1e-9 * last[axis].abs();
    let is_beyond = |axis: usize| column(axis).all(|value| value.abs() < last[axis].abs());
    (0..2).all(is_sum) && (0..2).any(is_beyond)
}
