//! Saving changes to slides, their effects and the deck as a whole.

use std::sync::Arc;

use kinedeck_model::timing::{Event, Node, NodeId, NodeKind, Part, Span, Target};
use kinedeck_model::{Action, Color, Fill, Placeholder, Slide, Ticks};

use super::editor::Editor;
use super::fixture::{self, FIRST, Fixture, PHOTO, PRESENTATION, SECOND, TYPES, shape, text};
use crate::archive;

fn clicks(slide: &mut Slide) -> &mut Vec<Node> {
    &mut Arc::make_mut(slide.timing.as_mut().expect("it has effects")).children[0].children
}

/// A new node like this one, aimed at `target`.
fn aimed(node: &Node, target: Target, editor: &mut Editor) -> Node {
    let children = node.children.iter().map(|child| aimed(child, target, editor)).collect();
    let mut new = Node { id: NodeId(editor.fresh_id()), origin: None, children, ..node.clone() };
    if let NodeKind::Leaf(leaf) = &mut new.kind {
        leaf.target = Some(target);
    }
    new
}

#[test]
fn slides_start_from_layouts_and_inherit_from_them() {
    let mut editor = Editor::open(kinedeck_formats::blank());
    for layout in editor.deck.layouts.clone().get() {
        let mut slide = layout.slide.clone();
        slide.page.shapes.iter_mut().for_each(|shape| Arc::make_mut(shape).text = text(&layout.name));
        editor.add_slide(&slide);
    }
    let saved = editor.save();
    for (index, layout) in saved.assert_is_sound().deck.layouts.get().iter().enumerate() {
        let places = |slide: &Slide| -> Vec<_> {
            slide.page.shapes.iter().map(|shape| (shape.placeholder, shape.placement)).collect()
        };
        let slide = saved.slide(index + 1);
        assert_eq!((places(slide), &slide.page.parent), (places(&layout.slide), &layout.slide.page.parent));
        assert!(!saved.package.text(&format!("ppt/slides/slide{}.xml", index + 2)).contains("xfrm"));
    }
    assert_eq!(saved.slide(2).title().as_deref(), Some("Title and Content"));
    assert_eq!(saved.slide(1).page.shapes[1].placeholder, Some(Placeholder::Subtitle));
}

