//! The event loop: it feeds a [`Show`], and draws its views when they change, at most as often as the display does.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use kinedeck::model::Deck;
use kinedeck::{RehearsalFile, Source, Ticks};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::monitor::MonitorHandle;
use winit::window::{CursorIcon, Fullscreen, Window, WindowId};

use super::ahead::Ahead;
use super::awake::keep_awake;
use super::loudspeaker::Loudspeaker;
use super::{PlayOptions, Pointer, Show, View, Wish, keys, reload};
use crate::Error;
use crate::screen::Screen;

/// The audience sees the cursor for this long after it moves.
const CURSOR_LINGERS: Duration = Duration::from_secs(2);
/// The longer side of a plain window, in logical pixels.
const WINDOW_SIDE: f64 = 960.0;
/// Pixels of a touchpad's scroll that count as one notch of a wheel.
const NOTCH: f64 = 120.0;

enum Message {
    Saved(Box<Result<Deck, kinedeck::Error>>),
    Warning(String),
    Interrupted,
}

struct Windows<'a> {
    options: &'a PlayOptions,
    show: Show,
    ahead: Ahead,
    /// The slide whose followers have been ordered from `ahead`.
    prepared: Option<usize>,
    audience: Option<Screen>,
    presenter: Option<Screen>,
    /// From when the windows open.
    loudspeaker: Option<Loudspeaker>,
    messages: EventLoopProxy<Message>,
    start: Instant,
    /// When the views next change by themselves.
    due: Option<Instant>,
    /// An input has changed them.
    is_stale: bool,
    /// When the display is ready for another frame, and how often it is.
    next_refresh: Instant,
    refresh: Duration,
    cursor_moved: Option<Instant>,
    scrolled: f64,
    warn: &'a dyn Fn(&str),
    warned: BTreeSet<String>,
    failure: Option<Error>,
}

/// Presents a deck until the speaker leaves. It must be called on the main thread, once.
pub fn play(options: &PlayOptions, warn: &dyn Fn(&str)) -> Result<(), Error> {
    let (opener, path) = (options.opener.clone(), options.deck.clone());
    let read = move || opener.open(Source::Path(path.clone()));
    let talk = read()?;
    let show = Show::new(talk.deck(), &talk.fonts(), options)?;
    let events = EventLoop::<Message>::with_user_event().build().map_err(|_| Error::NoDisplay)?;
    let rehearsal = options.rehearse.as_deref().map(|path| RehearsalFile::create(path, &talk)).transpose()?;
    talk.deck().warnings.iter().for_each(|warning| warn(&warning.to_string()));

    let [saves, warnings, interruptions] = [(); 3].map(|()| events.create_proxy());
    if options.watch {
        reload::watch(options.deck.clone(), &options.opener.limits, move || {
            saves.send_event(Message::Saved(read().map(|talk| talk.deck().clone()).into())).is_ok()
        });
    }
    // Without the handler, Ctrl-C only loses the rehearsal.
    let _ = ctrlc::set_handler(move || drop(interruptions.send_event(Message::Interrupted)));
    let _awake = keep_awake();
    let mut windows = Windows {
        options,
        show,
        ahead: Ahead::start(options.render.gpu, &options.opener.limits, move |warning| {
            drop(warnings.send_event(Message::Warning(warning)))
        }),
        prepared: None,
        audience: None,
        presenter: None,
        loudspeaker: None,
        messages: events.create_proxy(),
        start: Instant::now(),
        due: None,
        is_stale: true,
        next_refresh: Instant::now(),
        refresh: Duration::ZERO,
        cursor_moved: None,
        scrolled: 0.0,
        warn,
        warned: BTreeSet::new(),
        failure: None,
    };
    let ran = events.run_app(&mut windows).map_err(|cause| Error::Window(cause.to_string()));
    if let Some(file) = rehearsal {
        file.finish(&windows.show.rehearsal(windows.now()))?;
    }
    windows.failure.map_or(ran, Err)
}

fn refresh_of(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|rate| *rate >= 20_000).unwrap_or(60_000)
}

