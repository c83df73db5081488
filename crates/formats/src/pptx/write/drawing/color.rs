//! Colours and colour maps.

use kinedeck_model::{BaseColor, Channel, Color, ColorChange, ColorMap};

use super::{New, angle, direction, valued};
use crate::pptx::drawing::color::{CHANNELS, ROLES};
use crate::pptx::write::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    pub fn color(&self, color: &Color) -> New {
        let base = match color.base {
            BaseColor::Rgb([red, green, blue]) => valued("a:srgbClr", format!("{red:02X}{green:02X}{blue:02X}")),
            BaseColor::Theme(role) => valued("a:schemeClr", ROLES[role as usize].0),
            BaseColor::Automatic => valued("a:schemeClr", "tx1"),
        };
        base.with_children(color.changes.iter().map(|change| self.color_change(*change)))
    }

    /// An element that holds a colour.
    pub fn colored(&self, name: &str, color: &Color) -> New {
        Xml::new(name).with_child(self.color(color))
    }

    pub fn color_map(&self, name: &str, map: &ColorMap) -> New {
        // Only the last twelve roles can be sent elsewhere.
        let entries = ROLES.iter().zip(map.0).skip(4);
        entries.fold(Xml::new(name), |xml, ((role, _), shown)| xml.with(role, ROLES[shown as usize].0))
    }

    fn color_change(&self, change: ColorChange) -> New {
        let name = |channel, operation| {
            let prefix = CHANNELS.iter().find(|(_, listed)| *listed == channel).map_or("", |(prefix, _)| prefix);
            format!("a:{prefix}{operation}")
        };
        let share = |amount: f64| self.percentage(amount.clamp(0.0, 1.0));
        match change {
            ColorChange::Set(Channel::Hue, degrees) => valued("a:hue", direction(degrees)),
            ColorChange::Add(Channel::Hue, degrees) => valued("a:hueOff", angle(degrees)),
            ColorChange::Set(Channel::Alpha, amount) => valued("a:alpha", share(amount)),
            ColorChange::Set(channel, amount) => valued(&name(channel, ""), self.percentage(amount)),
            ColorChange::Add(channel, amount) => valued(&name(channel, "Off"), self.percentage(amount)),
            ColorChange::Multiply(channel, amount) => valued(&name(channel, "Mod"), self.percentage(amount)),
            ColorChange::Tint(amount) => valued("a:tint", share(amount)),
            ColorChange::Shade(amount) => valued("a:shade", share(amount)),
            ColorChange::Complement => Xml::new("a:comp"),
            ColorChange::Invert => Xml::new("a:inv"),
            ColorChange::Gray => Xml::new("a:gray"),
        }
    }
}
