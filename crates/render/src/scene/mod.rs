//! Draws scenes: meshes textured with sheets.
//!
//! The [`Filler`] projects polygons (`facet`), sorts them into strips four pixels high, and fills the strips in
//! parallel (`strip`), sixteen pixels at a time (`shade`).

mod facet;
mod flat;
mod shade;
mod strip;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use kinedeck_picture::glam::Vec2;
use kinedeck_picture::scene::Scene;
use rayon::prelude::*;

use self::facet::Batch;
use self::strip::{SIDE, Strip};
use crate::{Area, Damage, Pixels, Shift};

/// Why a scene cannot be drawn, in one line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneError(pub String);

/// Whether a graphics adapter draws scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GpuUse {
    /// A graphics card where that is faster than the CPU, and any adapter for users' shaders.
    #[default]
    Auto,
    /// Any adapter, even a software driver.
    On,
    Off,
}

/// The CPU's filler, or a GPU.
pub trait ScenePainter: Send {
    /// Replaces every pixel of `target`, and may say how things moved since the last call.
    ///
    /// `textures` are the scene's sheets at the size of `target`, and stay the same `Arc`s from frame to frame.
    fn paint(&mut self, scene: &Scene, textures: &[Arc<Pixels>], target: &mut Pixels)
    -> Result<Vec<Shift>, SceneError>;

    /// The same, where `target` holds what the last call left, from the same `textures`.
    fn repaint(&mut self, scene: &Scene, textures: &[Arc<Pixels>], target: &mut Pixels) -> Result<Damage, SceneError> {
        Ok(Damage { shifts: self.paint(scene, textures, target)?, areas: vec![target.area()] })
    }
}

/// Draws scenes on the CPU, over the current rayon pool.
#[derive(Default)]
pub struct Filler {
    tracker: ShiftTracker,
    /// For each block of the last frame.
    labels: Vec<flat::Label>,
}

/// Polygons that one task projects.
const BATCH: usize = 1024;
/// The fewest strips that are worth a task and its buffer.
const STRIPS_PER_TASK: usize = 16;

impl ScenePainter for Filler {
    fn paint(
        &mut self,
        scene: &Scene,
        textures: &[Arc<Pixels>],
        target: &mut Pixels,
    ) -> Result<Vec<Shift>, SceneError> {
        self.labels.clear();
        self.repaint(scene, textures, target).map(|damage| damage.shifts)
    }

    fn repaint(&mut self, scene: &Scene, textures: &[Arc<Pixels>], target: &mut Pixels) -> Result<Damage, SceneError> {
        if let Some(shader) = &scene.shader {
            return Err(SceneError(format!(
                "{} is a shader, which needs a graphics adapter and --gpu auto or on",
                shader.file
            )));
        }
        let (width, height) = (target.width, target.height);
        if target.data.is_empty() {
            return Ok(Damage::default());
        }
        let runs: Vec<_> =
            scene.meshes.iter().flat_map(|mesh| mesh.polygons.chunks(BATCH).map(move |run| (mesh, run))).collect();
        let batches: Vec<Batch> = runs
            .into_par_iter()
            .map(|(mesh, polygons)| Batch::new(scene, mesh, polygons, textures, width, height))
            .collect();
        let mut bins = vec![Vec::new(); (height as usize).div_ceil(SIDE)];
        for batch in &batches {
            for facet in &batch.facets {
                let strips = facet.top as usize / SIDE..(facet.bottom.ceil() as usize).div_ceil(SIDE);
                bins.iter_mut().take(strips.end).skip(strips.start).for_each(|bin| bin.push((batch, facet)));
            }
        }
        let level = Level::new();
        let blocks = (width as usize).div_ceil(SIDE);
        self.labels.resize(blocks * bins.len(), flat::UNKNOWN);
        let strips = target.data.par_chunks_mut(width as usize * SIDE).zip(self.labels.par_chunks_mut(blocks));
        let drawn = strips.zip(&bins).enumerate().with_min_len(STRIPS_PER_TASK).map_init(
            || Strip::new(width as usize),
            |strip, (index, ((rows, labels), bin))| {
                let blocks = dispatch!(level, simd => strip.draw(simd, index * SIDE, bin, labels, rows));
                (blocks.start * SIDE) as u32..(blocks.end * SIDE) as u32
            },
        );
        let areas = flat::damage(&drawn.collect::<Vec<_>>(), SIDE as u32, target);
        Ok(Damage { areas, shifts: self.tracker.follow(scene, width, height) })
    }
}

/// Works out from one scene to the next how its sliding meshes moved.
#[derive(Default)]
pub struct ShiftTracker {
    /// For each mesh of the last scene, in pixels.
    shifts: Vec<Vec2>,
    /// The address of its first sheet, which tells one transition from the next.
    transition: usize,
}

impl ShiftTracker {
    pub fn follow(&mut self, scene: &Scene, width: u32, height: u32) -> Vec<Shift> {
        let transition = scene.sheets.first().map_or(0, |sheet| Arc::as_ptr(sheet).addr());
        if std::mem::replace(&mut self.transition, transition) != transition {
            self.shifts.clear();
        }
        self.shifts.resize(scene.meshes.len(), Vec2::ZERO);
        let size = Vec2::new(width as f32, height as f32);
        let moves = scene.meshes.iter().zip(&mut self.shifts).filter_map(|(mesh, last)| {
            let shift = mesh.surface.shift_in_pixels(width, height);
            let step = shift - std::mem::replace(last, shift);
            if step == Vec2::ZERO || shift == Vec2::ZERO {
                return None;
            }
            let corners = mesh.vertices.iter().map(|vertex| {
                (facet::to_pixels(scene.camera.project(vertex.position), size) + shift).clamp(Vec2::ZERO, size).round()
            });
            let (low, high) = (corners.clone().reduce(Vec2::min)?, corners.reduce(Vec2::max)?);
            let area = Area { left: low.x as u32, top: low.y as u32, right: high.x as u32, bottom: high.y as u32 };
            (!area.is_empty()).then_some(Shift { area, dx: step.x, dy: step.y })
        });
        moves.collect()
    }
}
