use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use kinedeck::edit::{
    Command, EffectCommand, Frame, Link, NewShape, Paint, ShapeCommand, SlideCommand, Stage, Start, TextCommand,
    TextPlace, view,
};
use kinedeck::model::ShapeId;
use kinedeck::model::instrument::{Instrument, Keys};
use kinedeck::model::timing::NodeId;

use kinedeck::Format;

use super::harness::Author;

impl Author {
    pub fn select(&mut self, shapes: &[ShapeId]) -> &mut Self {
        self.document().select_shapes(shapes.to_vec());
        self.wait()
    }

    /// Types over what the field holds.
    pub fn enter(&mut self, field: &str, text: &str) -> &mut Self {
        self.click(field).shortcut(Modifiers::COMMAND, Key::A).write(text).key(Key::Enter)
    }

    /// From a list that drops down. Other panels may show the same word.
    pub fn pick(&mut self, list: &str, item: &str) -> &mut Self {
        let opener = self.rect_of(list).center();
        let places: Vec<_> = self.click(list).harness.get_all_by_label(item).map(|node| node.rect().center()).collect();
        let nearest = places.into_iter().min_by(|a, b| a.distance(opener).total_cmp(&b.distance(opener)));
        self.press(nearest.expect("the list has it")).release()
    }

    fn value_of(&self, field: &str) -> String {
        self.harness.get_all_by_label(field).last().and_then(|node| node.value()).unwrap_or_default()
    }

    fn effect(&self) -> view::EffectView {
        self.workspace().document.effects().remove(0)
    }

    fn keys(&self) -> Keys {
        let Some(Instrument::Keys(keys)) = self.effect().instrument else { panic!("it has no keys") };
        keys
    }
}

/// Two squares, of which the first is selected, in a window so tall that no field is scrolled away.
fn with_squares() -> (Author, [ShapeId; 2]) {
    let mut author = Author::new();
    author.harness.set_size(vec2(1440.0, 2200.0));
    let shapes = [author.add_square("a", 100.0, 100.0), author.add_square("b", 400.0, 200.0)];
    author.select(&shapes[..1]);
    (author, shapes)
}

fn animate(author: &mut Author, shape: ShapeId, effect: &str) {
    let id = NodeId(author.document().fresh_id());
    author.perform(Command::Shape(author.slide(), shape, ShapeCommand::animate(id, effect, Start::OnClick)));
}

#[test]
fn a_dragged_number_previews_is_one_step_and_escape_abandons_it() {
    let (mut author, [a, _]) = with_squares();
    let from = author.rect_of("Width").center();
    author.press(from).drag_to(from + vec2(50.0, 0.0));
    assert_eq!((author.shape(a).width, author.history().len()), (150.0, 2));
    assert_eq!(author.release().history()[2..], ["Change “Width”"]);
    assert_eq!(author.workspace().document.editor().stages().last(), Some(&Stage::SendEvent));
    author.press(from).drag_to(from + vec2(30.0, 0.0)).key(Key::Escape).drag_to(from + vec2(60.0, 0.0)).release();
    assert_eq!((author.shape(a).width, author.history().len()), (150.0, 3));
    assert!(author.shortcut(Modifiers::COMMAND, Key::Z).value_of("Width").contains("100"));
}

#[test]
fn a_section_folds_away_and_stays_folded_for_the_next_shape() {
    let (mut author, [_, b]) = with_squares();
    assert!(!author.click("Fill section").select(&[b]).sees("Solid fill"));
    assert!(author.click("Fill section").sees("Solid fill"));
}

#[test]
fn mixed_values_show_as_mixed_move_together_and_become_alike_when_typed() {
    let (mut author, both) = with_squares();
    author.select(&both);
    assert!(author.value_of("X").contains("Mixed") && author.value_of("Width").contains("100"));
    let from = author.rect_of("X").center();
    author.press(from).drag_to(from + vec2(20.0, 0.0)).release();
    assert_eq!(both.map(|shape| author.shape(shape).x), [120.0, 420.0]);
    author.enter("Y", "400 / 4");
    assert_eq!(both.map(|shape| author.shape(shape).y), [100.0, 100.0]);
}

#[test]
fn visiting_a_field_changes_nothing_and_typing_reaches_the_shape_that_it_was_meant_for() {
    let (mut author, [a, b]) = with_squares();
    author.perform(Command::Shape(author.slide(), a, ShapeCommand::Place(Frame::at(100.0 / 3.0, 0.0))));
    assert_eq!(author.click("X").key(Key::Enter).enter("X", "nonsense").history().len(), 3);
    author.click("Alternative text").write("A square").click("b");
    assert_eq!([a, b].map(|shape| author.shape(shape).description), ["A square", ""]);
    author.click("Width").write("77").click("a");
    assert_eq!([a, b].map(|shape| author.shape(shape).width), [100.0, 77.0]);
}

