//! Every element and option of `p:transition`.

use std::sync::Arc;

use kinedeck_formats::Format;
use kinedeck_model::transition::{Effect, Transition};
use kinedeck_model::{Deck, Limits, Slide, SlideCell, SlideId, Ticks};
use kinedeck_transitions::{Family, catalogue, name_of};

use super::fixture::{Fixture, SECOND};
use crate::archive;

/// Elements, and the names of what they play. A list after `=` and one after `:` go together, value by value.
const ELEMENTS: &str = "
    blinds > blinds:horizontal; blinds dir=horz,vert > blinds:horizontal,vertical
    checker dir=horz,vert > checkers:across,down; comb dir=horz,vert > comb:horizontal,vertical
    randomBar dir=horz,vert > bars:horizontal,vertical
    circle > circle:out; diamond > diamond:out; plus > plus:out; dissolve > dissolve; newsflash > newsflash
    random > random; wedge > wedge; flash > flash; honeycomb > honeycomb
    cover > cover:left; cover dir=l,r,u,d,lu,ru,ld,rd > cover:left,right,up,down,up-left,up-right,down-left,down-right
    pull dir=l,r,u,d,lu,ru,ld,rd > uncover:left,right,up,down,up-left,up-right,down-left,down-right
    push dir=l,r,u,d > push:left,right,up,down; wipe dir=l,r,u,d > wipe:left,right,up,down
    cut thruBlk=0,1 > cut:plain,through-black; fade thruBlk=false,true > fade:smooth,through-black
    split orient=horz,vert > split:horizontal,vertical; split dir=in orient=horz,vert > split:horizontal-in,vertical-in
    strips > strips:up-left; strips dir=lu,ru,ld,rd > strips:up-left,up-right,down-left,down-right
    wheel > wheel:4; wheel spokes=1,2,3,8 > wheel:1,2,3,8; wheelReverse spokes=1,4 > wheel:1-reverse,4-reverse
    zoom > zoom:out; zoom dir=in > zoom:in; warp dir=out,in > warp:out,in
    vortex dir=l,r,u,d > vortex:left,right,up,down; pan dir=l,r,u,d > pan:left,right,up,down
    ripple dir=center,lu,ru,ld,rd > ripple:center,up-left,up-right,down-left,down-right
    glitter dir=l,r,u,d > glitter:right-diamonds,left-diamonds,down-diamonds,up-diamonds
    glitter pattern=hexagon > glitter:right
    prism dir=l,r,u,d > cube-outside:left,right,up,down; prism isInverted=1 > cube-inside:left
    prism isContent=1 > rotate:left; prism isContent=1 isInverted=1 dir=u > orbit:up
    switch dir=l,r > switch:left,right; flip dir=l,r > flip:left,right; ferris dir=l,r > ferris:left,right
    gallery dir=l,r > gallery:left,right; conveyor dir=l,r > conveyor:left,right
    doors dir=horz,vert > doors:horizontal,vertical; window dir=horz,vert > window:horizontal,vertical
    flythrough > fly-through:in; flythrough hasBounce=1 dir=in,out > fly-through:in-bounce,out-bounce
    shred dir=in,out > shred:in,out; shred pattern=rectangle > shred:in-particles
    reveal dir=l,r > reveal:left,right; reveal thruBlk=1 > reveal:left-through-black
    prstTrans prst=fallOver > fall-over:plain; prstTrans prst=drape invX=1 > drape:mirrored
    prstTrans prst=curtains invY=1 > curtains:plain-upside-down; prstTrans prst=wind > wind:plain
    prstTrans prst=prestige > prestige:plain; prstTrans prst=fracture > fracture:plain; prstTrans prst=crush > crush:plain
    prstTrans prst=peelOff > peel-off:plain; prstTrans prst=pageCurlDouble > page-curl-double:plain
    prstTrans prst=pageCurlSingle > page-curl-single:plain; prstTrans prst=airplane > airplane:plain
    prstTrans prst=origami > origami:plain; morph option=byObject,byWord,byChar > morph:object,word,letter";

