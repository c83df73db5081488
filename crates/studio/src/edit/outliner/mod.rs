#[derive(Default)]
pub struct Outliner {}

impl super::Panel for Outliner {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