impl Windows<'_> {
    fn now(&self) -> Ticks {
        Ticks::from_seconds(self.start.elapsed().as_secs_f64())
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let own = events.primary_monitor().or_else(|| events.available_monitors().next());
        let other = events.available_monitors().find(|monitor| Some(monitor) != own.as_ref());
        let has_presenter = self.options.presenter.unwrap_or(other.is_some() && !self.options.windowed);
        // With one display, two windows must share it.
        let is_full = !self.options.windowed && (other.is_some() || !has_presenter);
        let open = |view, monitor: Option<MonitorHandle>| {
            let size = self.show.size(view) * (WINDOW_SIDE / self.show.size(view).max_side());
            let plain = Window::default_attributes().with_title("kinedeck");
            let attributes = match monitor.filter(|monitor| is_full && monitor.size() != PhysicalSize::new(0, 0)) {
                Some(monitor) => (plain.with_position(monitor.position()).with_inner_size(monitor.size()))
                    .with_fullscreen(Some(Fullscreen::Borderless(Some(monitor)))),
                None => (plain.with_inner_size(LogicalSize::new(size.width, size.height)))
                    .with_fullscreen(is_full.then_some(Fullscreen::Borderless(None))),
            };
            Screen::open(events, attributes, self.options.render.gpu)
        };
        let audience = open(View::Audience, other.clone().or(own.clone()))?;
        self.presenter = has_presenter.then(|| open(View::Presenter, own)).transpose()?;
        self.show.private = if has_presenter { View::Presenter } else { View::Audience };
        (self.refresh, self.audience, self.start) = (refresh_of(&audience.window), Some(audience), Instant::now());
        let messages = self.messages.clone();
        let warn = move |warning| drop(messages.send_event(Message::Warning(warning)));
        self.loudspeaker = Some(Loudspeaker::start(self.start, warn));
        Ok(())
    }

    fn tell(&mut self, warning: String) {
        if !self.warned.contains(&warning) {
            (self.warn)(&warning);
            self.warned.insert(warning);
        }
    }

    fn grant(&mut self, wish: Wish, events: &ActiveEventLoop) {
        let Some(audience) = self.audience.as_ref().map(|screen| screen.window.clone()) else { return };
        match wish {
            Wish::Close => events.exit(),
            Wish::Open(address) => {
                if let Err(cause) = open::that_detached(&address) {
                    self.tell(format!("cannot open {address}: {cause}"));
                }
            }
            Wish::ToggleFullScreen => {
                audience.set_fullscreen(audience.fullscreen().xor(Some(Fullscreen::Borderless(None))))
            }
            Wish::SwapDisplays => {
                let current = audience.current_monitor();
                if let Some(other) = events.available_monitors().find(|monitor| Some(monitor) != current.as_ref()) {
                    audience.set_fullscreen(Some(Fullscreen::Borderless(Some(other))));
                    self.presenter
                        .iter()
                        .for_each(|own| own.window.set_fullscreen(Some(Fullscreen::Borderless(current.clone()))));
                }
            }
        }
    }

    fn draw(&mut self) {
        for (view, screen) in [(View::Audience, &mut self.audience), (View::Presenter, &mut self.presenter)] {
            screen.iter_mut().for_each(|screen| screen.fit(self.show.size(view)));
        }
        self.audience.iter().for_each(|screen| self.show.set_pixels(screen.resolution()));
        let (instant, now) = (Instant::now(), self.now());
        let clock = self.presenter.is_some().then(|| jiff::Zoned::now().strftime("%H:%M").to_string());
        let (audience, presenter) = self.show.views(now, clock.as_deref());
        if let Some((loudspeaker, voices)) = self.loudspeaker.as_ref().zip(self.show.take_voices()) {
            loudspeaker.play(voices);
        }
        let (status, cursor) = (self.show.status(now), self.show.cursor(now));
        let hides_cursor = self.cursor_moved.map(|moved| moved + CURSOR_LINGERS).filter(|hides| *hides > instant);
        let mut problems: Vec<_> = self.show.take_warnings().iter().map(ToString::to_string).collect();
        let views =
            [(View::Audience, &mut self.audience, Some(audience)), (View::Presenter, &mut self.presenter, presenter)];
        for (view, screen, frame) in views {
            let Some((screen, frame)) = screen.as_mut().zip(frame) else { continue };
            problems.extend(screen.show(frame));
            screen.set_title(format!("{status} - kinedeck{}", if view == View::Presenter { " presenter" } else { "" }));
            screen
                .set_cursor(cursor.filter(|icon| {
                    view == View::Presenter || hides_cursor.is_some() || *icon == CursorIcon::Crosshair
                }));
        }
        problems.into_iter().for_each(|problem| self.tell(problem));

        let change = Some(self.show.still_until(now)).filter(|until| *until < Ticks::MAX);
        let tick = clock.map(|_| self.show.next_second(now));
        let instant_of = |time: Ticks| self.start.checked_add(Duration::from_secs_f64(time.seconds().max(0.0)));
        self.due = change.into_iter().chain(tick).filter_map(instant_of).chain(hides_cursor).min();
        // Frames keep the display's beat while they can, and never hurry to catch up.
        (self.is_stale, self.next_refresh) =
            (false, (self.next_refresh + self.refresh).max(instant + self.refresh / 2).min(instant + self.refresh));

        let place = self.show.position(now);
        if let Some(audience) = self.audience.as_ref().filter(|_| !place.in_transition)
            && self.prepared.replace(place.slide) != Some(place.slide)
        {
            self.ahead.prepare(self.show.preparations(now), audience.resolution());
        }
    }

    fn pointer(&mut self, screen: View, event: &WindowEvent) -> Option<Pointer> {
        Some(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor_moved = Some(Instant::now());
                Pointer::Move(self.screen(screen)?.point(position))
            }
            WindowEvent::CursorLeft { .. } => Pointer::Leave,
            WindowEvent::MouseInput { state, button, .. } => match (button, state.is_pressed()) {
                (MouseButton::Left, true) => Pointer::Press,
                (MouseButton::Left, false) => Pointer::Release,
                (MouseButton::Right | MouseButton::Back, true) => Pointer::Back,
                _ => return None,
            },
            WindowEvent::MouseWheel { delta, .. } => {
                self.scrolled -= match delta {
                    MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y / NOTCH,
                };
                Pointer::Wheel(
                    (self.scrolled.abs() >= 1.0).then(|| std::mem::take(&mut self.scrolled).signum() as isize)?,
                )
            }
            _ => return None,
        })
    }

    fn screen(&mut self, view: View) -> Option<&mut Screen> {
        if view == View::Presenter { self.presenter.as_mut() } else { self.audience.as_mut() }
    }
}

