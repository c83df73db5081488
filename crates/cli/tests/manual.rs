use crate::desk::Desk;

#[test]
fn completions_know_the_commands_and_their_options() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = desk.run(&format!("completions {shell}"));
        assert!(script.contains("render") && script.contains("click-pause"), "{shell}");
        assert!(!script.contains(char::REPLACEMENT_CHARACTER), "{shell}");
    }
    assert_eq!(desk.outcome("completions dos").0, Some(2));
}

#[test]
fn each_command_has_a_manual_page() {
    let desk = Desk::new();
    desk.run("man man/man1");
    let page = |name: &str| String::from_utf8_lossy(&desk.read(&format!("man/man1/{name}.1"))).into_owned();
    assert!(page("kinedeck").contains(r"kinedeck\-render(1)"));
    assert!(page("kinedeck-render").contains(r"\-\-click\-pause"));
    let (status, complaint) = desk.outcome("man talk.pptx");
    assert!(status == Some(1) && complaint.contains("talk.pptx"), "{complaint}");
}
