//! A window that shows frames, fitted to it on black. It needs no graphics driver.

use std::num::NonZeroU32;
use std::rc::Rc;

use kinedeck::GpuUse;
use kinedeck_export::painting;
use kinedeck_picture::Frame;
use kinedeck_picture::kurbo::{Point, Rect, Size};
use kinedeck_render::{Area, Renderer};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorIcon, Window, WindowAttributes};

use crate::Error;
use crate::label::{fitted, onto};

pub struct Screen {
    pub window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    gpu: GpuUse,
    renderer: Renderer,
    /// The window's size when it was last drawn, and where the frame lay in it.
    size: PhysicalSize<u32>,
    place: Rect,
    /// Of the frame, in its own units.
    frame_size: Size,
    /// The window has lost what it showed.
    pub is_exposed: bool,
    /// A shader that failed. Its transitions fade instead.
    broken_shaders: Vec<std::sync::Arc<str>>,
    title: String,
    cursor: Option<CursorIcon>,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, attributes: WindowAttributes, gpu: GpuUse) -> Result<Self, Error> {
        let window = Rc::new(events.create_window(attributes).map_err(|cause| Error::Window(cause.to_string()))?);
        let surface = softbuffer::Context::new(window.clone())
            .and_then(|context| softbuffer::Surface::new(&context, window.clone()));
        Ok(Self {
            surface: surface.map_err(|cause| Error::Window(cause.to_string()))?,
            window,
            gpu,
            renderer: Renderer::new(0, 0),
            size: PhysicalSize::default(),
            place: Rect::ZERO,
            frame_size: Size::ZERO,
            is_exposed: true,
            broken_shaders: Vec::new(),
            title: String::new(),
            cursor: Some(CursorIcon::Default),
        })
    }

    /// In the units of the frame.
    pub fn point(&self, position: PhysicalPosition<f64>) -> Point {
        onto(self.frame_size, self.place).inverse() * Point::new(position.x, position.y)
    }

    /// Of the frame, in pixels.
    pub fn resolution(&self) -> (u32, u32) {
        (self.place.width() as u32, self.place.height() as u32)
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// `None` hides it.
    pub fn set_cursor(&mut self, cursor: Option<CursorIcon>) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.window.set_cursor_visible(cursor.is_some());
            self.window.set_cursor(cursor.unwrap_or_default());
        }
    }

    /// Suits the window as it is now to frames of this size.
    pub fn fit(&mut self, frame_size: Size) {
        let size = self.window.inner_size();
        if (size, frame_size) != (self.size, self.frame_size) {
            let place = fitted(frame_size, Size::new(size.width.into(), size.height.into()).to_rect());
            self.place = Rect::from_origin_size(place.origin().floor(), place.size().round());
            (self.size, self.frame_size, self.is_exposed) = (size, frame_size, true);
            self.renderer = painting::renderer(self.resolution().0, self.resolution().1, self.gpu);
        }
    }

    /// Returns what went wrong. Nothing that does is fatal: the next frame tries again.
    pub fn show(&mut self, mut frame: Frame) -> Vec<String> {
        let (Some(width), Some(height)) = (NonZeroU32::new(self.size.width), NonZeroU32::new(self.size.height)) else {
            return Vec::new();
        };
        let mut problems = Vec::new();
        if let Frame::Scene(scene) = &mut frame {
            scene.shader.take_if(|shader| self.broken_shaders.contains(&shader.source));
        }
        let areas = match (self.renderer.draw(&frame), &frame) {
            (Ok(damage), _) => damage.areas,
            (Err(error), Frame::Scene(scene)) => {
                match &scene.shader {
                    Some(shader) => self.broken_shaders.push(shader.source.clone()),
                    None => (self.gpu, self.size) = (GpuUse::Off, PhysicalSize::default()),
                }
                return vec![error.0];
            }
            (Err(error), Frame::Sheet(_)) => return vec![error.0],
        };
        problems.extend(self.renderer.take_broken_pictures());
        if let Err(cause) = self.surface.resize(width, height).and_then(|()| self.present(areas)) {
            self.is_exposed = true;
            problems.push(format!("cannot draw to the window: {cause}"));
        }
        problems
    }

    fn present(&mut self, mut areas: Vec<Area>) -> Result<(), softbuffer::SoftBufferError> {
        if areas.is_empty() && !self.is_exposed {
            return Ok(());
        }
        let (pixels, mut buffer) = (self.renderer.pixels(), self.surface.buffer_mut()?);
        let (left, top, stride) = (self.place.x0 as u32, self.place.y0 as u32, self.size.width as usize);
        // Only a buffer that holds the last frame can be patched.
        let is_whole = std::mem::take(&mut self.is_exposed) || buffer.age() != 1;
        if is_whole {
            buffer.fill(0);
            areas = vec![pixels.area()];
        }
        for area in &areas {
            let rows = buffer.chunks_exact_mut(stride).skip((top + area.top) as usize);
            for (row, y) in rows.zip(area.top..area.bottom) {
                let source =
                    &pixels.data[y as usize * pixels.width as usize..][area.left as usize..area.right as usize];
                for (target, pixel) in row[(left + area.left) as usize..].iter_mut().zip(source) {
                    *target = u32::from_be_bytes(*pixel) >> 8;
                }
            }
        }
        let rectangle = |area: &Area| {
            let (width, height) = (NonZeroU32::new(area.width())?, NonZeroU32::new(area.height())?);
            Some(softbuffer::Rect { x: left + area.left, y: top + area.top, width, height })
        };
        self.window.pre_present_notify();
        if is_whole {
            buffer.present()
        } else {
            buffer.present_with_damage(&areas.iter().filter_map(rectangle).collect::<Vec<_>>())
        }
    }
}
