//! Frames as egui textures.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use kinedeck::{GpuUse, Pixels};
use kinedeck_export::painting;
use kinedeck_picture::Frame;
use kinedeck_render::{Area, Renderer};

/// A texture that follows a frame. Only what changed is drawn and sent again.
#[derive(Default)]
pub struct Screen(Option<(Renderer, TextureHandle)>);

impl Screen {
    /// The frame is stretched to `size`, in pixels.
    pub fn draw(&mut self, context: &Context, frame: &Frame, size: [u32; 2]) -> TextureId {
        let longest = context.input(|input| input.max_texture_side) as u32;
        let [width, height] = size.map(|side| side.clamp(1, longest));
        self.0.take_if(|(renderer, _)| (renderer.pixels().width, renderer.pixels().height) != (width, height));
        if let Some((renderer, texture)) = &mut self.0 {
            // A transition that cannot be drawn leaves the last picture up.
            for area in renderer.draw(frame).unwrap_or_default().areas {
                let corner = [area.left as usize, area.top as usize];
                texture.set_partial(corner, part(renderer.pixels(), area), TextureOptions::LINEAR);
            }
            return texture.id();
        }
        let mut renderer = painting::renderer(width, height, GpuUse::Off);
        _ = renderer.draw(frame);
        let texture = context.load_texture("frame", color_image(renderer.pixels()), TextureOptions::LINEAR);
        self.0.insert((renderer, texture)).1.id()
    }

    pub fn pixels(&self) -> Option<&Pixels> {
        self.0.as_ref().map(|(renderer, _)| renderer.pixels())
    }
}

pub fn color_image(pixels: &Pixels) -> ColorImage {
    part(pixels, pixels.area())
}

fn part(pixels: &Pixels, area: Area) -> ColorImage {
    let mut colors: Vec<Color32> = Vec::with_capacity(area.pixel_count() as usize);
    for row in pixels.data.chunks_exact(pixels.width as usize).take(area.bottom as usize).skip(area.top as usize) {
        colors.extend_from_slice(bytemuck::cast_slice(&row[area.left as usize..area.right as usize]));
    }
    ColorImage::new([area.width() as usize, area.height() as usize], colors)
}
