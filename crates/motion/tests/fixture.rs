//! Slides of 1000 x 500 pt, written as flat ODP.

use std::sync::{Arc, LazyLock};

use kinedeck_layout::{Fonts, Stage};
use kinedeck_model::{Deck, Limits, Shape, ShapeId, Slide, SlideCell, Ticks};
use kinedeck_motion::{Clip, Input, InputLog, Pacing, Player, ShapePose};
use kinedeck_picture::{Frame, Sheet};
use kinedeck_render::{Pixels, rasterize};

pub static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in()));

/// Red boxes `a` and `b`, centred at (150, 125) and (450, 125); `text`, with paragraphs `p0` to `p2`; and `group`,
/// whose members `m` and `n` are centred at (725, 325) and (825, 325).
const SHAPES: &str = r#"
<draw:rect draw:name="a" xml:id="a" draw:style-name="red" svg:x="100pt" svg:y="100pt" svg:width="100pt" svg:height="50pt"/>
<draw:rect draw:name="b" xml:id="b" draw:style-name="red" svg:x="400pt" svg:y="100pt" svg:width="100pt" svg:height="50pt">
  <text:p>Hi</text:p></draw:rect>
<draw:frame draw:name="text" xml:id="text" draw:style-name="bare" svg:x="100pt" svg:y="250pt" svg:width="400pt" svg:height="200pt">
  <draw:text-box><text:p xml:id="p0">ab cd</text:p><text:p xml:id="p1">e</text:p><text:p xml:id="p2">f</text:p></draw:text-box>
</draw:frame>
<draw:g draw:name="group" xml:id="group">
  <draw:rect draw:name="m" xml:id="m" draw:style-name="red" svg:x="700pt" svg:y="300pt" svg:width="50pt" svg:height="50pt"/>
  <draw:rect draw:name="n" xml:id="n" draw:style-name="red" svg:x="800pt" svg:y="300pt" svg:width="50pt" svg:height="50pt"/>
</draw:g>"#;

pub fn seconds(seconds: f64) -> Ticks {
    Ticks::from_seconds(seconds)
}

/// An element of the timing tree. `attributes` are words such as `dur=1s`, in whichever namespace they belong to.
pub fn node(name: &str, attributes: &str, inside: &str) -> String {
    let spell = |word: &str| {
        let (name, value) = word.split_once('=').expect("an attribute");
        let (prefix, name) = match name {
            "id" => ("xml", name),
            "on" => ("smil", "targetElement"),
            "of" => ("smil", "attributeName"),
            "transform" => ("svg", "type"),
            "path" => ("svg", name),
            "node-type" => ("presentation", name),
            _ if name == "formula" || name.contains('-') => ("anim", name),
            _ => ("smil", name),
        };
        format!(" {prefix}:{name}=\"{}\"", value.replace('_', " "))
    };
    format!("<anim:{name}{}>{inside}</anim:{name}>", attributes.split_whitespace().map(spell).collect::<String>())
}

pub fn leaf(name: &str, attributes: &str) -> String {
    node(name, attributes, "")
}

pub fn show(target: &str) -> String {
    leaf("set", &format!("on={target} of=visibility to=visible dur=0.001s fill=hold"))
}

pub fn hide(target: &str) -> String {
    leaf("set", &format!("on={target} of=visibility to=hidden dur=0.001s fill=hold"))
}

/// Takes `a` from x = 0 to x = 1000 pt, so that its x in thousands is the leaf's progress.
pub fn cross(attributes: &str) -> String {
    leaf("animate", &format!("on=a of=x from=0 to=1 {attributes}"))
}

pub fn effect(attributes: &str, leaves: &str) -> String {
    node("par", &format!("node-type=with-previous {attributes}"), leaves)
}

/// A group of one effect that starts with the slide, or on a click.
pub fn at_once(leaves: &str) -> String {
    group("0s", &effect("fill=hold", leaves))
}

pub fn click(leaves: &str) -> String {
    group("next", &effect("fill=hold", leaves))
}

pub fn group(begin: &str, effects: &str) -> String {
    node("par", &format!("begin={begin}"), &node("par", "begin=0s", effects))
}

pub fn main_sequence(groups: &str) -> String {
    node("seq", "node-type=main-sequence", groups)
}

pub fn triggered(shape: &str, steps: &[&str]) -> String {
    let step = |leaves: &&str| group(&format!("{shape}.click"), &effect("fill=hold", leaves));
    node("seq", "node-type=interactive-sequence", &steps.iter().map(step).collect::<String>())
}

