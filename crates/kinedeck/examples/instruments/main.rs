//! `cargo run --example instruments -- FOLDER` saves a deck that shows each instrument, and a picture of each slide.

mod scenes;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;

use kinedeck::motion::Clip;
use kinedeck::{Pacing, Ticks};
use kinedeck_layout::Stage;
use kinedeck_picture::{Layer, Sheet};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: instruments FOLDER")?);
    std::fs::create_dir_all(&folder)?;
    let presentation = scenes::deck()?;
    for name in ["instruments.pptx", "instruments.odp"] {
        presentation.save(folder.join(name))?.iter().for_each(|loss| eprintln!("{name}: {loss}"));
    }
    let (deck, pacing) =
        (presentation.deck(), Pacing { hold: Ticks::ZERO, click_pause: Ticks::ZERO, ..Pacing::default() });
    for (index, (name, _)) in scenes::SCENES.into_iter().enumerate() {
        let clip = Clip::new(deck, Arc::new(Stage::new(deck, index, &presentation.fonts())), &pacing);
        let ghosts = if matches!(name, "fulcrum" | "links" | "graph") { 7 } else { 40 };
        let pixels = kinedeck_render::rasterize(&with_ghosts(&clip, ghosts), 480, 270, true);
        std::fs::write(folder.join(format!("{name}.png")), kinedeck_export::stills::encode_png(&pixels)?)?;
    }
    Ok(())
}

/// The last frame, over faint copies of the ones before.
fn with_ghosts(clip: &Clip, count: u32) -> Sheet {
    let mut sheet = Sheet::clone(&clip.sheet(clip.pace().length));
    let earlier = (0..count).map(|step| clip.sheet(clip.pace().length.scaled(f64::from(step) / f64::from(count))));
    let layers: Vec<_> =
        earlier.flat_map(|earlier| earlier.layers.clone()).filter(|layer| !sheet.layers.contains(layer)).collect();
    sheet.layers.splice(2..2, layers.into_iter().map(|layer| Layer { opacity: layer.opacity * 0.3, ..layer }));
    sheet
}
