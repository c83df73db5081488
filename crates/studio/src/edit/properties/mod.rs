#[derive(Default)]
pub struct Properties {}

impl super::Panel for Properties {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
