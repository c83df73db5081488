//! Chooses between a GPU and the CPU's filler, scene by scene.

use std::sync::Arc;

use kinedeck_picture::scene::Scene;
use kinedeck_render::scene::{Filler, GpuUse, SceneError, ScenePainter, ShiftTracker};
use kinedeck_render::{Damage, Pixels, Shift};

use crate::target::{Target, upload};
use crate::{Gpu, meshes, shader};

/// A flat scene with fewer polygons than this is mostly copied, which takes less time than reading a frame back.
const FEW_POLYGONS: usize = 500;

pub struct Painter {
    choice: GpuUse,
    /// In place of the process's own.
    given: Option<Arc<Gpu>>,
    /// Opening an adapter costs more than filling one frame, so a lone frame never does.
    has_painted: bool,
    /// The last frame was the filler's, so it can patch it.
    was_filled: bool,
    filler: Filler,
    tracker: ShiftTracker,
    target: Option<Arc<Target>>,
    uploaded: Vec<(Arc<Pixels>, wgpu::TextureView)>,
}

impl Painter {
    /// Opens no adapter until one is needed.
    pub fn new(choice: GpuUse) -> Self {
        let (filler, tracker) = Default::default();
        Self {
            choice,
            given: None,
            has_painted: false,
            was_filled: false,
            filler,
            tracker,
            target: None,
            uploaded: Vec::new(),
        }
    }

    /// Draws everything on `gpu`, for as long as that works.
    pub fn on(gpu: Arc<Gpu>) -> Self {
        Self { given: Some(gpu), ..Self::new(GpuUse::On) }
    }

    fn adapter_for(&self, scene: &Scene) -> Result<Option<Arc<Gpu>>, SceneError> {
        let is_demanding = || {
            scene.meshes.iter().map(|mesh| mesh.polygons.len()).sum::<usize>() >= FEW_POLYGONS
                || scene.meshes.iter().flat_map(|mesh| &mesh.vertices).any(|vertex| vertex.position.z != 0.0)
        };
        Ok(match (self.choice, &scene.shader) {
            _ if self.given.is_some() => self.given.clone(),
            (GpuUse::Off, _) => None,
            (_, Some(shader)) => Some(shader::adapter_for(&shader.file)?.clone()),
            (GpuUse::On, None) => Some(Gpu::any()?.clone()),
            (GpuUse::Auto, None) => (self.has_painted && is_demanding()).then(Gpu::hardware).flatten().cloned(),
        })
    }

    fn paint_on(
        &mut self,
        gpu: &Arc<Gpu>,
        scene: &Scene,
        textures: &[Arc<Pixels>],
        pixels: &mut Pixels,
    ) -> Result<(), SceneError> {
        gpu.check()?;
        let target = match self.target.take().filter(|target| target.size() == (pixels.width, pixels.height)) {
            Some(target) => target,
            None => Arc::new(Target::new(gpu, pixels.width, pixels.height)?),
        };
        self.target = Some(target.clone());
        let view = |texture: &Arc<Pixels>| match self.uploaded.iter().find(|(known, _)| Arc::ptr_eq(known, texture)) {
            Some((_, view)) => view.clone(),
            None => upload(gpu, texture.width, texture.height, &texture.data),
        };
        let sheets: Vec<_> = textures.iter().map(view).collect();
        self.uploaded = textures.iter().cloned().zip(sheets.clone()).collect();
        match &scene.shader {
            Some(shader) => shader::draw(gpu, target, shader, sheets).map(|drawn| *pixels = drawn),
            None => meshes::draw(gpu, &target, scene, &sheets, pixels),
        }
    }

    /// `None` leaves the scene to the filler.
    fn try_adapter(
        &mut self,
        scene: &Scene,
        textures: &[Arc<Pixels>],
        target: &mut Pixels,
    ) -> Result<Option<Vec<Shift>>, SceneError> {
        let gpu = self.adapter_for(scene)?.filter(|_| !target.data.is_empty());
        (self.has_painted, self.was_filled) = (true, gpu.is_none());
        match gpu.map(|gpu| self.paint_on(&gpu, scene, textures, target)) {
            Some(Ok(())) => Ok(Some(self.tracker.follow(scene, target.width, target.height))),
            Some(Err(error)) if scene.shader.is_some() => Err(error),
            _ => Ok(None),
        }
    }
}

impl ScenePainter for Painter {
    fn paint(
        &mut self,
        scene: &Scene,
        textures: &[Arc<Pixels>],
        target: &mut Pixels,
    ) -> Result<Vec<Shift>, SceneError> {
        self.try_adapter(scene, textures, target)?.map_or_else(|| self.filler.paint(scene, textures, target), Ok)
    }

    fn repaint(&mut self, scene: &Scene, textures: &[Arc<Pixels>], target: &mut Pixels) -> Result<Damage, SceneError> {
        if self.was_filled && self.adapter_for(scene)?.is_none() {
            return self.filler.repaint(scene, textures, target);
        }
        Ok(Damage { shifts: self.paint(scene, textures, target)?, areas: vec![target.area()] })
    }
}
