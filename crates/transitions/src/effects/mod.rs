//! Every transition's look, as a function from progress to polygons.

mod content;
mod curl;
mod fabric;
mod flat;
mod folded;
mod rigid;
mod screen;
mod slats;
mod swarm;

use kinedeck_model::transition::{Axis, Direction, Effect, Fate};

pub use self::flat::fade;
use crate::canvas::{Canvas, NEW, OLD};
use crate::curves::ease;
use crate::wipe;

/// `t` lies strictly between 0 and 1.
pub fn draw(canvas: &mut Canvas, effect: &Effect, t: f32) {
    match *effect {
        // These are drawn elsewhere; a fade stands in where they cannot be.
        Effect::Cut | Effect::Random | Effect::Morph(_) | Effect::Shader { .. } => flat::fade(canvas, OLD, NEW, t),

        Effect::CutThroughBlack => flat::cut_through_black(canvas, t),
        Effect::Fade => flat::fade(canvas, OLD, NEW, t),
        Effect::FadeThrough(color) => flat::fade_through(canvas, color, t),
        Effect::Flash => flat::flash(canvas, t),
        Effect::Wipe(ref pattern) => wipe::draw(canvas, pattern, t),
        Effect::Cover(direction) => flat::cover(canvas, direction, ease(t)),
        Effect::Uncover(direction) => flat::uncover(canvas, direction, ease(t)),
        Effect::Push(direction) | Effect::Pan(direction) => flat::push(canvas, direction, ease(t)),
        Effect::Comb(Axis::Horizontal) => flat::comb(canvas, Direction::Left, t),
        Effect::Comb(Axis::Vertical) => flat::comb(canvas, Direction::Up, t),

        Effect::Tiles => slats::tiles(canvas, t),
        Effect::Cube { direction, inside, content } => rigid::cube(canvas.towards(direction), inside, !content, t),
        Effect::Circles => slats::circles(canvas, t),
        Effect::Helix => slats::helix(canvas, t),
        Effect::Fall => rigid::fall(canvas, t),
        Effect::TurnAround => rigid::turn_around(canvas, t),
        Effect::Iris => slats::iris(canvas, t),
        Effect::TurnDown => rigid::turn_down(canvas, t),
        Effect::Rochade => rigid::rochade(canvas, t),
        Effect::Venetian(Axis::Vertical) => slats::venetian(canvas.towards(Direction::Right), 8, t),
        Effect::Venetian(Axis::Horizontal) => slats::venetian(canvas.towards(Direction::Up), 6, t),
        Effect::Static => screen::television_static(canvas, t),
        Effect::FineDissolve => screen::fine_dissolve(canvas, t),
        Effect::Vortex(direction) => swarm::vortex(canvas.towards(direction), t),
        Effect::Ripple(towards) => screen::ripple(canvas, towards, t),
        Effect::Glitter { direction, hexagons } => swarm::glitter(canvas.towards(direction), hexagons, t),
        Effect::Honeycomb => swarm::honeycomb(canvas, t),
        Effect::Newsflash => rigid::newsflash(canvas, t),

        Effect::Zoom { inward } => rigid::zoom(canvas, inward, t),
        Effect::Switch(direction) => rigid::switch(canvas.towards(direction), t),
        Effect::Flip(direction) => rigid::flip(canvas.towards(direction), t),
        Effect::Ferris(direction) => content::ferris(canvas.towards(direction), t),
        Effect::Gallery(direction) => rigid::gallery(canvas.towards(direction), t),
        Effect::Conveyor(direction) => content::conveyor(canvas.towards(direction), t),
        Effect::Doors(axis) => rigid::doors(canvas.along(axis), t),
        Effect::Window(axis) => content::window(canvas.along(axis), t),
        Effect::Warp { inward } => screen::warp(canvas, inward, t),
        Effect::FlyThrough { inward, bounce } => content::fly_through(canvas, inward, bounce, t),
        Effect::Shred { particles, inward } => swarm::shred(canvas, particles, inward, t),
        Effect::Reveal { direction, through_black } => screen::reveal(canvas.towards(direction), through_black, t),
        Effect::Sheet { fate, mirrored, upside_down } => sheet(fate)(canvas.mirrored(mirrored, upside_down), t),
    }
}

fn sheet(fate: Fate) -> fn(&mut Canvas, f32) {
    match fate {
        Fate::FallOver => fabric::fall_over,
        Fate::Drape => fabric::drape,
        Fate::Curtains => fabric::curtains,
        Fate::Wind => fabric::wind,
        Fate::Prestige => fabric::prestige,
        Fate::Fracture => swarm::fracture,
        Fate::Crush => fabric::crush,
        Fate::PeelOff => curl::peel_off,
        Fate::PageCurlDouble => curl::double_page,
        Fate::PageCurlSingle => curl::single_page,
        Fate::Airplane => folded::airplane,
        Fate::Origami => folded::origami,
    }
}