#[test]
fn a_duplicate_has_notes_of_its_own_and_shares_its_picture() {
    let mut editor = Editor::talk();
    let first = editor.deck.slides[0].get().clone();
    let saved = editor.add_slide(&first).slide(2, |slide| slide.notes = text("Other")).save();
    assert_eq!([0, 2].map(|index| saved.slide(index).notes[0].plain_text()), ["Secret remark", "Other"]);
    assert_eq!(saved.assert_is_sound().package.text("ppt/slides/slide3.xml"), saved.package.text(FIRST));
    assert!(saved.package.text("ppt/notesSlides/_rels/notesSlide3.xml.rels").contains("slide3.xml"));
    assert_eq!(saved.package.0.keys().filter(|name| name.contains("media")).count(), 1);
    assert!(saved.package.text(PRESENTATION).contains(r#"<p14:sldId id="300"/><p14:sldId id="301"/>"#));
}

#[test]
fn a_copy_of_a_copy_has_its_own_parts_too() {
    let mut talk = Fixture::talk();
    let tags = r#"<p:cNvSpPr/><p:nvPr><p:custDataLst><p:tags r:id="tags"/></p:custDataLst></p:nvPr>"#;
    talk.swap(FIRST, "<p:cNvSpPr/><p:nvPr/>", tags).link(fixture::FIRST_LINKS, "tags", "tags", "../tags/tag1.xml");
    let mut editor = Editor::open(talk.put("ppt/tags/tag1.xml", "<tagLst/>").bytes());
    let (first, boxed) = (editor.deck.slides[0].get().clone(), editor.copy_of("Box"));
    let saved = editor.add_slide(&first).slide(2, |slide| slide.page.shapes.push(boxed.into())).save();
    assert_eq!(saved.package.0.keys().filter(|name| name.starts_with("ppt/tags/")).count(), 3);
    assert_eq!(saved.losses, []);
}

#[test]
fn a_deleted_slide_leaves_the_file_with_all_that_was_its_own() {
    let mut editor = Editor::talk();
    editor.deck.slides.remove(0);
    let saved = editor.save();
    saved.assert_is_sound();
    for part in [FIRST, PHOTO, "docProps/thumbnail.png"] {
        assert!(!saved.package.0.contains_key(part), "{part}");
    }
    for mention in ["Secret remark", "slide1.xml", "Opening", r#"id="256""#] {
        assert!(!saved.mentions(mention), "{mention}");
    }
    assert_eq!(saved.deck.show.custom_shows, [("Short".into(), vec![saved.deck.slides[0].id()])]);
}

#[test]
fn a_link_to_a_deleted_slide_goes_with_it() {
    let mut editor = Editor::talk();
    editor.deck.slides.remove(1);
    let saved = editor.save();
    assert_eq!(shape(saved.assert_is_sound().slide(0), "Box").action, None);
    assert!(!saved.package.0.contains_key(SECOND) && saved.package.0.contains_key("docProps/thumbnail.png"));
}

#[test]
fn slides_move_between_sections_and_shows() {
    let mut editor = Editor::talk();
    editor.deck.slides.reverse();
    let ids = [0, 1].map(|index| editor.deck.slides[index].id());
    editor.deck.sections = vec![("A & B".into(), ids[0]), ("Opening".into(), ids[1])];
    editor.deck.show.custom_shows = vec![("Only one".into(), vec![ids[1]])];
    (editor.deck.title, editor.deck.show.looping) = ("<Talk>".into(), true);
    let saved = editor.save();
    let (deck, ids) = (&saved.assert_is_sound().deck, [0, 1].map(|index| saved.deck.slides[index].id()));
    assert_eq!(deck.sections, [("A & B".into(), ids[0]), ("Opening".into(), ids[1])]);
    assert_eq!(deck.show.custom_shows, [("Only one".into(), vec![ids[1]])]);
    assert_eq!((deck.title.as_str(), deck.show.looping), ("<Talk>", true));
    assert_eq!(shape(saved.slide(1), "Box").action, Some(Action::GoTo(ids[0])));
    assert!(!saved.changed.iter().any(|part| part.contains("slides/")));
}

#[test]
fn a_slide_keeps_its_settings() {
    let background = Some(Fill::Solid(Color::rgb([9, 8, 7])));
    let mut editor = Editor::talk();
    editor.slide(0, |slide| slide.advance.after = None).slide(1, |slide| {
        (slide.hidden, slide.page.name, slide.page.background) = (true, "Last".into(), background.clone());
        (slide.advance.after, slide.advance.ignores_click) = (Some(Ticks::from_millis(1500)), true);
        slide.advance.recorded_clicks = [2900, 500].map(Ticks::from_millis).into();
        slide.notes = text("Thanks");
    });
    let saved = editor.save();
    let (slide, wanted) = (saved.assert_is_sound().slide(1), editor.deck.slides[1].get());
    assert_eq!((slide.hidden, &slide.page.name[..], &slide.page.background), (true, "Last", &background));
    assert_eq!((&slide.advance, slide.notes[0].plain_text()), (&wanted.advance, "Thanks".into()));
    assert!(saved.package.text(PRESENTATION).contains("notesMasterId"));
    assert_eq!(saved.package.text(FIRST), Fixture::talk().swap(FIRST, r#" advTm="4000""#, "").text(FIRST));
}

#[test]
fn retiming_an_effect_changes_one_attribute() {
    let longer = Some(Span::Time(Ticks::from_millis(800)));
    let saved = Editor::talk()
        .slide(0, |slide| clicks(slide)[0].children[0].children[0].children[1].timing.duration = longer)
        .save();
    assert_eq!(saved.package.text(FIRST), Fixture::talk().swap(FIRST, r#"dur="500""#, r#"dur="800""#).text(FIRST));
}

#[test]
fn new_effects_are_labelled_and_built_as_powerpoint_does_it() {
    let mut editor = Editor::talk();
    let mut slide = Slide::clone(editor.deck.slides[0].get());
    let like = clicks(&mut slide)[0].clone();
    let paragraph = |index| Part::Paragraphs { first: index, last: index };
    for (name, part) in
        [("Points", paragraph(0)), ("Points", paragraph(1)), ("Box", Part::Whole), ("Group", Part::Whole)]
    {
        let click = aimed(&like, Target { shape: shape(&slide, name).id, part }, &mut editor);
        clicks(&mut slide).push(click);
    }
    clicks(&mut slide).swap(0, 4);
    clicks(&mut slide)[0].timing.begin[0].event = Event::Offset;
    let saved = editor.slide(0, |own| *own = slide).save();

    let xml = saved.package.text(FIRST);
    let builds = r#"<p:bldLst><p:bldP spid="4" grpId="0" animBg="1"/><p:bldP spid="3" grpId="0" uiExpand="1" build="p" bldLvl="2"/><p:bldP spid="4" grpId="1" animBg="1"/></p:bldLst>"#;
    assert!(xml.contains(builds), "{xml}");
    assert_eq!(xml.matches(r#"presetID="10" presetClass="entr" presetSubtype="0""#).count(), 5);
    assert_eq!((xml.matches("grpId").count(), xml.matches("clickEffect").count()), (7, 5));
    assert!(xml.contains(r#"<p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="2"/></p:cond>"#));
    let ids = xml.split("<p:cTn id=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse::<u32>().unwrap());
    assert!(ids.eq(1..=27));
    let starts: Vec<_> = clicks(&mut saved.slide(0).clone()).iter().map(|click| click.timing.begin[0].event).collect();
    assert_eq!(starts, [Event::Offset, Event::Next, Event::Next, Event::Next, Event::Next]);
}

#[test]
fn a_slide_keeps_one_timing_tree_in_all_its_forms() {
    let mut editor = Editor::talk();
    let bouncing =
        editor.slide(0, |slide| clicks(slide)[0].children[0].children[0].children[1].timing.bounce_end = 0.5).save();
    let mut editor = Editor::open(bouncing.package.bytes());
    let saved = editor.slide(0, |slide| clicks(slide)[0].children[0].children[0].timing.accelerate = 0.25).save();
    let xml = saved.package.text(FIRST);
    let counts = ["<mc:AlternateContent", "<p:timing", "accel=", "p14:bounceEnd"].map(|text| xml.matches(text).count());
    assert_eq!(counts, [1, 2, 2, 1]);
    assert!(!editor.slide(0, |slide| slide.timing = None).save().mentions("timing"));
}

#[test]
fn a_template_becomes_a_deck_when_it_is_named_as_one() {
    let template = Fixture::talk().swap(TYPES, "presentation.main", "template.main").bytes().to_vec();
    assert_eq!(kinedeck_formats::retype(template.clone(), "potx").unwrap(), template);
    let deck = kinedeck_formats::retype(template, "PPTX").unwrap();
    let types = Fixture(archive::parts(&deck)).text(TYPES);
    assert!(types.contains("presentation.main") && !types.contains("template.main"));
    super::reading::assert_is_the_talk(&fixture::open(deck.into()));
}

#[test]
fn a_deck_whose_main_part_is_not_linked_to_keeps_it() {
    let mut editor = Editor::open(Fixture::talk().swap("_rels/.rels", "relationships/officeDocument", "other").bytes());
    editor.deck.slides.remove(1);
    assert_eq!(editor.save().slide(0).notes[0].plain_text(), "Secret remark");
}
