//! Reads the text of a spec.

use std::{
    collections::{HashMap, HashSet},
    fmt::Display,
    ops::RangeInclusive,
    path::Path,
};

use num_traits::Signed;
use tumbletide_base::files::{Decimal, Faults, SizeLimit, TextFile, excerpt};

use super::{
    Quantity, Spec,
    quantity::QuantityError,
    spec::{Line, Markers, Node, NodeId, ResourceId, tidy_name},
};

#[derive(Debug, thiserror::Error)]
enum ReadError {
    #[error(
        "holds no node with contents. A spec opens with its comment marker and then its node marker, each alone on a line, and the second not holding the first{0}"
    )]
    NoNodes(String),
    #[error("`{0}` stands before the first node")]
    Stray(String),
    #[error("`{0}` needs a name and then a quantity, as in `fuel -2.5`")]
    NoQuantity(String),
    #[error("`{0}` has a space inside its quantity; write nothing between thousands")]
    SplitQuantity(String),
    #[error(transparent)]
    Quantity(#[from] QuantityError),
    #[error(
        "line {0} has a decimal comma, so the point here may group thousands; use one kind of mark"
    )]
    MixedMarks(usize),
    #[error("`{0}` is also on line {1}, with other contents")]
    Twice(String, usize),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "this is read as {1} of `{0}`; write `{0} +{1}` to confirm that, or leave out the space if it is inside the quantity"
)]
struct NumberInName(String, Quantity);

/// A node as it is written, before its names are known to be nodes or resources.
struct Block {
    name: String,
    line: usize,
    lines: Vec<Line<String>>,
    /// Indices of lines such as `gear 1 500`, where the name's end may be part of the quantity.
    unclear: Vec<usize>,
}

/// Whether the file opens with two lines that could be its comment marker and its node marker, and
/// goes on to use the node marker.
pub fn looks_like_spec(file: &TextFile) -> bool {
    let is_mark = |marker: &str| !marker.contains(char::is_alphanumeric);
    split_markers(&file.text).is_some_and(|(markers, mut lines)| {
        let is_used = lines.any(|(_, line)| line.starts_with(&markers.node));
        let is_word = |marker: &str| !marker.contains([' ', '=', '>', '[']);
        [&markers.comment, &markers.node].map(|marker| is_mark(marker) || is_word(marker))
            == [true; 2]
            && is_used
    })
}

