//! What a `draw:frame` holds: a text box, a table, a picture, or an object that is shown through its picture.

use std::sync::Arc;

use kinedeck_model::{Content, Crop, Fill, PictureFill, PictureFit, Recolor, Shape, Sides, Table, Warning};

use super::page::PageReader;
use super::style::TextHolder;
use super::values::{Properties, Values, length, words};
use super::{drawing, recording};
use crate::xml::{Element, Walk};

impl<'a> PageReader<'a> {
    /// Fills in the content. Gives the element that holds the frame's text, if one does.
    pub fn frame(
        &mut self,
        frame: Element<'a>,
        graphic: &Properties,
        shape: &mut Shape,
    ) -> Option<(Element<'a>, TextHolder)> {
        if let Some(text_box) = frame.child("text-box") {
            shape.geometry = drawing::rectangle(text_box, shape.placement.bounds);
            return Some((text_box, TextHolder::TextBox));
        }
        if frame.flag("placeholder") == Some(true) {
            return None;
        }
        if let Some(table) = frame.child("table") {
            let right_to_left = shape.style.chain().find_map(|style| style.paragraph.right_to_left) == Some(true);
            shape.content =
                Content::Table(Arc::new(Table { right_to_left, ..self.table(table, shape.placement.bounds) }));
            (shape.style.fill, shape.style.line.fill) = (Some(Fill::None), Some(Fill::None));
            return None;
        }
        shape.recording = frame.child("plugin").map(|plugin| recording::of_plugin(&self.sheet.source, plugin));
        let picture = self.picture(frame, graphic).map(Arc::new);
        let object = frame.child("object").and_then(|object| self.object(object, picture.clone().ok()));
        shape.content = object.unwrap_or_else(|| {
            picture.map_or_else(
                |warning| {
                    self.warnings.extend(warning);
                    Content::Unsupported
                },
                Content::Picture,
            )
        });
        if self.document.has_bare_objects && frame.elements().any(|child| child.name().starts_with("object")) {
            (shape.style.fill, shape.style.line.fill) = (Some(Fill::None), Some(Fill::None));
        }
        let mirror = graphic.text_of("mirror").unwrap_or_default();
        shape.placement.flip_horizontal ^= mirror.contains("horizontal");
        shape.placement.flip_vertical ^= mirror.contains("vertical");
        Some((frame.child("image").filter(|_| frame.child("object").is_none())?, TextHolder::Drawing))
    }

    /// Or why there is none, unless that is no loss.
    fn picture(&self, frame: Element, graphic: &Properties) -> Result<PictureFill, Option<Warning>> {
        let source = &self.sheet.source;
        let mut found: Vec<_> = frame.all("image").map(|image| source.picture(image)).collect();
        if found.is_empty() && frame.child("plugin").is_none() {
            let object = frame.elements().next().text_of("href").unwrap_or_default().trim_start_matches("./");
            let replacement = source.packaged_picture(&format!("ObjectReplacements/{object}"));
            found.push(
                replacement.map_err(|_| Warning::dropped("embedded-object", "the file has no picture of this object")),
            );
        }
        let sources: Vec<_> = found.iter().flatten().cloned().collect();
        if sources.is_empty() {
            return Err(found.into_iter().find_map(Result::err));
        }
        Ok(PictureFill {
            sources,
            crop: Crop::Lengths(graphic.text_of("clip").and_then(clip).unwrap_or_default()),
            fit: PictureFit::Stretch(Sides::default()),
            opacity: graphic.percentage("image-opacity").unwrap_or(1.0).clamp(0.0, 1.0),
            recolor: recolor(graphic),
        })
    }
}

/// `rect(top, right, bottom, left)`: what is cut from each side.
fn clip(text: &str) -> Option<Sides<kinedeck_model::Emu>> {
    let sides =
        words(text.trim().strip_prefix("rect(")?.strip_suffix(')')?).map(|side| length(side).unwrap_or_default());
    let [top, right, bottom, left] = sides.collect::<Vec<_>>().try_into().ok()?;
    Some(Sides { left, top, right, bottom })
}

fn recolor(graphic: &Properties) -> Vec<Recolor> {
    let [mut brightness, mut contrast] = ["luminance", "contrast"].map(|name| graphic.percentage(name).unwrap_or(0.0));
    let mut changes = Vec::new();
    match graphic.text_of("color-mode") {
        Some("greyscale") => changes.push(Recolor::Grayscale),
        Some("mono") => changes.push(Recolor::Threshold(0.5)),
        Some("watermark") => (brightness, contrast) = (brightness + 0.5, contrast - 0.7),
        _ => {}
    }
    if brightness != 0.0 || contrast != 0.0 {
        changes.push(Recolor::Light { brightness: brightness.clamp(-1.0, 1.0), contrast: contrast.clamp(-1.0, 1.0) });
    }
    changes
}
