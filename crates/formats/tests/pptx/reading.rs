use kinedeck_model::timing::{Behavior, Event, Filter, NodeKind, PresetClass, Role, Span};
use kinedeck_model::transition::{Direction, Effect};
use kinedeck_model::{
    Action, Autofit, Bounds, Channel, Color, ColorChange, ColorRole, Content, Crop, Deck, Emu, Fill, Geometry,
    Placeholder, Ticks,
};

use super::fixture::{self, FIRST, FIRST_LINKS, Fixture, PHOTO, PNG, SECOND, lines, shape};

/// All that `talk.xml` says, so that every way of spelling it can be held to the same.
pub fn assert_is_the_talk(deck: &Deck) {
    let ids: Vec<_> = deck.slides.iter().map(|cell| cell.id()).collect();
    assert_eq!((deck.width.points(), deck.height.points(), ids.len()), (960.0, 540.0, 2));
    assert_eq!(deck.sections, [("Opening".into(), ids[0]), ("Close".into(), ids[1])]);
    assert_eq!(deck.show.custom_shows, [("Short".into(), vec![ids[1], ids[0]])]);
    let slide = deck.slides[0].get();
    assert_eq!((&deck.warnings[..], &slide.warnings[..]), (&[][..], &[][..]));
    assert_eq!(slide.title().as_deref(), Some("Grüße & 你好"));
    assert_eq!(slide.notes[0].plain_text(), "Secret remark");
    assert_eq!(shape(slide, "Title").placement.bounds.x.points(), 64.0, "it has the master's place");

    let points = shape(slide, "Points");
    assert_eq!(lines(points), ["First\npoint", "Second"]);
    assert_eq!((points.text[0].runs[0].style.latin.weight, points.text[1].level), (Some(700), 1));
    assert_eq!(points.text[1].runs[0].link, Some(Action::Url("https://example.org/?a=1&b=2".into())));
    assert_eq!(points.style.text_box.autofit, Some(Autofit::Shrunk { font_scale: 0.925, spacing_reduction: 0.0 }));

    let boxed = shape(slide, "Box");
    let [x, y, width, height] = [10.0, 20.0, 100.0, 50.0].map(Emu::from_points);
    assert_eq!((boxed.placement.bounds, boxed.placement.rotation), (Bounds { x, y, width, height }, 30.0));
    let rounded = Geometry::Preset { name: "roundRect".into(), adjustments: vec![("adj".into(), 25_000.0)] };
    let half_clear = Color::theme(ColorRole::Accent2).with(ColorChange::Set(Channel::Alpha, 0.5));
    assert_eq!((&boxed.geometry, &boxed.style.fill), (&rounded, &Some(Fill::Solid(half_clear))));
    assert_eq!(boxed.action, Some(Action::GoTo(ids[1])));

    let Content::Picture(picture) = &shape(slide, "Photo").content else { panic!("it is a picture") };
    assert!(*picture.sources[0].bytes == *PNG && matches!(picture.crop, Crop::Fractions(cut) if cut.left == 0.25));
    let glued = Content::Connector { start: Some((shape(slide, "Photo").id, 3)), end: None };
    assert_eq!(shape(slide, "Arrow").content, glued);
    let Content::Table(table) = &shape(slide, "Table").content else { panic!("it is a table") };
    let head = &table.rows[0].cells;
    assert_eq!((head[0].merged_columns, head[1].covered, table.column_widths[1]), (1, true, Emu(2_000_000)));
    let head_fill = head[0].style.chain().find_map(|style| style.fill.clone());
    assert_eq!(head_fill, Some(Fill::Solid(Color::theme(ColorRole::Accent1))), "from a built-in table style");

    let transition = slide.transition.as_ref().expect("it has a transition");
    assert_eq!((&transition.effect, transition.duration.seconds()), (&Effect::Push(Direction::Up), 1.0));
    assert_eq!(slide.advance.after, Some(Ticks::from_millis(4000)));
    let click = &slide.timing.as_ref().expect("it has effects").children[0].children[0];
    let effect = &click.children[0].children[0];
    assert_eq!((click.timing.begin[0].event, effect.role), (Event::Next, Some(Role::OnClick)));
    assert_eq!(effect.preset.as_ref().map(|preset| preset.class), Some(PresetClass::Entrance));
    let NodeKind::Leaf(fade) = &effect.children[1].kind else { panic!("it is a leaf") };
    assert_eq!(fade.behavior, Behavior::Filter { filter: Filter::Fade, reveals: true });
    assert_eq!(fade.target.map(|target| target.shape), Some(boxed.id));
    assert_eq!(effect.children[1].timing.duration, Some(Span::Time(Ticks::from_millis(500))));
}

