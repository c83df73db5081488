use kinedeck_gpu::Backends;
use kinedeck_render::Renderer;
use kinedeck_transitions::{Family, catalogue, lookup};

use crate::slides::{difference, frame, passage};
use crate::{HEIGHT, WIDTH, device, renderer_on};

/// The tolerance that docs/transitions.md states: the mean difference in levels of 255, and the share of pixels that
/// may differ by more than `FAR` levels.
const MEAN: f64 = 1.0;
const FAR: u8 = 24;
const FAR_SHARE: f64 = 0.01;

fn agree(backends: Backends, wanted: impl Fn(Family) -> bool) {
    let Some(gpu) = device(backends) else { return };
    let (mut on_gpu, mut on_cpu) = (renderer_on(&gpu), Renderer::new(WIDTH, HEIGHT));
    let (mut misses, mut worst) = (Vec::new(), (0f64, 0f64));
    for entry in catalogue().iter().filter(|entry| wanted(entry.family)) {
        // The first option early on, and the last one late.
        for (variant, progress) in [(&entry.options[0], 0.3), (&entry.options[entry.options.len() - 1], 0.7)] {
            let passage = passage(&variant.effect, 1);
            let (ours, theirs) = (frame(&mut on_cpu, &passage, progress), frame(&mut on_gpu, &passage, progress));
            let far =
                ours.data.iter().zip(&theirs.data).filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > FAR));
            let (mean, far_share) = (difference(&ours, &theirs), far.count() as f64 / ours.data.len() as f64);
            worst = (worst.0.max(mean), worst.1.max(far_share));
            if mean > MEAN || far_share > FAR_SHARE {
                misses.push(format!("{} at {progress}: mean {mean:.2}, far {far_share:.4}", entry.full_name(variant)));
            }
        }
    }
    println!("{}: at worst a mean of {:.2}, and {:.4} far", gpu.name(), worst.0, worst.1);
    // A failed device would have left the frames to the CPU.
    gpu.check().unwrap();
    assert!(worst.0 > 0.0 && misses.is_empty(), "{misses:#?}");
}

#[test]
fn every_transition_agrees_on_the_native_interface() {
    agree(Backends::PRIMARY, |_| true);
}

#[test]
fn those_of_impress_agree_on_opengl() {
    agree(Backends::GL, |family| family == Family::Impress);
}

#[test]
fn a_lost_device_leaves_the_frames_to_the_cpu() {
    let Some(gpu) = device(Backends::PRIMARY) else { return };
    let (mut renderer, passage) = (renderer_on(&gpu), passage(&lookup("cube-outside").unwrap().effect, 1));
    frame(&mut renderer, &passage, 0.3);
    gpu.destroy();
    for progress in [0.5, 0.6] {
        assert!(
            frame(&mut renderer, &passage, progress) == frame(&mut Renderer::new(WIDTH, HEIGHT), &passage, progress)
        );
    }
    assert!(gpu.check().is_err());
}
