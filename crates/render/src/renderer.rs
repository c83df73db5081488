//! Keeps what one frame can reuse of the last: its pixels, its still layers and its textures.

use std::sync::Arc;

use kinedeck_picture::scene::Scene;
use kinedeck_picture::{Color, Frame, Sheet};

use crate::bands::{Backdrop, Painting, whole_bands};
use crate::damage::Changes;
use crate::scene::{Filler, SceneError, ScenePainter};
use crate::{Area, Damage, Pixels};

/// Draws one frame after another at a fixed size. A sheet is stretched to fill it.
pub struct Renderer {
    pixels: Pixels,
    /// What `pixels` shows, unless that is a scene.
    shown: Option<Arc<Sheet>>,
    still: StillLayers,
    /// The sheets of the last scene, whether each is over white, and their pixels.
    textures: Vec<(Arc<Sheet>, bool, Arc<Pixels>)>,
    scene_painter: Box<dyn ScenePainter>,
    broken_pictures: Vec<String>,
}

/// The first layers of the sheet, already drawn, so that what moves over them need not draw them again.
#[derive(Default)]
struct StillLayers {
    pixels: Pixels,
    count: usize,
    /// Pixels repainted while more than `count` layers stood still, and the fewest that did.
    wasted: (u64, usize),
}

impl Renderer {
    /// Each side is at most 65,535 pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            pixels: Pixels::new(width, height),
            shown: None,
            still: StillLayers::default(),
            textures: Vec::new(),
            scene_painter: Box::new(Filler::default()),
            broken_pictures: Vec::new(),
        }
    }

    /// Draws scenes with `painter` instead of the CPU's filler.
    #[must_use]
    pub fn with_scene_painter(self, painter: Box<dyn ScenePainter>) -> Self {
        Self { scene_painter: painter, ..self }
    }

    /// Brings the pixels up to `frame`. Large repaints spread over the current rayon pool.
    pub fn draw(&mut self, frame: &Frame) -> Result<Damage, SceneError> {
        match frame {
            Frame::Sheet(sheet) => Ok(self.draw_sheet(sheet)),
            Frame::Scene(scene) => self.draw_scene(scene),
        }
    }

    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    pub fn into_pixels(self) -> Pixels {
        self.pixels
    }

    /// Why each picture or glyph that was left out since the last call could not be drawn.
    pub fn take_broken_pictures(&mut self) -> Vec<String> {
        std::mem::take(&mut self.broken_pictures)
    }

    fn draw_sheet(&mut self, sheet: &Arc<Sheet>) -> Damage {
        let frame = self.pixels.area();
        let painting = Painting::new(sheet, frame);
        let changes = match self.shown.replace(sheet.clone()) {
            Some(old) if old.size == sheet.size => Changes::between(&old.layers, &sheet.layers, painting.scale, frame),
            _ => Changes::everything(frame),
        };
        self.textures.clear();
        self.still.update(&painting, &changes, frame);
        let backdrop = match self.still.count {
            0 => Backdrop::Color(Color::WHITE),
            _ => Backdrop::Pixels(&self.still.pixels),
        };
        let layers = self.still.count..sheet.layers.len();
        self.broken_pictures.extend(painting.paint(layers, backdrop, &changes.damage.areas, &mut self.pixels));
        changes.damage
    }

    fn draw_scene(&mut self, scene: &Scene) -> Result<Damage, SceneError> {
        let known = std::mem::take(&mut self.textures);
        let shown = self.shown.take();
        for (index, sheet) in scene.sheets.iter().enumerate() {
            let opaque = scene.is_opaque(index);
            let same = |drawn: &Arc<Sheet>| Arc::ptr_eq(drawn, sheet) || drawn == sheet;
            let texture = match known.iter().find(|(drawn, was_opaque, _)| *was_opaque == opaque && same(drawn)) {
                Some((.., texture)) => texture.clone(),
                None if opaque && shown.as_ref() == Some(sheet) => Arc::new(self.pixels.clone()),
                None => {
                    let mut texture = Pixels::new(self.pixels.width, self.pixels.height);
                    self.broken_pictures.extend(paint_whole(sheet, opaque, &mut texture));
                    Arc::new(texture)
                }
            };
            self.textures.push((sheet.clone(), opaque, texture));
        }
        let textures: Vec<_> = self.textures.iter().map(|(.., texture)| texture.clone()).collect();
        if !known.is_empty()
            && known.iter().map(|(.., texture)| Arc::as_ptr(texture)).eq(textures.iter().map(Arc::as_ptr))
        {
            return self.scene_painter.repaint(scene, &textures, &mut self.pixels);
        }
        let shifts = self.scene_painter.paint(scene, &textures, &mut self.pixels)?;
        Ok(Damage { areas: vec![self.pixels.area()], shifts })
    }
}

impl StillLayers {
    /// Draws the still layers once redrawing them has cost as much as that will.
    fn update(&mut self, painting: &Painting, changes: &Changes, frame: Area) {
        if changes.still_layers < self.count {
            self.count = 0;
        }
        if changes.still_layers == self.count {
            self.wasted = (0, 0);
            return;
        }
        let repainted: u64 = changes.damage.areas.iter().map(|area| area.pixel_count()).sum();
        let fewest = if self.wasted.0 == 0 { changes.still_layers } else { self.wasted.1.min(changes.still_layers) };
        self.wasted = (self.wasted.0 + repainted, fewest);
        if self.wasted.0 > 2 * frame.pixel_count() {
            if self.pixels.area() != frame {
                self.pixels = Pixels::new(frame.right, frame.bottom);
            }
            painting.paint(0..fewest, Backdrop::Color(Color::WHITE), &whole_bands(frame), &mut self.pixels);
            (self.count, self.wasted) = (fewest, (0, 0));
        }
    }
}

/// One sheet on its own. Without `opaque`, it is not put over white.
pub fn rasterize(sheet: &Sheet, width: u32, height: u32, opaque: bool) -> Pixels {
    let mut pixels = Pixels::new(width, height);
    paint_whole(sheet, opaque, &mut pixels);
    pixels
}

fn paint_whole(sheet: &Sheet, opaque: bool, pixels: &mut Pixels) -> Vec<String> {
    let under = if opaque { Color::WHITE } else { Color::TRANSPARENT };
    let everything = whole_bands(pixels.area());
    Painting::new(sheet, pixels.area()).paint(0..sheet.layers.len(), Backdrop::Color(under), &everything, pixels)
}
