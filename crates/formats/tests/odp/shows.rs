//! Custom shows, whose slides are listed by name between commas.

use std::sync::Arc;

use kinedeck_formats::Format;
use kinedeck_model::{Deck, Limits, Slide, SlideCell};

use super::fixture::{Fixture, open};

const NAMES: [&str; 4] = ["Results", "Costs", "Results, part 2", "1,000,000"];

fn talk() -> Arc<[u8]> {
    let pages = NAMES.map(|name| format!(r#"<draw:page draw:name="{name}" draw:master-page-name="Plain"/>"#)).concat();
    let list = "1,000,000,Results,Gone,Results, part 2,Costs";
    let show = format!(r#"<presentation:show presentation:name="Short" presentation:pages="{list}"/>"#);
    let pages = format!("{pages}<presentation:settings>{show}</presentation:settings>");
    Fixture { pages, ..Fixture::talk() }.bytes().into()
}

fn shown(deck: &Deck) -> Vec<&str> {
    let name = |id| &*deck.slides.iter().find(|cell| cell.id() == id).unwrap().get().page.name;
    deck.show.custom_shows[0].1.iter().copied().map(name).collect()
}

/// The saved file, and the codes of what was lost.
fn saved(source: &Arc<[u8]>, target: Format, edit: impl FnOnce(&mut Deck)) -> (Arc<[u8]>, Vec<&'static str>) {
    let (old, format) = kinedeck_formats::read(source.clone(), Limits::default()).unwrap();
    let mut new = old.clone();
    edit(&mut new);
    let (bytes, lost) = kinedeck_formats::write(source, format, &old, &new, target).unwrap();
    (bytes.into(), lost.iter().map(|lost| lost.warning.code).collect())
}

#[test]
fn a_slide_with_a_comma_in_its_name_is_found_and_kept() {
    let (reordered, lost) = saved(&talk(), Format::Odp, |deck| deck.slides.reverse());
    assert_eq!(lost, [""; 0]);
    for bytes in [talk(), reordered, saved(&talk(), Format::Pptx, |_| {}).0] {
        assert_eq!(shown(&open(&*bytes).unwrap()), ["1,000,000", "Results", "Results, part 2", "Costs"]);
    }
}

#[test]
fn a_new_name_in_a_show_is_saved_without_commas_so_that_impress_finds_it() {
    let (renamed, lost) = saved(&talk(), Format::Odp, |deck| {
        let mut slide = Slide::clone(deck.slides[1].get());
        slide.page.name = "Costs, in brief".into();
        deck.slides[1] = SlideCell::loaded(slide);
    });
    assert_eq!((shown(&open(&*renamed).unwrap())[3], lost), ("Costs; in brief", vec!["slide-name"]));

    let (converted, _) = saved(&saved(&talk(), Format::Pptx, |_| {}).0, Format::Odp, |_| {});
    assert_eq!(shown(&open(&*converted).unwrap()), ["1;000;000", "Results", "Results; part 2", "Costs"]);
}