#[test]
fn fills_lines_shadows_and_links_are_set_for_all_selected() {
    let (mut author, both) = with_squares();
    author.select(&both).click("Fill colour").click("Accent 3").click("Gradient fill").click("Radial");
    author.click("Dashed line").enter("Thickness", "3").click("Casts a shadow").enter("Blur", "2");
    author.enter("Address", "example.org");
    for shape in both {
        let style = view::style(&author.deck(), author.slide(), shape).expect("it is there");
        assert_eq!(style.fill, Some(Paint::Gradient { colors: vec!["accent3".into(), "accent2".into()], angle: None }));
        assert_eq!((style.outline.dashes, style.outline.width), (Some(kinedeck::edit::Dashes::Dashed), Some(3.0)));
        assert_eq!(style.shadow.map(|shadow| shadow.blur), Some(2.0));
        assert_eq!(author.shape(shape).link, Some(Link::Url("https://example.org".into())));
    }
}

#[test]
fn mixing_a_colour_is_one_step_and_cropping_cuts_the_frame_with_the_picture() {
    let (mut author, [a, _]) = with_squares();
    let shade = author.click("Fill colour").rect_of("Shade");
    author.press(shade.center()).drag_to(shade.left_top() - vec2(5.0, 5.0)).release().key(Key::Escape);
    assert_eq!((author.shape(a).fill.as_deref(), author.history().len()), (Some("#ffffff"), 3));

    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"><rect width="8" height="4"/></svg>"#;
    let (id, shape) =
        (ShapeId(author.document().fresh_id()), NewShape::Picture(kinedeck::edit::PictureData(svg[..].into())));
    let frame = Frame { flip_horizontal: Some(true), ..Frame::new(100.0, 300.0, 200.0, 100.0) };
    author.perform(Command::Slide(author.slide(), SlideCommand::AddShape { id, shape, frame, name: None }));
    let cut = author.select(&[id]).enter("Crop right", "25").enter("Crop top", "50").shape(id);
    assert_eq!([cut.x, cut.y, cut.width, cut.height], [150.0, 350.0, 150.0, 50.0]);
    assert_eq!(author.enter("Width", "300").shape(id).height, 100.0);
}

#[test]
fn formatting_text_changes_only_the_property_that_was_touched() {
    let (mut author, [a, _]) = with_squares();
    let (slide, place) = (author.slide(), TextPlace::Shape(a));
    let format = kinedeck::edit::TextFormat { size: Some(40.0), ..Default::default() };
    author.perform(Command::Text(slide, place, TextCommand::Set("big small".into())));
    author.perform(Command::Text(slide, place, TextCommand::Format { range: Some(0..3), format }));
    assert!(author.click("Text properties").value_of("Font size").contains("Mixed"));
    author.click("Bold").click("Flush right").click("Font").click("Carlito");
    let paragraph = view::paragraphs(&author.deck(), slide, place).expect("it is there").remove(0);
    let runs: Vec<_> = paragraph.runs.iter().map(|run| (run.size, run.bold, run.font.as_deref())).collect();
    assert_eq!(runs, [(40.0, true, Some("Carlito")), (18.0, true, Some("Carlito"))]);
    assert_eq!(paragraph.align, kinedeck::edit::Alignment::Right);
}

#[test]
fn the_map_of_a_table_chooses_the_cells_to_work_on() {
    let (mut author, _) = with_squares();
    let (id, shape) = (ShapeId(author.document().fresh_id()), NewShape::Table { rows: 3, columns: 3 });
    author.perform(Command::Slide(
        author.slide(),
        SlideCommand::AddShape { id, shape, frame: Frame::default(), name: None },
    ));
    let map = author.select(&[id]).rect_of("Map of the table");
    author.press(map.center()).drag_to(map.right_center() - vec2(4.0, 0.0)).release();
    author.click("Solid fill").click("Insert a row below").click("Delete columns");
    let fill = |row, column| view::fill(&author.deck(), author.slide(), TextPlace::Cell(id, row, column));
    assert_eq!(fill(1, 0), Ok(Some(Paint::None)));
    assert_eq!((author.shape(id).row_heights.len(), author.shape(id).column_widths.len()), (4, 1));
    assert_eq!(author.history()[3..], ["Change “Cell fill”", "Insert a row below", "Delete columns"]);
}