impl Spec {
    /// Reads a file, however it was saved.
    ///
    /// # Errors
    ///
    /// With every line that can't be read, or if a node contains itself.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Faults> {
        Self::of_file(&TextFile::read(path.as_ref(), SizeLimit::EDITED)?)
    }

    /// Reads text that is already in memory. Its faults are reported under `name`.
    ///
    /// # Errors
    ///
    /// As for [`Self::read`].
    pub fn parse(name: &str, text: &str) -> Result<Self, Faults> {
        Self::of_file(&TextFile::decode(name, text.into())?)
    }

    #[doc(hidden)]
    pub fn of_file(file: &TextFile) -> Result<Self, Faults> {
        file.check_size(SizeLimit::EDITED)?;
        let no_nodes = |hint| file.fault(ReadError::NoNodes(hint));
        let (markers, lines) = split_markers(&file.text).ok_or_else(|| no_nodes(String::new()))?;
        let mut faults = Faults::default();
        let blocks = read_blocks(lines, &markers, |line, error| {
            faults.add(Faults::one(&file.name, Some(line), error));
        });
        if blocks.is_empty() {
            let [comment, node] = [&markers.comment, &markers.node].map(|marker| excerpt(marker));
            let mut all = no_nodes(format!("; here they are `{comment}` and `{node}`"));
            all.add(if looks_like_spec(file) {
                faults
            } else {
                Faults::default()
            });
            return Err(all);
        }
        let mut spec = Self {
            file: file.name.clone(),
            markers,
            nodes: Vec::new(),
            resources: Vec::new(),
            inside_out: Vec::new(),
            nets: Vec::new(),
            doubts: Faults::default(),
        };
        faults.absorb(spec.settle_unclear_lines(&blocks));
        faults.absorb(spec.add_nodes(&blocks));
        faults.or(())?;
        spec.doubts.add(spec.twin_names());
        spec.flatten()?;
        Ok(spec)
    }

    /// `gear 1 500` is 500 of `gear 1` or 1500 of `gear`. The names on other lines tell which.
    fn settle_unclear_lines(&mut self, blocks: &[Block]) -> Result<(), Faults> {
        let mut known: HashSet<_> = blocks.iter().map(|block| &*block.name).collect();
        for block in blocks {
            let lines = block.lines.iter().enumerate();
            let clear = lines.filter(|(place, _)| block.unclear.binary_search(place).is_err());
            known.extend(clear.map(|(_, line)| &*line.id));
        }
        let mut faults = Faults::default();
        for line in
            (blocks.iter()).flat_map(|block| block.unclear.iter().map(|&place| &block.lines[place]))
        {
            let (name, quantity) = (excerpt(&line.id), Quantity(line.quantity.clone()));
            let shorter = line
                .id
                .trim_end_matches(|mark: char| mark.is_ascii_digit() || mark == ' ');
            let fault = |cause: &dyn Display| self.fault(Some(line.number), cause);
            match (known.contains(shorter), known.contains(&*line.id)) {
                (true, false) => faults.add(fault(&ReadError::SplitQuantity(format!(
                    "{name} {quantity}"
                )))),
                (false, true) => {}
                _ => self.doubts.add(fault(&NumberInName(name, quantity))),
            }
        }
        faults.or(())
    }

    fn add_nodes(&mut self, blocks: &[Block]) -> Result<(), Faults> {
        let (mut firsts, mut ids, mut faults) =
            (Vec::<&Block>::new(), HashMap::new(), Faults::default());
        for block in blocks {
            let NodeId(index) = *ids.entry(&block.name).or_insert(NodeId(firsts.len()));
            match firsts.get(index) {
                None => firsts.push(block),
                // The same part may be pasted in twice.
                Some(first) if first.contents().eq(block.contents()) => {}
                Some(first) => {
                    let error = ReadError::Twice(excerpt(&block.name), first.line);
                    faults.add(self.fault(Some(block.line), error));
                }
            }
        }
        let mut resources = HashMap::new();
        for block in firsts {
            let mut node = Node {
                name: block.name.clone(),
                line: block.line,
                is_design: block.lines.iter().all(|line| line.quantity.is_negative()),
                flows: Vec::new(),
                contents: Vec::new(),
            };
            for line in &block.lines {
                if let Some(&id) = ids.get(&line.id) {
                    node.contents.push(line.of(id, node.is_design));
                } else {
                    let id = *resources.entry(&line.id).or_insert_with(|| {
                        self.resources.push(line.id.clone());
                        ResourceId(self.resources.len() - 1)
                    });
                    node.flows.push(line.of(id, false));
                }
            }
            self.nodes.push(node);
        }
        faults.or(())
    }
}

/// Reads the two markers that open a spec. Also gives the numbered lines that follow, without
/// comments or empty lines.
fn split_markers(text: &str) -> Option<(Markers, impl Iterator<Item = (usize, &str)>)> {
    let mut lines = (1..).zip(text.lines());
    let comment = lines.find_map(|(_, line)| Some(line.trim()).filter(|line| !line.is_empty()))?;
    let mut lines = lines.filter_map(move |(number, line)| {
        let line = line
            .split_once(comment)
            .map_or(line, |(before, _)| before)
            .trim();
        (!line.is_empty()).then_some((number, line))
    });
    let markers = Markers {
        comment: comment.to_owned(),
        node: lines.next()?.1.to_owned(),
    };
    Some((markers, lines))
}

