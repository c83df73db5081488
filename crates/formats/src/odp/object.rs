//! Embedded charts and formulas: documents of their own, in a folder of the package or written into the frame.

use std::sync::Arc;

use kinedeck_model::{Content, Equation, Limit, PictureFill, Warning};

use super::chart;
use super::page::PageReader;
use super::sheet::Sheet;
use super::source::Source;
use crate::ReadError;
use crate::xml::{self, Element, Walk};

impl PageReader<'_> {
    /// `None` for an object of another kind, or a damaged one: those show only as their saved `picture`.
    pub fn object(&mut self, object: Element, picture: Option<Arc<PictureFill>>) -> Option<Content> {
        let has_picture = picture.is_some();
        let mut warnings = Vec::new();
        let content = self.sheet.source.embedded(object).and_then(|source| read(source, picture, &mut warnings));
        if let Ok(Some(Content::Equation(equation))) = &content {
            self.equation_bytes += equation.mathml.len() as u64;
            if let Err(refusal) = self.sheet.source.limits.check(Limit::EQUATION_BYTES, self.equation_bytes, "it") {
                self.warnings.push(refusal.into());
                return None;
            }
        }
        match content {
            // With a picture, nothing that our own drawing lacks is seen.
            _ if has_picture => {}
            Ok(_) => self.warnings.extend(warnings),
            Err(ReadError::MissingPart(_)) => {}
            Err(ref error) => self.warnings.push(Warning::dropped("broken-object", error.to_string())),
        }
        content.ok()?
    }
}

fn read(
    source: Source,
    picture: Option<Arc<PictureFill>>,
    warnings: &mut Vec<Warning>,
) -> Result<Option<Content>, ReadError> {
    let sheet = Sheet::new(source);
    let root = sheet.source.roots().next();
    if let Some(math) = root.filter(|root| root.name() == "math") {
        let mathml = xml::standalone(math).replacen("<math", r#"<math xmlns="http://www.w3.org/1998/Math/MathML""#, 1);
        return Ok(Some(Content::Equation(Arc::new(Equation { mathml: mathml.into(), picture }))));
    }
    let chart = root.child("body").child("chart").child("chart").and_then(|chart| chart::read(&sheet, chart, warnings));
    Ok(chart.map(|chart| Content::Chart(Arc::new(kinedeck_model::chart::Chart { picture, ..chart }))))
}