/// `a=1,2` as `a=1` and `a=2`.
fn each(text: &str, separator: char) -> Vec<String> {
    let Some((head, list)) = text.trim().rsplit_once(separator) else { return vec![text.trim().into()] };
    list.split(',').map(|value| format!("{head}{separator}{value}")).collect()
}

/// The reader goes by local names, so all are given one prefix.
fn read(element: &str) -> Arc<Slide> {
    let words = element
        .split(' ')
        .map(|word| word.split_once('=').map_or(word.into(), |(name, value)| format!("{name}='{value}'")));
    let markup =
        format!("</p:cSld><p:transition spd='med'><p:{}/></p:transition>", words.collect::<Vec<_>>().join(" "));
    Fixture::talk().swap(SECOND, "</p:cSld>", &markup).open().slides[1].get().clone()
}

#[test]
fn each_element_and_option_is_read() {
    for (elements, names) in ELEMENTS.split([';', '\n']).filter_map(|row| row.split_once('>')) {
        let played = |element: &String| read(element).transition.as_ref().map(|transition| name_of(&transition.effect));
        assert_eq!(each(elements, '=').iter().filter_map(played).collect::<Vec<_>>(), each(names, ':'), "{elements}");
    }
    assert_eq!(read("fade").transition.as_ref().unwrap().duration, Ticks::from_millis(750));
    assert_eq!(read("prstTrans prst=teleport").warnings[0].code, "unknown-transition");
}

/// Saves a slide for each effect; returns the file, and whether each slide lost anything.
fn saved(effects: &[Effect], target: Format) -> (Vec<u8>, Vec<bool>) {
    let blank = kinedeck_formats::blank();
    let (as_read, format) = kinedeck_formats::read(blank.clone(), Limits::default()).expect("it opens");
    let slide = |(effect, id): (&Effect, u64)| {
        let transition = Some(Transition { effect: effect.clone(), duration: Ticks::from_millis(1250) });
        SlideCell::loaded(Slide { id: SlideId(id), transition, ..Slide::clone(as_read.slides[0].get()) })
    };
    let now = Deck { slides: effects.iter().zip(1 << 63..).map(slide).collect(), ..as_read.clone() };
    let (bytes, losses) = kinedeck_formats::write(&blank, format, &as_read, &now, target).expect("it saves");
    let is_lost = |number| losses.iter().any(|lost| lost.slide == Some(number) && lost.warning.code == "transition");
    (bytes, (1..=effects.len()).map(is_lost).collect())
}

fn effects_of(bytes: Vec<u8>) -> Vec<Effect> {
    let deck = kinedeck_formats::read(bytes.into(), Limits::default()).expect("it opens").0;
    deck.slides.iter().filter_map(|slide| Some(slide.get().transition.clone()?.effect)).collect()
}

#[test]
fn every_transition_survives_a_save_and_only_stand_ins_are_losses() {
    let variants = || {
        catalogue().iter().flat_map(|entry| entry.options.iter().map(|variant| (entry.family, variant.effect.clone())))
    };
    let effects: Vec<_> = variants().map(|(_, effect)| effect).collect();
    for target in [Format::Pptx, Format::Odp] {
        let (bytes, lost) = saved(&effects, target);
        assert!(effects_of(bytes) == effects && lost.contains(&true), "{target:?}");
        let is_native = |family| target == Format::Pptx && family == Family::PowerPoint;
        assert!(variants().zip(lost).all(|((family, _), lost)| !(lost && is_native(family))));
    }
}

#[test]
fn a_change_made_in_powerpoint_wins_over_our_name() {
    let (bytes, lost) = saved(&[Effect::Rochade], Format::Pptx);
    let edited = Fixture(archive::parts(&bytes)).respelt(|text| text.replace("p14:switch", "p14:gallery"));
    assert_eq!((lost, name_of(&effects_of(edited.bytes().to_vec())[0])), (vec![true], "gallery:right".into()));
}