/// Reads each node as it is written. Nodes with no name or no contents are left out.
fn read_blocks<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    markers: &Markers,
    mut complain: impl FnMut(usize, ReadError),
) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    let (mut comma_line, mut doubtful_point_line) = (None, None);
    for (number, text) in lines {
        if let Some(name) = text.strip_prefix(&markers.node) {
            blocks.push(Block {
                name: tidy_name(name),
                line: number,
                lines: Vec::new(),
                unclear: Vec::new(),
            });
            continue;
        }
        match blocks.last_mut() {
            None => complain(number, ReadError::Stray(excerpt(text))),
            Some(block) if block.name.is_empty() => {}
            Some(block) => {
                let text = &without_group_spaces(text);
                match read_line(number, text) {
                    Ok(line) => {
                        block
                            .unclear
                            .extend(may_group_thousands(text).then_some(block.lines.len()));
                        block.lines.push(line);
                    }
                    Err(error) => complain(number, error),
                }
                match text.split_whitespace().last().map(Decimal::parse) {
                    Some(Ok(Some(typed))) if typed.has_comma => comma_line = Some(number),
                    Some(Ok(Some(typed))) if typed.may_be_thousands() => {
                        doubtful_point_line = Some(number);
                    }
                    _ => {}
                }
            }
        }
    }
    if let (Some(comma_line), Some(point_line)) = (comma_line, doubtful_point_line) {
        complain(point_line, ReadError::MixedMarks(comma_line));
    }
    blocks.retain(|block| !block.lines.is_empty());
    blocks
}

/// Removes the narrow or no-break spaces that a typeset number has between its thousands. A line
/// that ends in a word is left alone.
fn without_group_spaces(text: &str) -> String {
    match text.rsplit_once([' ', '\t']) {
        Some((name, typed)) if !typed.contains(char::is_alphabetic) => {
            format!(
                "{}{}",
                &text[..=name.len()],
                typed
                    .trim_start()
                    .replace(['\u{a0}', '\u{2009}', '\u{202f}'], "")
            )
        }
        _ => text.to_owned(),
    }
}

/// Whether it ends in up to three digits, one space, and three more.
fn may_group_thousands(text: &str) -> bool {
    let is_group = |digits: &str, lengths: RangeInclusive<usize>| {
        lengths.contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = text.rsplit(|mark: char| mark.is_whitespace() && mark != '\t');
    let last = words
        .next()
        .and_then(|typed| typed.split(['.', ',']).next());
    let before = words.next().and_then(|word| word.rsplit('\t').next());
    last.zip(before)
        .is_some_and(|(last, before)| is_group(last, 3..=3) && is_group(before, 1..=3))
        && text.split_whitespace().count() > 2
}

fn read_line(number: usize, text: &str) -> Result<Line<String>, ReadError> {
    let no_quantity = || ReadError::NoQuantity(excerpt(text));
    let (name, typed) = text
        .rsplit_once(char::is_whitespace)
        .ok_or_else(no_quantity)?;
    let Quantity(quantity) = Quantity::parse(typed)?.ok_or_else(no_quantity)?;
    // Refuse a quantity with a space in it, as in `fuel - 5`, `fuel -1 500` and `fuel 1 000`.
    let last_word = name.split_whitespace().last().unwrap_or_default();
    let is_split = typed.starts_with(|first: char| first.is_ascii_digit())
        && match Decimal::parse(last_word) {
            Ok(Some(start)) => {
                start.is_negative
                    || typed.len() == 3 && typed.starts_with('0') && !typed.contains(['.', ','])
            }
            _ => matches!(last_word, "-" | "−" | "–" | "+"),
        };
    if is_split {
        return Err(ReadError::SplitQuantity(excerpt(text)));
    }
    Ok(Line {
        id: tidy_name(name),
        quantity,
        number,
    })
}

impl Block {
    fn contents(&self) -> impl Iterator<Item = impl PartialEq> {
        self.lines.iter().map(|line| (&line.id, &line.quantity))
    }
}

impl Line<String> {
    fn of<Id>(&self, id: Id, is_negated: bool) -> Line<Id> {
        Line {
            id,
            quantity: if is_negated {
                -&self.quantity
            } else {
                self.quantity.clone()
            },
            number: self.number,
        }
    }
}
