//! The fonts that a deck carries, as the Embedded OpenType files that PowerPoint wants.

use std::collections::BTreeMap;

use kinedeck_model::{Deck, Warning};

use crate::ReadError;
use crate::pptx::write::changes::ContentType;
use crate::pptx::write::job::Job;
use crate::pptx::write::merge::Slots;
use crate::write::{Xml, unpacked_font};

/// In the schema's order.
const STYLES: [&str; 4] = ["p:regular", "p:bold", "p:italic", "p:boldItalic"];

pub fn write(job: &Job, deck: &Deck) -> Result<(), ReadError> {
    if deck.fonts.is_empty() {
        return Ok(());
    }
    let mut families: BTreeMap<&str, [Option<String>; 4]> = BTreeMap::new();
    for font in &deck.fonts {
        let style = usize::from(font.bold) + 2 * usize::from(font.italic);
        if families.get(font.family.as_str()).is_some_and(|styles| styles[style].is_some()) {
            continue;
        }
        let bytes = unpacked_font(font, &deck.limits).and_then(|plain| {
            kinedeck_media::wrap_font(&plain, &font.family).ok_or_else(|| {
                format!("the font {:?} is left out: PowerPoint embeds only TrueType; install it", font.family)
            })
        });
        let lose = |message| job.losses.borrow_mut().push(Warning::approximated("embedded-fonts", message));
        let Ok(bytes) = bytes.map_err(lose) else { continue };
        let name = job.fresh_name("ppt/fonts/font.fntdata");
        job.changes.borrow_mut().put(&name, bytes, ContentType::OfExtension("application/x-fontdata"));
        families.entry(&font.family).or_default()[style] = Some(name);
    }
    job.edit(&job.save.main, |part, root| {
        for (family, files) in families {
            let link = |(style, file): (&str, Option<String>)| {
                Some(Xml::new(style).with("r:id", part.link_to("font", &file?, false)))
            };
            let entry = Xml::new("p:embeddedFont").with_child(Xml::new("p:font").with("typeface", family));
            root.set("embedTrueTypeFonts", 1);
            root.entry("p:embeddedFontLst").push(entry.with_children(STYLES.into_iter().zip(files).filter_map(link)));
        }
    })
}