/// One slide for each of `roots`, which are what the root of its timing tree holds.
pub fn deck_of(roots: &[&str]) -> Deck {
    let page = |root: &&str| {
        format!(
            r#"<draw:page draw:master-page-name="M">{SHAPES}{}</draw:page>"#,
            node("par", "node-type=timing-root", root)
        )
    };
    let spaces = [
        ("office", "office"),
        ("style", "style"),
        ("text", "text"),
        ("draw", "drawing"),
        ("fo", "xsl-fo-compatible"),
        ("svg", "svg-compatible"),
        ("smil", "smil-compatible"),
        ("anim", "animation"),
        ("presentation", "presentation"),
    ];
    let spaces =
        spaces.map(|(prefix, name)| format!(r#" xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0""#));
    let text = format!(
        r##"<?xml version="1.0"?><office:document{} office:mimetype="application/vnd.oasis.opendocument.presentation">
<office:automatic-styles>
<style:page-layout style:name="L"><style:page-layout-properties fo:page-width="1000pt" fo:page-height="500pt"/></style:page-layout>
<style:style style:name="red" style:family="graphic">
  <style:graphic-properties draw:fill="solid" draw:fill-color="#ff0000" draw:stroke="none"/></style:style>
<style:style style:name="bare" style:family="graphic"><style:graphic-properties draw:fill="none" draw:stroke="none"/>
  <style:text-properties fo:font-size="40pt" fo:color="#000000"/></style:style>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="M" style:page-layout-name="L"/></office:master-styles>
<office:body><office:presentation>{}</office:presentation></office:body></office:document>"##,
        spaces.concat(),
        roots.iter().map(page).collect::<String>()
    );
    kinedeck_formats::read(text.into_bytes().into(), Limits::default()).expect("the fixture reads").0
}

pub fn deck(groups: &str) -> Deck {
    deck_of(&[&main_sequence(groups)])
}

pub fn change(deck: &mut Deck, index: usize, edit: impl FnOnce(&mut Slide)) {
    let mut slide = Slide::clone(deck.slides[index].get());
    edit(&mut slide);
    deck.slides[index] = SlideCell::loaded(slide);
}

pub fn id_of(slide: &Slide, name: &str) -> ShapeId {
    let mut shapes = slide.page.shapes.iter().flat_map(|shape| shape.members().iter().chain([shape]));
    shapes.find(|shape: &&Arc<Shape>| shape.name == name).expect("a shape of the fixture").id
}

/// The first slide, with a click after each second of rest.
pub fn clip_of(deck: &Deck) -> Clip {
    paced(deck, &Pacing { hold: Ticks::ZERO, ..Pacing::default() })
}

pub fn paced(deck: &Deck, pacing: &Pacing) -> Clip {
    Clip::new(deck, Arc::new(Stage::new(deck, 0, &FONTS)), pacing)
}

pub fn clip(groups: &str) -> Clip {
    clip_of(&deck(groups))
}

pub fn pose(clip: &Clip, name: &str, time: f64) -> ShapePose {
    let id = id_of(&clip.stage().slide, name);
    clip.poses(seconds(time)).into_iter().find(|pose| pose.shape == id).expect("every shape has a pose")
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-3, "{actual} is not {expected}");
}

/// Checks the x of `a`, in points, at each time.
#[track_caller]
pub fn assert_xs(clip: &Clip, expected: &[(f64, f64)]) {
    for &(time, x) in expected {
        let actual = pose(clip, "a", time).center.x;
        assert!((actual - x).abs() < 1e-3, "at {time} s, x is {actual} and not {x}");
    }
}

/// One pixel for every five points.
pub fn pixels(sheet: &Sheet) -> Pixels {
    rasterize(sheet, 200, 100, true)
}

pub fn color_at(sheet: &Sheet, x: usize, y: usize) -> [u8; 3] {
    pixels(sheet).bytes()[(y / 5 * 200 + x / 5) * 4..][..3].try_into().expect("three channels")
}

/// Pictures beyond the background, the master, `a`, `b` with its text, and the group's two.
pub fn text_layers(clip: &Clip, time: f64) -> usize {
    clip.sheet(seconds(time)).layers.len() - 7
}

pub fn player(deck: &Deck, inputs: &[(f64, Input)]) -> Player {
    let mut player = Player::new(deck.clone(), FONTS.clone(), &Pacing::default(), InputLog::default());
    for &(time, input) in inputs {
        player.input(seconds(time), input);
    }
    player
}

pub fn sheet(player: &mut Player, time: f64) -> Arc<Sheet> {
    match player.frame(seconds(time)) {
        Frame::Sheet(sheet) => sheet,
        Frame::Scene(_) => panic!("a transition is running"),
    }
}

pub const RED: [u8; 3] = [255, 0, 0];
pub const WHITE: [u8; 3] = [255; 3];
