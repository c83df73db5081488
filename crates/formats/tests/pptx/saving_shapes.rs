//! Saving changes to shapes and their text.

use std::sync::Arc;

use kinedeck_model::{
    Action, Autofit, Bounds, Cell, Color, Content, Emu, Fill, Geometry, Group, Media, Placement, Row, Run, Shape,
    ShapeId, Style, Table, TextSize,
};

use super::editor::Editor;
use super::fixture::{FIRST, Fixture, PHOTO, lines, shape, text};
use super::variants;

fn placed(x: i64) -> Placement {
    Placement {
        bounds: Bounds { x: Emu(x), y: Emu(20), width: Emu(900_000), height: Emu(400_000) },
        ..Placement::default()
    }
}

fn table(shape: &Shape) -> &Table {
    if let Content::Table(table) = &shape.content { table } else { panic!("it is not a table") }
}

/// The edit changes only the first slide, and there only `old`, which becomes `new`.
fn assert_patches(editor: &Editor, old: &str, new: &str) {
    let saved = editor.save();
    assert_eq!(saved.changed, [FIRST]);
    assert_eq!(saved.package.text(FIRST), Fixture::talk().swap(FIRST, old, new).text(FIRST));
}

#[test]
fn an_untouched_deck_keeps_its_bytes() {
    assert_eq!(Editor::talk().shape("Box", |_| {}).save().changed, [""; 0]);
}

