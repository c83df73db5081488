//! What keys and the pointer do.

use kinedeck::Ticks;
use kinedeck::motion::Input;
use kinedeck_picture::Color;
use kinedeck_picture::kurbo::Point;
use winit::keyboard::{Key, NamedKey};
use winit::window::CursorIcon;

use super::{Pointer, Show, Tool, View, Wish};
use crate::label::onto;
use crate::play::console::current_slide_area;
use crate::play::keys::{Command, command};
use crate::play::overview::Overview;

const DOUBLE_CLICK: Ticks = Ticks::from_millis(400);
/// Points of notes for each notch of the wheel.
const SCROLL: f64 = 40.0;

impl Show {
    /// While the slide is hidden, the first step only brings it back.
    fn step(&mut self, now: Ticks, input: Input) -> Option<Wish> {
        let was_hidden = self.blank.take().is_some() | std::mem::take(&mut self.shows_help);
        (self.overview, self.scroll) = (None, 0.0);
        let is_jump = matches!(input, Input::GoTo { .. } | Input::FirstSlide | Input::LastSlide);
        if was_hidden && !is_jump { None } else { self.input(now, input) }
    }

    pub fn press(&mut self, now: Ticks, key: &Key) -> Option<Wish> {
        let command = command(key)?;
        let (typed, slide) = (self.typed.take(), self.position(now).slide);
        let deck = self.player.deck();
        match (command, typed, &mut self.overview) {
            (Command::Digit(digit), ..) => self.typed = Some((typed.unwrap_or(0) * 10 + usize::from(digit)) % 100_000),
            (Command::Backspace, Some(number), _) => self.typed = Some(number / 10).filter(|rest| *rest > 0),
            (Command::Enter, Some(number), _) => return self.step(now, Input::GoTo { slide: number.checked_sub(1)? }),
            (Command::Escape, Some(_), _) => {}

            (Command::Arrow { columns, rows }, _, Some(overview)) => overview.step(columns, rows, deck),
            (Command::Play(Input::FirstSlide), _, Some(overview)) => overview.chosen = 0,
            (Command::Play(Input::LastSlide), _, Some(overview)) => overview.step(isize::MAX, 0, deck),
            (Command::Play(input), _, Some(overview)) if *key != NamedKey::Space => {
                overview.turn_page(if input == Input::Next { 1 } else { -1 }, deck);
            }
            (Command::Enter | Command::Play(_), _, Some(Overview { chosen, .. })) => {
                let slide = *chosen;
                return self.step(now, Input::GoTo { slide });
            }
            (Command::Overview | Command::Escape | Command::Backspace, _, Some(_)) => self.overview = None,
            (Command::Overview, ..) => self.overview = Some(Overview::at(slide)),

            (Command::Play(input), ..) => return self.step(now, input),
            (Command::Arrow { columns, rows }, ..) if columns + rows < 0 => return self.step(now, Input::Previous),
            (Command::Backspace, ..) => return self.step(now, Input::Previous),
            (Command::Arrow { .. } | Command::Enter, ..) => return self.step(now, Input::Next),

            (Command::Black, ..) => toggle(&mut self.blank, Color::BLACK),
            (Command::White, ..) => toggle(&mut self.blank, Color::WHITE),
            (Command::Pen, ..) => toggle(&mut self.tool, Tool::Pen),
            (Command::Laser, ..) => toggle(&mut self.tool, Tool::Laser),
            (Command::Erase, ..) => self.ink.erase(slide),
            (Command::Help, ..) => self.shows_help ^= true,
            (Command::ResetTimer, ..) => self.timer_began = now,
            (Command::FullScreen, ..) => return Some(Wish::ToggleFullScreen),
            (Command::SwapDisplays, ..) => return Some(Wish::SwapDisplays),
            (Command::Escape, ..) => {
                let put_away =
                    std::mem::take(&mut self.shows_help) || self.blank.take().is_some() || self.tool.take().is_some();
                return (!put_away).then_some(Wish::Close);
            }
        }
        None
    }

    /// Where the pointer is on the slide, if it is.
    pub(super) fn on_slide(&self) -> Option<Point> {
        let ((view, point), slide) = (self.pointer?, self.size(View::Audience));
        let point =
            if view == View::Presenter { onto(slide, current_slide_area(slide)).inverse() * point } else { point };
        (self.is_dragging || slide.to_rect().contains(point)).then_some(point)
    }

    pub fn point(&mut self, now: Ticks, view: View, pointer: Pointer) -> Option<Wish> {
        match pointer {
            Pointer::Move(point) => self.pointer = Some((view, point)),
            Pointer::Leave => self.pointer = None,
            _ => {}
        }
        let (size, slide) = (self.size(view), self.position(now).slide);
        if let Some(overview) = self.overview.as_mut().filter(|_| view == self.private) {
            let under = self.pointer.and_then(|(_, point)| overview.slide_at(point, size, self.player.deck()));
            match pointer {
                Pointer::Press => return self.step(now, Input::GoTo { slide: under? }),
                Pointer::Wheel(notches) => overview.step(0, notches, self.player.deck()),
                _ => overview.chosen = under.unwrap_or(overview.chosen),
            }
            return None;
        }
        match (pointer, self.on_slide()) {
            (Pointer::Move(_), Some(Point { x, y })) => {
                self.ink.draw_to(Point { x, y });
                self.input(now, if self.is_dragging { Input::Drag { x, y } } else { Input::Point { x, y } })
            }
            (Pointer::Press, Some(point)) if self.tool == Some(Tool::Pen) => {
                self.ink.put_down(slide, point);
                None
            }
            (Pointer::Press, Some(point)) => self.click(now, point),
            (Pointer::Press, None) => self.step(now, Input::Next),
            (Pointer::Release, _) => {
                self.ink.lift();
                if std::mem::take(&mut self.is_dragging) { self.input(now, Input::Drop) } else { None }
            }
            (Pointer::Wheel(notches), None) if view == View::Presenter => {
                self.scroll += notches as f64 * SCROLL;
                None
            }
            (Pointer::Wheel(1..), _) => self.step(now, Input::Next),
            (Pointer::Wheel(_) | Pointer::Back, _) => self.step(now, Input::Previous),
            (Pointer::Move(_) | Pointer::Leave, _) => None,
        }
    }

    fn click(&mut self, now: Ticks, point @ Point { x, y }: Point) -> Option<Wish> {
        if self.blank.is_none() && self.player.can_grasp(now - self.began, point) {
            self.is_dragging = true;
            return self.input(now, Input::Drag { x, y });
        }
        if self.last_click.replace(now).is_some_and(|last| now - last < DOUBLE_CLICK) {
            self.input(now, Input::DoubleClick { x, y });
        }
        self.step(now, Input::Click { x, y })
    }

    /// `None` hides it.
    pub fn cursor(&mut self, now: Ticks) -> Option<CursorIcon> {
        let (time, point) = (now - self.began, self.on_slide().filter(|_| self.overview.is_none()));
        Some(match (self.tool, point) {
            (_, None) => CursorIcon::Default,
            (Some(Tool::Laser), _) => return None,
            (Some(Tool::Pen), _) => CursorIcon::Crosshair,
            _ if self.is_dragging => CursorIcon::Grabbing,
            (_, Some(point)) if self.player.can_grasp(time, point) => CursorIcon::Grab,
            (_, Some(point)) => self.player.hit(time, point).map_or(CursorIcon::Default, |_| CursorIcon::Pointer),
        })
    }
}

fn toggle<T: PartialEq>(setting: &mut Option<T>, value: T) {
    *setting = Some(value).filter(|value| setting.as_ref() != Some(value));
}
