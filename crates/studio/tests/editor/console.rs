//! All but the first need the Python package, so they run on request:
//! `KINEDECK_TEST_PYTHON=.venv/bin/python cargo test --workspace --test studio -- --ignored`.

use std::path::Path;

use egui::{Key, Modifiers};
use kinedeck::Presentation;
use kinedeck_studio::edit::EditOptions;

use super::harness::Author;

pub fn author_with_python(home: Option<&Path>) -> Author {
    let python =
        std::env::var_os("KINEDECK_TEST_PYTHON").expect("KINEDECK_TEST_PYTHON names a Python with the package");
    Author::with(
        Presentation::blank(),
        EditOptions { python: Some(python.into()), home: home.map(Into::into), ..Default::default() },
    )
}

fn start<'a>(author: &'a mut Author, code: &str) -> &'a mut Author {
    author.ask("Python console").write(code).key(Key::Enter)
}

fn finish(author: &mut Author) -> &mut Author {
    author.wait_until(|author| !author.studio().panels.console.is_running())
}

pub fn run<'a>(author: &'a mut Author, code: &str) -> &'a mut Author {
    finish(start(author, code))
}

#[test]
fn without_python_it_says_how_to_install_it() {
    let options = EditOptions { python: Some("no-such-python".into()), ..Default::default() };
    let mut author = Author::with(Presentation::blank(), options);
    assert!(run(&mut author, "1").sees("pip install"));
    author.add_square("a", 10.0, 10.0);
    assert_eq!(author.history().len(), 1);
}

#[test]
#[ignore = "needs the Python package"]
fn a_run_is_one_step_and_sees_the_editors_own_edits() {
    let mut author = author_with_python(None);
    let square = author.add_square("a", 10.0, 10.0);
    author.document().select_shapes(vec![square]);
    run(&mut author, "a = selection[0]; a.x = 300; b = slide.add_shape('ellipse', x=1, y=2, width=3, height=4)");
    assert_eq!((author.history().len(), author.shape(square).x), (2, 300.0));
    author.add_square("c", 500.0, 10.0);
    assert!(run(&mut author, "b.y = 70; f'é {len(slide.shapes)} {b.y}'").sees("'é 3 70.0'"));
    author.ask("Undo").ask("Undo").ask("Undo");
    assert!(run(&mut author, "print('x is', a.x)").sees("x is 10.0"));
    assert_eq!(author.history().len(), 1);
}

#[test]
#[ignore = "needs the Python package"]
fn a_failed_or_stopped_run_keeps_the_deck() {
    let mut author = author_with_python(None);
    let square = author.add_square("a", 10.0, 10.0);
    assert!(run(&mut author, "slide.shapes['a'].x = 50; slide.shapes['aa']").sees("the nearest: \"a\""));
    assert!(run(&mut author, "slide.shapes['a'].x = 50; import os; os._exit(3)").sees("Python has stopped"));
    start(&mut author, "slide.shapes['a'].x = 50\nwhile True: print('on', 'and on')");
    author.wait_until(|author| author.sees("on and on")).click("Stop Python");
    assert!(run(&mut author, "slide.shapes['a'].x + 1").sees("11.0"));
    assert_eq!((author.history().len(), author.shape(square).x), (1, 10.0));
}

#[test]
#[ignore = "needs the Python package"]
fn the_menu_runs_the_scripts_of_the_users_folder() {
    let home = tempfile::tempdir().expect("a folder");
    let script = "\u{feff}for x in range(3):\r\n    slide.add_shape('star', x=x * 50, y=0, width=40, height=40)\r\n";
    std::fs::create_dir(home.path().join("scripts")).expect("it is made");
    std::fs::write(home.path().join("scripts/three_stars.py"), script).expect("it is written");
    let mut author = author_with_python(Some(home.path()));
    assert_eq!(finish(author.click("Scripts").click("three stars")).history(), ["Script: three stars"]);
    assert_eq!(author.deck().slides[0].get().page.shapes.len(), 3);
    assert!(author.shortcut(Modifiers::COMMAND, Key::Z).deck().slides[0].get().page.shapes.is_empty());
}