#[test]
fn each_property_is_patched_alone() {
    assert_patches(Editor::talk().shape("Box", |shape| shape.placement.bounds.x = Emu(5)), r#"x="127000""#, r#"x="5""#);
    assert_patches(
        Editor::talk().shape("Box", |shape| shape.style.line.width = Some(Emu(7))),
        r#"w="25400""#,
        r#"w="7""#,
    );
    assert_patches(Editor::talk().shape("Arrow", |shape| shape.name = "Line".into()), "\"Arrow\"", "\"Line\"");
    assert_patches(
        Editor::talk().shape("Box", |shape| shape.style.fill = Some(Fill::None)),
        r#"<a:solidFill><a:schemeClr val="accent2"><a:alpha val="50000"/></a:schemeClr></a:solidFill>"#,
        "<a:noFill/>",
    );
    assert_patches(
        Editor::talk().shape("Points", |shape| shape.text[0].runs[0].style.latin.italic = Some(true)),
        r#"b="1" err="1""#,
        r#"b="1" err="1" i="1""#,
    );
    assert_patches(Editor::talk().shape("Points", |shape| shape.text[1].level = 2), r#"lvl="1" ea"#, r#"lvl="2" ea"#);
    let shrunk = Some(Autofit::Shrunk { font_scale: 0.7, spacing_reduction: 0.0 });
    assert_patches(Editor::talk().shape("Points", |shape| shape.style.text_box.autofit = shrunk), "92500", "70000");
}

#[test]
fn a_byte_order_mark_stays() {
    let mut marked = Fixture::talk().respelt(|text| format!("\u{feff}{text}"));
    let saved = Editor::open(marked.bytes()).shape("Box", |shape| shape.placement.bounds.x = Emu(5)).save();
    assert_eq!(saved.package.text(FIRST), marked.swap(FIRST, r#"x="127000""#, r#"x="5""#).text(FIRST));
}

#[test]
fn a_moved_placeholder_gets_a_place_of_its_own() {
    let saved = Editor::talk().shape("Title", |shape| shape.placement = placed(10)).save();
    assert_eq!(shape(saved.slide(0), "Title").placement, placed(10));
    assert_eq!(saved.changed, [FIRST]);
}

#[test]
fn markup_and_control_characters_stay_text() {
    let typed = "</a:t> & \"q\" ]]> \u{7}\u{0}\t\r _x0041_ _x0041\u{1} \u{ffff}";
    let mut editor = Editor::talk();
    editor.shape("Box", |shape| {
        (shape.text, shape.description) = (text(&format!("{typed}\nbelow")), format!("{typed}\n"));
        shape.extension = Some(typed.into());
    });
    let saved = editor.slide(0, |slide| slide.extension = Some(typed.into())).save();
    let boxed = shape(saved.slide(0), "Box");
    assert_eq!((lines(boxed), &boxed.description), (vec![format!("{typed}\nbelow")], &format!("{typed}\n")));
    assert_eq!([boxed.extension.as_deref(), saved.slide(0).extension.as_deref()], [Some(typed); 2]);
}

#[test]
fn split_and_joined_text_keeps_what_the_model_does_not_hold() {
    let mut editor = Editor::talk();
    editor.shape("Points", |shape| {
        let (first, second) = (shape.text[0].runs[0].clone(), shape.text.remove(1));
        let half = |text: &str| Run { text: text.into(), ..first.clone() };
        shape.text[0].runs = [vec![half("Fi"), half("r\nst")], second.runs].concat();
    });
    let saved = editor.save();
    let points = shape(saved.assert_is_sound().slide(0), "Points");
    assert_eq!(lines(points), ["Fir\nstSecond"]);
    assert_eq!(saved.package.text(FIRST).matches(r#"err="1""#).count(), 4);
    assert!(matches!(points.text[0].runs[4].link, Some(Action::Url(_))));
}

#[test]
fn new_shapes_of_every_kind_come_back() {
    let mut editor = Editor::talk();
    let mut new = |name: &str, content| Shape {
        id: ShapeId(editor.fresh_id()),
        name: name.into(),
        placement: placed(30),
        content,
        ..Shape::default()
    };
    let mut style = Style { fill: Some(Fill::Solid(Color::rgb([1, 2, 3]))), ..Style::default() };
    style.paragraph.run.latin.size = Some(TextSize::Points(31.0));
    let geometry = Geometry::Preset { name: "star5".into(), adjustments: vec![("adj".into(), 20_000.0)] };
    let action = Some(Action::Url("https://example.org/<&>".into()));
    let star = Shape { geometry, style: style.clone(), text: text("Star"), action, ..new("Star", Content::Plain) };
    let line = new("Line", Content::Connector { start: None, end: Some((star.id, 2)) });
    let cell = Cell { text: text("Cell"), style, ..Cell::default() };
    let rows = vec![Row { height: Emu(400_000), cells: vec![cell] }];
    let grid =
        new("Grid", Content::Table(Table { column_widths: vec![Emu(900_000)], rows, ..Table::default() }.into()));
    let members = vec![Arc::new(star.clone()), line.into()];
    let both = new("Both", Content::Group(Group { member_space: Some(placed(0).bounds), members }));
    let saved = editor.slide(1, |slide| slide.page.shapes = vec![both.into(), grid.into()]).save();

    let slide = saved.assert_is_sound().slide(1);
    let read = shape(slide, "Star");
    assert_eq!((&read.geometry, read.placement, &read.action), (&star.geometry, star.placement, &star.action));
    assert_eq!(
        (&read.style.fill, read.style.levels[0].run.latin.size),
        (&star.style.fill, Some(TextSize::Points(31.0)))
    );
    assert_eq!(shape(slide, "Line").content, Content::Connector { start: None, end: Some((read.id, 2)) });
    let run = &table(shape(slide, "Grid")).rows[0].cells[0].text[0].runs[0];
    assert_eq!((run.text.as_str(), run.style.latin.size), ("Cell", Some(TextSize::Points(31.0))));
    assert_eq!(saved.losses, []);
}

#[test]
fn ungrouping_and_reordering_move_the_elements_as_they_are() {
    let mut editor = Editor::talk();
    editor.slide(0, |slide| {
        let group = slide.page.shapes.remove(3);
        slide.page.shapes.extend(group.members().iter().cloned());
        slide.page.shapes.reverse();
    });
    let (saved, before) = (editor.save(), Fixture::talk().text(FIRST));
    let names: Vec<_> = saved.slide(0).page.shapes.iter().map(|shape| shape.name.as_str()).collect();
    assert_eq!(names, ["Arrow", "Photo", "Table", "Box", "Points", "Title"]);
    for shape in &editor.deck.slides[0].get().page.shapes {
        let origin = shape.origin.unwrap();
        assert!(saved.package.text(FIRST).contains(&before[origin.start as usize..origin.end as usize]));
    }
}

#[test]
fn a_shape_copied_to_another_slide_takes_its_picture_along() {
    let mut editor = Editor::talk();
    let (photo, boxed) = (editor.copy_of("Photo"), editor.copy_of("Box"));
    editor.slide(1, |slide| slide.page.shapes.push(photo.clone().into()));
    let saved = editor.slide(0, |slide| slide.page.shapes.push(boxed.into())).save();
    assert_eq!(shape(saved.assert_is_sound().slide(1), "Photo copy").content, photo.content);
    assert_eq!(saved.package.0.keys().filter(|name| name.contains("media")).count(), 1);
    assert!(saved.package.text(FIRST).contains(r#"id="9" name="Box copy""#));
    assert_eq!(saved.package.text(FIRST).matches("<a:sp3d").count(), 2);
}

#[test]
fn a_replaced_picture_keeps_its_crop_and_leaves_the_file() {
    let bytes: Arc<[u8]> = b"\xff\xd8\xff second"[..].into();
    let mut editor = Editor::talk();
    editor.shape("Photo", |shape| {
        let Content::Picture(picture) = &mut shape.content else { panic!("it is a picture") };
        Arc::make_mut(picture).sources = vec![Media { name: "picture.jpg".into(), bytes: bytes.clone() }.into()];
    });
    let saved = editor.save();
    let Content::Picture(picture) = &shape(saved.assert_is_sound().slide(0), "Photo").content else { panic!() };
    assert!(picture.sources[0].bytes == bytes && saved.package.text(FIRST).contains(r#"<a:srcRect l="25000"/>"#));
    assert!(!saved.package.0.contains_key(PHOTO) && !saved.package.0.contains_key("docProps/thumbnail.png"));
}

#[test]
fn a_deleted_shape_takes_its_glue_its_effects_and_its_links_along() {
    let mut editor = Editor::talk();
    editor.slide(0, |slide| drop(slide.page.shapes.drain(1..3)));
    editor.shape("Group", |shape| {
        let Content::Group(group) = &mut shape.content else { panic!("it is a group") };
        group.members.remove(0);
    });
    let saved = editor.save();
    saved.assert_is_sound();
    for gone in ["stCxn", "spTgt", "bldP", "example.org", "photo"] {
        assert!(!saved.mentions(gone), "{gone}");
    }
}

#[test]
fn a_table_gains_rows_and_columns_and_keeps_its_style() {
    let mut editor = Editor::talk();
    editor.shape("Table", |shape| {
        let mut grown = table(shape).clone();
        grown.column_widths.insert(0, Emu(5));
        grown.rows.iter_mut().for_each(|row| row.cells.insert(0, Cell::default()));
        grown.rows[0].cells[0] = Cell { merged_rows: 1, text: text("Side"), ..Cell::default() };
        grown.rows[1].cells[0].covered = true;
        grown.rows.push(grown.rows[1].clone());
        grown.rows[2].cells[0].covered = false;
        grown.rows[2].cells[2].text = text("New");
        shape.content = Content::Table(grown.into());
    });
    let saved = editor.save();
    let read = table(shape(saved.slide(0), "Table"));
    let texts = |row: &Row| row.cells.iter().map(|cell| cell.text[0].plain_text()).collect::<Vec<_>>().join("|");
    assert_eq!(read.rows.iter().map(texts).collect::<Vec<_>>(), ["Side|Head|", "|Left|Right", "|Left|New"]);
    let xml = saved.package.text(FIRST);
    let counts = ["vMerge", "hMerge", r#"anchor="b""#, "<a:tableStyleId>"].map(|text| xml.matches(text).count());
    assert_eq!(counts, [1, 1, 2, 1]);
}

#[test]
fn every_form_of_a_shape_moves_with_it() {
    let mut talk = Fixture::talk();
    let xml = talk.text(FIRST);
    let frame = &xml[xml.find("<p:graphicFrame>").unwrap()..xml.find("</p:spTree>").unwrap()];
    let forms = format!(
        r#"<mc:AlternateContent xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
        <mc:Choice xmlns:new="urn:unknown" Requires="new">{frame}</mc:Choice><mc:Fallback>{frame}</mc:Fallback>
        </mc:AlternateContent>"#
    );
    let mut editor = Editor::open(talk.swap(FIRST, frame, &forms).bytes());
    let saved = editor.shape("Table", |shape| shape.placement.bounds.y = Emu(1)).save();
    assert_eq!(saved.package.text(FIRST), talk.swap(FIRST, r#"y="4000000""#, r#"y="1""#).text(FIRST));
}

#[test]
fn each_spelling_of_a_deck_can_be_edited() {
    for (name, bytes) in variants::all() {
        println!("{name}");
        let mut editor = Editor::open(bytes);
        let (photo, first) = (editor.copy_of("Photo"), editor.deck.slides[0].get().clone());
        editor.slide(1, |slide| (slide.page.shapes, slide.notes) = (vec![photo.into()], text("Note")));
        editor.shape("Box", |shape| shape.text = text("Grüße")).add_slide(&first);
        let saved = editor.save();
        assert_eq!(lines(shape(saved.slide(0), "Box")), ["Grüße"]);
        assert_eq!([1, 2].map(|index| saved.slide(index).notes[0].plain_text()), ["Note", "Secret remark"]);
        assert!(matches!(shape(saved.slide(1), "Photo copy").content, Content::Picture(_)));
        assert_eq!(saved.mentions("schemas.openxmlformats.org/drawingml"), name != "strict");
    }
}

#[test]
fn editing_one_text_box_spares_the_links_and_the_comments_of_the_others() {
    let link = r#"<a:hlinkClick r:id="next" action="ppaction://hlinksldjump"/>"#;
    // The second is what the writer marks its own cuts with.
    for comment in ["<!--a note-->", "<!--cut-->"] {
        let mut talk = Fixture::talk();
        talk.swap(FIRST, r#"name="Title"/>"#, &format!(r#"name="Title">{link}</p:cNvPr>{comment}"#));
        let saved = Editor::open(talk.bytes()).shape("Title", |shape| shape.action = None).save();
        assert_eq!(saved.changed, [FIRST]);
        assert_eq!(saved.package.text(FIRST), talk.text(FIRST).replacen(link, "", 1));
    }
}