impl ApplicationHandler<Message> for Windows<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.audience.is_none()
            && let Err(error) = self.open(events)
        {
            self.failure = Some(error);
            events.exit();
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, message: Message) {
        match message {
            Message::Warning(warning) => self.tell(warning),
            Message::Interrupted => events.exit(),
            Message::Saved(read) => match read.and_then(|deck| self.show.reload(self.now(), &deck)) {
                Ok(()) => (self.is_stale, self.prepared) = (true, None),
                Err(error) => (self.warn)(&format!("{error}; the last good version stays up")),
            },
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let is_presenter = self.presenter.as_ref().is_some_and(|screen| screen.window.id() == id);
        let (view, now) = (if is_presenter { View::Presenter } else { View::Audience }, self.now());
        let wish = match &event {
            // A key that is held, or that was down as the window took the focus, must not take more steps.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() && !event.repeat =>
            {
                self.show.press(now, &keys::in_latin(&event.logical_key, event.physical_key))
            }
            WindowEvent::CloseRequested if is_presenter => {
                (self.presenter, self.show.private) = (None, View::Audience);
                None
            }
            WindowEvent::CloseRequested => Some(Wish::Close),
            WindowEvent::RedrawRequested | WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.screen(view).into_iter().for_each(|screen| screen.is_exposed = true);
                self.refresh = self.audience.as_ref().map_or(self.refresh, |screen| refresh_of(&screen.window));
                None
            }
            other => match self.pointer(view, other) {
                Some(pointer) => self.show.point(now, view, pointer),
                None => return,
            },
        };
        self.is_stale = true;
        wish.into_iter().for_each(|wish| self.grant(wish, events));
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let wake = |windows: &Self| {
            if windows.is_stale {
                Some(windows.next_refresh)
            } else {
                windows.due.map(|due| due.max(windows.next_refresh))
            }
        };
        if wake(self).is_some_and(|wake| wake <= Instant::now()) && !events.exiting() {
            self.draw();
        }
        events.set_control_flow(wake(self).map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
