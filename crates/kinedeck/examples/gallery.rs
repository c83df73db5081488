//! `cargo run --example gallery` draws every transition, and rewrites `docs/gallery.md` and its pictures.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use kinedeck::model::transition::Transition;
use kinedeck::motion::Clip;
use kinedeck::transitions::{Family, catalogue};
use kinedeck::{GpuUse, Pacing, Presentation};
use kinedeck_export::painting;
use kinedeck_layout::Stage;

const WIDTH: u32 = 140;
const HEIGHT: u32 = 80;
/// Black, between frames. With it a frame is a whole number of JPEG's blocks.
const GAP: u32 = 4;
const QUALITY: u8 = 60;
const MOMENTS: [f64; 5] = [0.15, 0.32, 0.5, 0.68, 0.85];

const FAMILIES: [(Family, &str); 4] = [
    (Family::Impress, "Impress's 3D transitions"),
    (Family::PowerPoint, "PowerPoint's"),
    (Family::Flat, "Flat transitions"),
    (Family::Wipe, "SMIL wipes"),
];

fn strip(talk: &Presentation, transition: Transition, moments: &[f64], path: &Path) -> Result<(), Box<dyn Error>> {
    let pacing = Pacing { transition: Some(transition), ..Pacing::default() };
    let [old, new] =
        [0, 1].map(|index| Clip::new(talk.deck(), Arc::new(Stage::new(talk.deck(), index, &talk.fonts())), &pacing));
    let (entrance, mut renderer) = (new.entrance(Some(&old)), painting::renderer(WIDTH, HEIGHT, GpuUse::Auto));
    let mut strip = RgbImage::new(moments.len() as u32 * (WIDTH + GAP) - GAP, HEIGHT);
    for (moment, left) in moments.iter().zip((0..).step_by((WIDTH + GAP) as usize)) {
        renderer.draw(&entrance.frame(*moment)).map_err(|error| error.0)?;
        let frame = RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
            let [red, green, blue, _] = renderer.pixels().at(x, y);
            Rgb([red, green, blue])
        });
        image::imageops::replace(&mut strip, &frame, left, 0);
    }
    Ok(JpegEncoder::new_with_quality(std::fs::File::create(path)?, QUALITY).encode_image(&strip)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (talk, folder) = (Presentation::open(root.join("examples/two-slides.fodp"))?, root.join("docs/gallery"));
    std::fs::create_dir_all(&folder)?;
    let mut page = String::from(
        "# Gallery of transitions\n\nEach is shown with its first option; give another as `name:option`. \
         See [Transitions](transitions.md).\n`cargo run --example gallery` rewrites this page.\n",
    );
    for (family, heading) in FAMILIES {
        writeln!(page, "\n## {heading}\n\n| Name and options | Look |\n|---|---|")?;
        for entry in catalogue().iter().filter(|entry| entry.family == family) {
            let (name, moments) = (&entry.name, if family == Family::Wipe { &MOMENTS[1..2] } else { &MOMENTS });
            strip(&talk, kinedeck::transition(name)?, moments, &folder.join(format!("{name}.jpg")))?;
            writeln!(page, "| `{name}`<br>{} | ![](gallery/{name}.jpg)<br>{} |", entry.option_names(), entry.summary)?;
        }
    }
    writeln!(page, "\n## The example shaders\n\n| File | Look |\n|---|---|")?;
    for name in ["ink", "twist"] {
        let file = format!("examples/shaders/{name}.wgsl");
        let transition = kinedeck::transition(&root.join(&file).to_string_lossy())?;
        strip(&talk, transition, &MOMENTS, &folder.join(format!("{name}.jpg")))?;
        writeln!(page, "| [`{name}.wgsl`](../{file}) | ![](gallery/{name}.jpg) |")?;
    }
    Ok(std::fs::write(root.join("docs/gallery.md"), page)?)
}
