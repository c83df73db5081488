//! Shadows, glows, soft edges and reflections.

use kinedeck_model::{Effects, Emu, Reflection, Shadow};

use super::{New, alignment, direction, extent};
use crate::pptx::units::ANGLE_UNITS_PER_DEGREE;
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    pub fn effects(&self, effects: &Effects) -> New {
        let list = [
            effects.glow.as_ref().map(|(radius, color)| self.colored("a:glow", color).with("rad", extent(*radius))),
            effects.inner_shadow.as_ref().map(|shadow| self.shadow("a:innerShdw", shadow)),
            effects.shadow.as_ref().map(|shadow| self.outer_shadow(shadow)),
            effects.reflection.map(|reflection| self.reflection(reflection)),
            effects.soft_edge.map(|radius| Xml::new("a:softEdge").with("rad", extent(radius))),
        ];
        Xml::new("a:effectLst").with_children(list.into_iter().flatten())
    }

    fn outer_shadow(&self, shadow: &Shadow) -> New {
        let scale = |share: f64| (share != 1.0).then(|| self.percentage(share));
        let skew = |slope: f64| {
            (slope != 0.0).then(|| (libm::atan(slope).to_degrees() * ANGLE_UNITS_PER_DEGREE).round() as i64)
        };
        (self.shadow("a:outerShdw", shadow))
            .with_optional("sx", scale(shadow.scale.0))
            .with_optional("sy", scale(shadow.scale.1))
            .with_optional("kx", skew(shadow.skew.0))
            .with_optional("ky", skew(shadow.skew.1))
            .with("algn", alignment(shadow.anchor))
            .with("rotWithShape", 0)
    }

    fn shadow(&self, name: &str, shadow: &Shadow) -> New {
        let (across, down) = (shadow.offset.0.0 as f64, shadow.offset.1.0 as f64);
        (self.colored(name, &shadow.color))
            .with("blurRad", extent(shadow.blur))
            .with("dist", extent(Emu(libm::hypot(across, down).round() as i64)))
            .with("dir", direction(libm::atan2(down, across).to_degrees()))
    }

    /// The fixed attributes turn the copy upside down below the shape.
    fn reflection(&self, reflection: Reflection) -> New {
        let share = |share: f64| self.percentage(share.clamp(0.0, 1.0));
        Xml::new("a:reflection")
            .with("stA", share(reflection.start_opacity))
            .with("endA", share(reflection.end_opacity))
            .with("endPos", share(reflection.length))
            .with("dist", extent(reflection.gap))
            .with("dir", direction(90.0))
            .with("sy", self.percentage(-1.0))
            .with("algn", "bl")
            .with("rotWithShape", 0)
    }
}
