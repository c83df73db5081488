#[derive(Default)]
pub struct NodeEditor {}

impl super::Panel for NodeEditor {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
