//! Changes single values of a TOML file, and leaves its comments and its layout as they are.

use bevy::math::Vec2;
use toml_edit::{Array, DocumentMut, Item, RawString, Value};

/// The way to a value from the top of its file.
pub(super) type Path = Vec<Step>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Key(&'static str),
    Place(usize),
}

#[derive(Clone, Default)]
pub(super) struct Document(DocumentMut);

pub(super) fn keys<const COUNT: usize>(keys: [&'static str; COUNT]) -> Path {
    keys.map(Step::Key).to_vec()
}

pub(super) fn within(path: &[Step], key: &'static str) -> Path {
    [path, &[Step::Key(key)]].concat()
}

/// To the nearest hundredth, so that the file stays short.
pub(super) fn number(value: f32) -> Value {
    ((f64::from(value) * 100.0).round() / 100.0 + 0.0).into()
}

pub(super) fn point(at: Vec2) -> Value {
    Value::from_iter(at.to_array().map(number))
}

impl Document {
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    pub fn get(&self, path: &[Step]) -> Option<&Item> {
        path.iter()
            .try_fold(self.0.as_item(), |item, step| match *step {
                Step::Key(key) => item.get(key),
                Step::Place(place) => item.get(place),
            })
    }

    /// A key that is missing is added, with no value yet.
    fn entry(&mut self, path: &[Step]) -> Option<&mut Item> {
        path.iter()
            .try_fold(self.0.as_item_mut(), |item, step| match *step {
                Step::Key(key) => item.get_mut(key),
                Step::Place(place) => item.get_mut(place),
            })
    }

    pub fn number(&self, path: &[Step]) -> Option<f32> {
        let item = self.get(path)?;
        Some(
            item.as_float()
                .or(item.as_integer().map(|whole| whole as f64))? as f32,
        )
    }

    pub fn point(&self, path: &[Step]) -> Option<Vec2> {
        let [x, z] = [0, 1].map(|place| self.number(&[path, &[Step::Place(place)]].concat()));
        Some(Vec2::new(x?, z?))
    }

    pub fn word(&self, path: &[Step]) -> Option<&str> {
        self.get(path)?.as_str()
    }

    /// The path of each item of a list.
    pub fn items(&self, path: &[Step]) -> Vec<Path> {
        let paths = (0..usize::MAX).map(|place| [path, &[Step::Place(place)]].concat());
        paths.take_while(|path| self.get(path).is_some()).collect()
    }

    pub fn words(&self, path: &[Step]) -> Vec<&str> {
        self.items(path)
            .iter()
            .filter_map(|path| self.word(path))
            .collect()
    }

    /// Gives a file a section, if it lacks it.
    pub fn add_section(&mut self, key: &str) {
        self.0.entry(key).or_insert_with(toml_edit::table);
    }

    pub fn set(&mut self, path: &[Step], value: impl Into<Value>) {
        let is_new = self.get(path).is_none();
        if let Some(item) = self.entry(path) {
            let mut value = value.into();
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(value);
        }
        if let Some(table) = self
            .entry(&path[..path.len() - 1])
            .and_then(Item::as_inline_table_mut)
            .filter(|_| is_new)
        {
            table.fmt();
        }
    }

    /// Adds to a list, which is begun if there is none. Gives the new item's path.
    pub fn push(&mut self, path: &[Step], mut value: Value) -> Path {
        let place = self.items(path).len();
        match self
            .entry(path)
            .map(|item| item.or_insert(Item::Value(Array::new().into())))
        {
            Some(Item::ArrayOfTables(tables)) => tables.extend(Item::Value(value).into_table()),
            Some(Item::Value(Value::Array(list)))
                if value.is_inline_table() || text_of(Some(list.trailing())).contains('\n') =>
            {
                // A comment at the end of the last line stays on that line.
                let mut after = String::new();
                if let Some(last) = list.iter_mut().last() {
                    after += text_of(last.decor().suffix());
                    last.decor_mut().set_suffix("");
                }
                after += text_of(Some(list.trailing()));
                value
                    .decor_mut()
                    .set_prefix(format!("{}\n    ", after.trim_end()));
                list.push_formatted(value);
                list.set_trailing("\n");
                list.set_trailing_comma(true);
            }
            Some(Item::Value(Value::Array(list))) => list.push(value),
            _ => {}
        }
        [path, &[Step::Place(place)]].concat()
    }

    /// Puts one key in the place of another, at the top of the file, under the same comments.
    pub fn swap_key(&mut self, old: &str, new: &str, value: impl Into<Value>) {
        let order: Vec<_> = self
            .0
            .iter()
            .map(|(key, _)| if key == old { new } else { key }.to_owned())
            .collect();
        let decor = self
            .0
            .remove_entry(old)
            .map(|(key, _)| key.leaf_decor().clone());
        let key = toml_edit::Key::new(new).with_leaf_decor(decor.unwrap_or_default());
        self.0.insert_formatted(&key, Item::Value(value.into()));
        let place = |key: &toml_edit::Key| order.iter().position(|it| it == key.get());
        self.0.sort_values_by(|a, _, b, _| place(a).cmp(&place(b)));
    }

    /// Removes a key, or an item of a list. The comments before an item stay.
    pub fn remove(&mut self, path: &[Step]) {
        let Some((&step, outer)) = path.split_last().filter(|_| self.get(path).is_some()) else {
            return;
        };
        match (self.entry(outer), step) {
            (Some(Item::ArrayOfTables(tables)), Step::Place(place)) => _ = tables.remove(place),
            (Some(Item::Value(Value::Array(list))), Step::Place(place)) => {
                let before = around(&list.remove(place));
                let joined =
                    |after: Option<&RawString>| format!("{}{}", before.trim_end(), text_of(after));
                match list.get_mut(place) {
                    Some(next)
                        if before.contains('#')
                            && text_of(next.decor().prefix()).contains('\n') =>
                    {
                        let prefix = joined(next.decor().prefix());
                        next.decor_mut().set_prefix(prefix);
                    }
                    Some(next) if !text_of(next.decor().prefix()).contains('#') => {
                        next.decor_mut().set_prefix(before);
                    }
                    None if before.contains('#') => list
                        .set_trailing(joined(Some(list.trailing())).trim_end().to_owned() + "\n"),
                    _ => {}
                }
            }
            (Some(item), Step::Key(key)) => {
                _ = item.as_table_like_mut().map(|table| table.remove(key));
            }
            _ => {}
        }
    }
}

/// The spaces and comments on both sides of a value.
fn around(value: &Value) -> String {
    [value.decor().prefix(), value.decor().suffix()]
        .map(text_of)
        .concat()
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_edit_of_a_list_loses_a_comment_or_breaks_the_file() {
        let texts = [
            "# top\nlist = [\n    # one\n    [1, 1], # two\n    [2, 2], [3, 3], # three\n    [4, 4] # four\n] # five\n",
            "# top\nlist = [[1, 1], [2, 2], # one\n  [3, 3], [4, 4]] # two\n",
        ];
        for (text, order) in texts
            .iter()
            .flat_map(|text| (0..24).map(move |order| (text, order)))
        {
            let (mut document, list) = (Document::parse(text).unwrap(), keys(["list"]));
            let added = document.push(&list, point(Vec2::splat(5.0)));
            document.set(&added, point(Vec2::splat(6.0)));
            for left in (2..=5).rev() {
                document.remove(&document.items(&list)[order % (left - 1)]);
                let reread = Document::parse(&document.text()).unwrap();
                assert_eq!(
                    reread.text().matches('#').count(),
                    text.matches('#').count(),
                    "{}",
                    reread.text()
                );
                assert_eq!(
                    reread.point(&reread.items(&list)[left - 2]),
                    Some(Vec2::splat(6.0))
                );
            }
        }
    }
}
