#[derive(Default)]
pub struct Slides {}

impl super::Panel for Slides {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}

#[derive(Default)]
pub struct Notes {}

impl super::Panel for Notes {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
