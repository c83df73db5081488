//! The cached cells behind names, categories and values.

use kinedeck_model::chart::{Categories, Numbers};

use super::ChartReader;
use crate::chart::short;
use crate::pptx::units::number;
use crate::xml::{Element, Walk};

/// Rows of category labels.
const MOST_LEVELS: usize = 8;
/// After the last value. A series that refers to a whole column of its sheet declares a million.
const MOST_BLANKS: usize = 2000;

/// The literal cells, or the cache of a reference, in an element such as `c:val`.
fn cache(source: Option<Element>) -> Option<Element> {
    let holder = source.elements().find(|child| child.name().ends_with("Lit") || child.name().ends_with("Ref"))?;
    if holder.name().ends_with("Lit") {
        Some(holder)
    } else {
        holder.elements().find(|child| child.name().ends_with("Cache"))
    }
}

/// Each cell that is not empty, with its index.
pub fn cells<'a>(cache: Option<Element<'a>>) -> impl Iterator<Item = (usize, &'a str)> {
    cache.all("pt").filter_map(|point| Some((point.value("idx")?, point.child("v")?.text()?)))
}

/// Of a `c:tx`.
pub fn name(source: Option<Element>) -> String {
    let literal = source.child("v").and_then(|value| value.text());
    short(&literal.into_iter().chain(cells(cache(source)).map(|(_, text)| text)).collect::<Vec<_>>().join(" "))
}

fn is_numeric(cache: Option<Element>) -> bool {
    cache.name().starts_with("num")
}

impl ChartReader<'_> {
    /// `cache` holds the count, and `level` the cells.
    fn column<T: Clone + Default>(
        &self,
        cache: Option<Element>,
        level: Option<Element>,
        read: impl Fn(&str) -> T,
    ) -> Vec<T> {
        let listed = cells(level).map(|(index, _)| index.saturating_add(1)).max().unwrap_or(0);
        let count = cache.child("ptCount").value("val").unwrap_or(listed).min(listed.saturating_add(MOST_BLANKS));
        let mut column = vec![T::default(); self.allowance.take(count)];
        for (index, text) in cells(level) {
            if let Some(cell) = column.get_mut(index) {
                *cell = read(text);
            }
        }
        column
    }

    /// Empty where the cells are text.
    pub(super) fn numbers(&self, source: Option<Element>) -> Numbers {
        let cache = cache(source).filter(|cache| is_numeric(Some(*cache)));
        let format = cache.child("formatCode").and_then(|code| code.text()).unwrap_or_default();
        Numbers { values: self.column(cache, cache, number), format: short(format) }
    }

    pub(super) fn categories(&self, source: Option<Element>) -> Categories {
        let cache = cache(source);
        if is_numeric(cache) {
            return Categories { numbers: self.numbers(source), ..Categories::default() };
        }
        let group = |level| cells(Some(level)).map(|(index, text)| (index, short(text))).collect();
        Categories {
            names: self.column(cache, cache.child("lvl").or(cache), short),
            groups: cache.all("lvl").skip(1).take(MOST_LEVELS).map(group).collect(),
            ..Categories::default()
        }
    }
}
