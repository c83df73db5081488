//! `kinedeck edit` in a real window.

use kinedeck::Presentation;

use crate::desk::Desk;
use crate::room::{PROGRAM, Room, Running, eventually};

impl Room {
    fn find(&self, title: &str) -> String {
        let search = || self.xdotool(&format!("search --name ^{title}.-.kinedeck$"));
        eventually(&format!("a window is called {title}"), || !search().is_empty());
        search()
    }

    fn edit(&mut self) {
        self.show = Some(Running(self.command(PROGRAM, "edit talk.fodp").spawn().expect("kinedeck starts")));
        self.xdotool(&format!("windowfocus --sync {}", self.find("talk.fodp")));
    }

    fn slide_count(&self) -> usize {
        Presentation::open(self.path("talk.fodp")).expect("it opens").deck().slides.len()
    }
}

#[test]
fn work_survives_a_kill_and_is_presented_and_saved() {
    let Some(mut room) = Room::new() else { return };
    let slides = room.slide_count();
    room.edit();
    room.xdotool("key ctrl+m");
    room.find("[*]talk.fodp");
    let drafts = || room.path("data/kinedeck/unsaved").read_dir().into_iter().flatten().flatten();
    let has_step = |draft: std::fs::DirEntry| std::fs::read(draft.path()).is_ok_and(|bytes| bytes.ends_with(b"}}\n"));
    eventually("the step is in a draft", || drafts().any(has_step));
    room.show = None;
    eventually("the window has gone", || room.xdotool("search --name kinedeck$").is_empty());

    room.edit();
    room.xdotool("key Return");
    let editor = room.find("[*]talk.fodp");
    room.xdotool("key F5");
    let show = room.find(&format!("Slide.1.of.{}", slides + 1));
    room.xdotool(&format!("windowfocus --sync {show} key Escape"));
    room.xdotool(&format!("windowfocus --sync {editor} key ctrl+s"));
    room.find("talk.fodp");
    assert_eq!(room.slide_count(), slides + 1);
    room.xdotool("key ctrl+q");
    let mut process = room.show.take().expect("the editor runs");
    eventually("it ends well", || process.0.try_wait().ok().flatten().is_some_and(|status| status.success()));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so() {
    let desk = Desk::new();
    let output = desk.process("edit talk.pptx").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output();
    let output = output.expect("the program starts");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no display"));
}
