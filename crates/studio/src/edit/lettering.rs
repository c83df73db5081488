//! Finds installed fonts for characters that the editor's own lack, such as those of notes in Chinese.

use std::collections::BTreeSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FontId, LayerId, Shape};
use kinedeck::Fonts;

use super::theme::strong_font;

#[derive(Default)]
pub struct Lettering {
    /// Each is looked for once.
    seen: BTreeSet<char>,
    /// By the id of the file's bytes.
    added: BTreeSet<u64>,
}

impl Lettering {
    /// Call it once all is painted. The next frame has the fonts.
    pub fn complete(&mut self, context: &Context, fonts: &Fonts) {
        let mut new = Vec::new();
        let layers: Vec<_> = context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
        context.graphics(|graphics| {
            for painted in
                layers.into_iter().filter_map(|layer| graphics.get(layer)).flat_map(|list| list.all_entries())
            {
                if let Shape::Text(text) = &painted.shape {
                    new.extend(text.galley.text().chars().filter(|each| !each.is_ascii() && self.seen.insert(*each)));
                }
            }
        });
        new.retain(|character| !context.fonts_mut(|own| own.has_glyph(&FontId::default(), *character)));
        for file in new.into_iter().filter_map(|character| fonts.file_with(character)) {
            if self.added.insert(file.data.id()) {
                let data = FontData { index: file.index, ..FontData::from_owned(file.data.data().to_vec()) };
                let last = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
                let families = [FontFamily::Proportional, FontFamily::Monospace, strong_font(0.0).family].map(last);
                context.add_font(FontInsert::new(&file.data.id().to_string(), data, families.into()));
                context.request_repaint();
            }
        }
    }
}
