#[derive(Default)]
pub struct Viewport {}

impl super::Panel for Viewport {
    fn show(&mut self, _ui: &mut egui::Ui, _workspace: &mut super::Workspace) {}
}
