//! Small pictures, still or moving, drawn off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, LazyLock};

use egui::emath::GuiRounding;
use egui::epaint::RectShape;
use egui::{Color32, ColorImage, Context, Pos2, Rect, StrokeKind, TextureHandle, TextureId, TextureOptions, Ui, pos2};
use kinedeck::Limits;
use kinedeck_picture::Frame;
use kinedeck_render::Renderer;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::edit::color_image;
use crate::edit::theme::Colors;

/// Gives the frame at a time in seconds.
pub type Film = Box<dyn FnMut(f64) -> Frame + Send>;

/// It leaves a core to the window. A film that panics costs only its own picture.
static PAINTERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let builder = ThreadPoolBuilder::new().num_threads(cores.saturating_sub(1).clamp(1, 4));
    builder.stack_size(Limits::default().stack_bytes()).panic_handler(drop).build().ok()
});

/// What goes to a painter, and comes back with each picture.
struct Reel {
    film: Film,
    renderer: Option<Renderer>,
}

#[derive(Default)]
pub struct Miniature {
    reel: Option<Reel>,
    /// With a token that tells the painter whether the picture is still wanted.
    coming: Option<(Receiver<Painted>, Arc<()>)>,
    /// The size in pixels and the time of the last picture that was asked for.
    asked: Option<([u32; 2], f64)>,
    texture: Option<TextureHandle>,
}

impl Miniature {
    pub fn new(prepare: impl FnOnce() -> Film + Send + 'static) -> Self {
        let mut miniature = Self::default();
        miniature.replace(prepare);
        miniature
    }

    /// The old picture stays until the new one is ready. `prepare` runs on a painter's thread.
    pub fn replace(&mut self, prepare: impl FnOnce() -> Film + Send + 'static) {
        let mut film = std::cell::LazyCell::new(prepare);
        let reel = Reel { film: Box::new(move |time| (*film)(time)), renderer: None };
        (self.reel, self.coming, self.asked) = (Some(reel), None, None);
    }

    pub fn is_busy(&self) -> bool {
        self.coming.is_some()
    }

    /// Paints the latest picture, and asks for that at `time`. The window is repainted when it is ready.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, time: f64) {
        let (rect, colors) = (rect.round_to_pixels(ui.pixels_per_point()), Colors::of(ui));
        let size =
            [rect.width(), rect.height()].map(|side| ((side * ui.pixels_per_point()).round() as u32).clamp(1, 2048));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().add(match self.picture(ui.ctx(), size, time) {
            Some(texture) => RectShape::filled(rect, 4, Color32::WHITE).with_texture(texture, whole),
            None => RectShape::filled(rect, 4, colors.control),
        });
        ui.painter().rect_stroke(rect, 4, (1.0, colors.line), StrokeKind::Outside);
    }

    fn picture(&mut self, context: &Context, size: [u32; 2], time: f64) -> Option<TextureId> {
        match self.coming.as_ref().map(|(pictures, _)| pictures.try_recv()) {
            Some(Ok((reel, image))) => {
                match &mut self.texture {
                    Some(texture) => texture.set(image, TextureOptions::LINEAR),
                    None => self.texture = Some(context.load_texture("miniature", image, TextureOptions::LINEAR)),
                }
                (self.reel, self.coming) = (Some(reel), None);
            }
            Some(Err(TryRecvError::Disconnected)) => self.coming = None,
            _ => {}
        }
        if let Some(painters) = PAINTERS.as_ref()
            && let Some(mut reel) = self.reel.take_if(|_| self.asked != Some((size, time)))
        {
            let ((sender, pictures), token, context) = (mpsc::channel(), Arc::new(()), context.clone());
            let (is_wanted, is_moving) = (Arc::downgrade(&token), self.asked.is_some_and(|(_, last)| last != time));
            painters.spawn_fifo(move || {
                if is_wanted.strong_count() > 0 {
                    let image = reel.draw(size, time, is_moving);
                    let _ = sender.send((reel, image));
                    context.request_repaint();
                }
            });
            (self.coming, self.asked) = (Some((pictures, token)), Some((size, time)));
        }
        self.texture.as_ref().map(TextureHandle::id)
    }
}

impl Reel {
    /// A renderer's caches are kept only for a picture that moves.
    fn draw(&mut self, [width, height]: [u32; 2], time: f64, is_moving: bool) -> ColorImage {
        let fits = |renderer: &Renderer| (renderer.pixels().width, renderer.pixels().height) == (width, height);
        let mut renderer = self.renderer.take().filter(fits).unwrap_or_else(|| Renderer::new(width, height));
        // Only a user's shader can fail, and that leaves the last picture.
        let _ = renderer.draw(&(self.film)(time));
        let image = color_image(renderer.pixels());
        self.renderer = is_moving.then_some(renderer);
        image
    }
}

type Painted = (Reel, ColorImage);
