//! How the transitional and the strict form of the standard spell the same things.

use crate::write::namespaces;
use crate::xml::Element;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Transitional,
    Strict,
}

impl Dialect {
    pub fn of(root: Element) -> Self {
        if root.tag_name().namespace() == Some(Self::Strict.namespace("p")) { Self::Strict } else { Self::Transitional }
    }

    /// Of `a`, `p` or `r`.
    fn namespace(self, prefix: &str) -> &'static str {
        namespaces::uris(prefix).nth(self as usize).unwrap_or_default()
    }

    /// The type of a relationship such as `slideLayout`.
    pub fn relationship(self, kind: &str) -> String {
        format!("{}/{kind}", self.namespace("r"))
    }

    /// The `uri` of an `a:graphicData` that holds a `table` or a `chart`.
    pub fn graphic(self, kind: &str) -> String {
        format!("{}{kind}", self.namespace("a").trim_end_matches("main"))
    }

    /// 1 is 100%.
    pub fn percentage(self, share: f64) -> String {
        let thousandths = (share * 100_000.0).round() as i32;
        match self {
            Self::Transitional => thousandths.to_string(),
            Self::Strict => format!("{}%", f64::from(thousandths) / 1000.0),
        }
    }

    /// Respells the namespaces of a part of our own, which is transitional.
    pub fn translate(self, xml: String) -> String {
        let prefixes = ["a", "p", "r"].into_iter().filter(|_| self == Self::Strict);
        prefixes.fold(xml, |xml, prefix| xml.replace(Self::Transitional.namespace(prefix), self.namespace(prefix)))
    }
}