fn codes(deck: &Deck, slide: usize) -> Vec<&'static str> {
    deck.slides[slide].get().warnings.iter().map(|warning| warning.code).collect()
}

#[test]
fn a_talk_is_read_whole() {
    assert_is_the_talk(&Fixture::talk().open());
}

#[test]
fn a_slide_is_read_only_when_it_is_used() {
    let deck = Fixture::talk().open();
    deck.slides[1].get();
    assert_eq!([0, 1].map(|index| deck.slides[index].is_loaded()), [false, true]);
}

#[test]
fn origins_are_the_ranges_of_the_elements() {
    let talk = Fixture::talk();
    let origin = shape(talk.open().slides[0].get(), "Photo").origin.unwrap();
    let written = &talk.text(FIRST)[origin.start as usize..origin.end as usize];
    assert!(written.starts_with("<p:pic>") && written.ends_with("</p:pic>"), "{written}");
}

#[test]
fn the_blank_deck_has_one_empty_slide_and_the_usual_layouts() {
    let deck = fixture::open(kinedeck_formats::blank());
    assert_eq!((deck.width.points(), deck.height.points(), deck.slides.len()), (960.0, 540.0, 1));
    assert!(deck.slides[0].get().page.shapes.is_empty() && codes(&deck, 0).is_empty());
    let layouts = deck.layouts.get();
    let kinds = |name: &str| -> Vec<_> {
        let layout = layouts.iter().find(|layout| layout.name == name).expect("the layout is there");
        layout.slide.page.shapes.iter().filter_map(|shape| shape.placeholder).collect()
    };
    assert_eq!(kinds("Title Slide"), [Placeholder::Title, Placeholder::Subtitle]);
    assert_eq!(kinds("Two Content"), [Placeholder::Title, Placeholder::Object, Placeholder::Object]);
    assert_eq!(kinds("Blank"), []);
    for shape in layouts.iter().flat_map(|layout| &layout.slide.page.shapes) {
        assert!(shape.placement.bounds.width > Emu(0) && lines(shape).concat().is_empty(), "{}", shape.name);
    }
}

#[test]
fn a_missing_picture_costs_only_its_shape() {
    let mut talk = Fixture::talk();
    talk.0.remove(PHOTO);
    let deck = talk.open();
    let slide = deck.slides[0].get();
    assert_eq!((codes(&deck, 0), slide.warnings[0].shape.as_deref()), (vec!["missing-picture"], Some("Photo")));
    assert_eq!(slide.page.shapes.len(), 5);
}

#[test]
fn a_damaged_slide_costs_only_itself() {
    let deck = Fixture::talk().put(SECOND, "<p:sld><p:cSld>").open();
    assert_eq!((codes(&deck, 0), codes(&deck, 1)), (vec![], vec!["broken-slide"]));
}

#[test]
fn a_linked_picture_is_never_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, PNG).unwrap();
    let path = file.path().display().to_string();
    for (target, code) in [
        (format!(r#"file://{path}" TargetMode="External"#), "linked-picture"),
        (format!("../../../../../..{path}"), "missing-picture"),
    ] {
        let deck = Fixture::talk().swap(FIRST_LINKS, "../media/my%20photo.png", &target).open();
        assert_eq!(codes(&deck, 0), [code]);
        assert_eq!(shape(deck.slides[0].get(), "Photo").content, Content::Unsupported);
    }
}

#[test]
fn an_entity_is_never_expanded() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "private").unwrap();
    let declaration = format!(r#"<!DOCTYPE sld [<!ENTITY x SYSTEM "file://{}">]><p:sld "#, file.path().display());
    let deck = Fixture::talk().swap(FIRST, "<p:sld ", &declaration).swap(FIRST, "Head", "&x;").open();
    let slide = deck.slides[0].get();
    assert!(slide.page.shapes.is_empty() && slide.warnings[0].message.contains("entities"), "{:?}", slide.warnings);
}

#[test]
fn layouts_that_lead_to_each_other_do_not_hang() {
    let links = "ppt/slideLayouts/_rels/slideLayout2.xml.rels";
    let deck = Fixture::talk().swap(links, "../slideMasters/slideMaster1.xml", "slideLayout2.xml").open();
    assert_eq!(deck.slides[0].get().page.chain().count(), 3);
}
