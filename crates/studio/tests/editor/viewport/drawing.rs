use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, vec2};
use kinedeck::edit::{TextPlace, view};
use kinedeck::model::{Content, ShapeId};

use super::{Author, assert_close};

fn glue(author: &Author, line: ShapeId) -> [Option<ShapeId>; 2] {
    match view::find_shape(&author.deck(), author.slide(), line).expect("it is accepted").content {
        Content::Connector { start, end } => [start, end].map(|end| end.map(|(shape, _)| shape)),
        _ => panic!("it is not a line"),
    }
}

#[test]
fn figures_are_dragged_out_or_clicked_and_the_select_tool_returns() {
    let mut author = Author::new();
    let ellipse = author.key(Key::O).sweep_with(Modifiers::SHIFT, (300.0, 200.0), (200.0, 160.0)).chosen()[0];
    author.assert_box(ellipse, [200.0, 100.0, 100.0, 100.0]);
    let star = author.click("Shapes").click("Star").tap((700.0, 400.0)).chosen()[0];
    author.assert_box(star, [640.0, 340.0, 120.0, 120.0]);
    assert_eq!(author.tap((250.0, 150.0)).chosen(), [ellipse]);
    assert_eq!(author.history(), ["Add a shape", "Add a shape"]);
}

#[test]
fn a_connector_takes_hold_of_shapes_and_a_line_only_of_their_dots() {
    let mut author = Author::new();
    let [left, right] = [100.0, 600.0].map(|x| author.add_square("square", x, 100.0));
    let connector = author.key(Key::C).sweep((130.0, 130.0), (630.0, 180.0)).chosen()[0];
    assert_eq!(glue(&author, connector), [Some(left), Some(right)]);
    author.sweep((650.0, 130.0), (650.0, 380.0)).assert_box(connector, [200.0, 150.0, 400.0, 250.0]);

    let line = author.key(Key::A).sweep((300.0, 470.0), (630.0, 425.0)).chosen()[0];
    assert_eq!(glue(&author, line), [None, None]);
    assert_eq!(glue(author.sweep((630.0, 425.0), (153.0, 202.0)), line), [None, Some(left)]);
    author.assert_box(line, [150.0, 200.0, 150.0, 270.0]);
    assert_eq!(glue(author.key(Key::ArrowRight), line), [None, None], "moved by itself, it comes loose");
}

#[test]
fn a_table_is_picked_from_a_grid_filled_in_with_tab_and_its_borders_dragged() {
    let mut author = Author::new();
    let corner = author.click("Tables").rect_of("Rows and columns").min;
    let table = author.press(corner + vec2(30.0, 10.0)).release().chosen()[0];
    author.write("a").key(Key::Tab).write("b").key(Key::Tab).write("c");
    let before = author.shape(table);
    author.tap((800.0, before.y + before.height - 12.0)).write("d");
    let text = |(row, column)| view::text(&author.deck(), author.slide(), TextPlace::Cell(table, row, column)).unwrap();
    assert_eq!([(0, 0), (0, 1), (1, 0), (1, 1)].map(text), ["a", "b", "c", "d"]);
    author.sweep((480.0, before.y + 20.0), (380.0, before.y + 20.0));
    assert_close(&author.shape(table).column_widths, &[284.0, 484.0]);
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

#[test]
fn a_dropped_picture_lands_under_the_pointer_and_a_broken_one_is_refused() {
    let (mut author, folder) = (Author::new(), tempfile::tempdir().unwrap());
    let drop = |author: &mut Author, name: &str, content: &str| {
        let (path, spot) = (folder.path().join(name), author.spot((300.0, 200.0)));
        std::fs::write(&path, content).unwrap();
        author.hover(spot).harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        author.wait();
    };
    drop(&mut author, "broken.png", "not a picture");
    assert!(author.sees("broken.png cannot be added") && author.history().is_empty());
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="200pt" height="100pt"><circle r="50"/></svg>"#;
    drop(&mut author, "disc.svg", svg);
    let picture = author.chosen()[0];
    author.assert_box(picture, [200.0, 150.0, 200.0, 100.0]);
    author.sweep((400.0, 250.0), (600.0, 260.0)).assert_box(picture, [200.0, 150.0, 400.0, 200.0]);
}
