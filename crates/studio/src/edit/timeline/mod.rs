#[derive(Default)]
pub struct Timeline {}

impl super::Panel for Timeline {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