#[test]
fn an_effect_takes_new_timing_and_options_which_survive_saving() {
    let (mut author, [a, b]) = with_squares();
    animate(&mut author, a, "fly-in");
    author.click("Motion properties").enter("Delay", "0.5").enter("Duration", "2");
    author.click("Direction").click("Top left").click("Afterwards").click("Hide on click").pick("Trigger", "b");
    let effect = author.effect();
    assert_eq!((effect.delay, effect.duration, effect.trigger), (0.5, 2.0, Some(b)));
    for format in [Format::Pptx, Format::Odp] {
        let direction = |author: &Author| {
            let (_, options) =
                view::effect_options(&author.deck(), author.slide(), author.effect().id).expect("it is there");
            (author.effect().name, options["direction"].to_string(), options["repeat"].to_string())
        };
        let mut second = author.reopened(format);
        assert_eq!(direction(&second), ("fly-in".into(), "top-left".into(), "1".into()));
        let options = [("direction".into(), "right".into()), ("repeat".into(), 3.0.into())].into();
        second.perform(Command::Effect(second.slide(), second.effect().id, EffectCommand::SetOptions(options)));
        assert_eq!(direction(&second.reopened(format)), ("fly-in".into(), "right".into(), "3".into()));
    }
    assert!(author.click("Fly in").key(Key::Delete).workspace().document.effects().is_empty());
    assert_eq!(author.shape(a).name, "a");
}

#[test]
fn physics_of_an_effect_a_shape_and_the_slide_are_edited() {
    let (mut author, [a, _]) = with_squares();
    animate(&mut author, a, "fall");
    let resting = author.effect().duration;
    author.click("Motion properties").enter("Bounciness", "80");
    assert!(
        author.effect().physics.is_some_and(|own| own.material.bounce == 0.8) && author.effect().duration > resting
    );
    author.click("Physics properties").click("When hit").click("Is knocked loose").click("Spring joint");
    assert_eq!(author.shape(a).physics.role, kinedeck::model::physics::ShapeRole::WokenByHit);
    author.select(&[]).enter("Gravity", "500").click("Ceiling").enter("Frequency", "4").click("Skip in the show");
    let slide = view::slide(&author.deck(), author.slide()).expect("it is there");
    assert_eq!((slide.physics.gravity, slide.physics.open_edges.top, slide.hidden), (Some(500.0), true, true));
    assert!(matches!(slide.physics.joints[0].kind, kinedeck::model::physics::JointKind::Spring { frequency: 4.0, .. }));
}

#[test]
fn a_higher_throw_takes_longer() {
    let (mut author, _) = with_squares();
    let low = author.click("Motion properties").click("Throw").effect().duration;
    assert!((author.enter("Apex", "480").effect().duration / low - 2.0).abs() < 0.01);
}

#[test]
fn keys_are_added_posed_retimed_tweened_and_made_to_cycle() {
    let (mut author, _) = with_squares();
    author.click("Motion properties").click("Keys").click("Add a key after this one").enter("Key Y", "50");
    assert_eq!(author.keys().keys[1].center, Some((310.0, 50.0)));
    assert_eq!(author.enter("Next key in", "1.5").effect().duration, 2.0);
    let (slider, steps) = (author.rect_of("Tween"), author.history().len());
    author.press(slider.center()).drag_to(slider.right_center()).release();
    assert_eq!((author.keys().keys[1].center, author.history().len()), (Some((310.0, 150.0)), steps + 1));
    let keys = author.click("Cycle").click("Follow-through").enter("Make it physical", "50").keys();
    assert!(keys.cycle.is_some() && keys.follow_through.is_some() && keys.physical == 0.5);
}

#[test]
fn a_rod_keeps_two_shapes_apart_by_the_length_that_is_typed() {
    let (mut author, [a, b]) = with_squares();
    author.select(&[a, b]).click("Physics properties").click("Rod").enter("Length", "200");
    let (first, second) = (author.shape(a), author.shape(b));
    assert!((((first.x - second.x).powi(2) + (first.y - second.y).powi(2)).sqrt() - 200.0).abs() < 0.05);
    assert!(!author.click("Remove “Rod”").sees("Length"));
}

#[test]
fn typing_is_kept_when_its_field_is_put_away() {
    for away in ["Text properties", "Alternative text section"] {
        let (mut author, [shape, _]) = with_squares();
        author.click("Alternative text").write("A square").click(away);
        assert_eq!(author.shape(shape).description, "A square", "{away}");
        assert!(!author.labels().contains(&"Alternative text".to_owned()), "{away}");
    }
}

#[test]
fn a_removed_effect_leaves_its_click_to_those_that_started_with_it() {
    let (mut author, [first, second]) = with_squares();
    animate(&mut author, first, "fade-in");
    let (slide, id) = (author.slide(), NodeId(author.document().fresh_id()));
    author.perform(Command::Shape(slide, second, ShapeCommand::animate(id, "spin", Start::WithPrevious)));
    author.click("Motion properties").click("Remove “Fade in”");
    assert_eq!((author.effect().id, author.effect().start), (id, Start::OnClick));
}
