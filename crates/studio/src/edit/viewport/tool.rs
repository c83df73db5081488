//! The tools, of which one is in hand.

use super::lines::LineKind;
use super::links::Tie;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Hand,
    Text,
    /// The name of a DrawingML preset.
    Figure(&'static str),
    Line(LineKind),
    Throw,
    Bounce,
    Pose,
    Link(Tie),
}

impl Tool {
    pub fn is_motion(self) -> bool {
        matches!(self, Self::Throw | Self::Bounce | Self::Pose | Self::Link(_))
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => "Click to select, Shift+click to add, or drag a box around shapes.",
            Self::Hand => "Drag to pan. Ctrl+wheel zooms, and the middle button pans with any tool.",
            Self::Text => "Click to type, or drag out a box for text that wraps.",
            Self::Figure(_) => "Drag out a shape, or click. Shift keeps it square, and Ctrl draws from the centre.",
            Self::Line(LineKind::Connector(_)) => "Drag from one shape to another. The connector follows them.",
            Self::Line(_) => "Drag out a line. Shift keeps it to 45°. An end that is let go on a dot is glued there.",
            Self::Throw => "Drag a shape to where it should land. Ctrl+drag a landing to throw it on from there.",
            Self::Bounce => "Click a shape to drop it in from above, or drag it up to where it should fall from.",
            Self::Pose => "Move, turn or stretch a shape to set a key at the playhead. Ctrl+drag adds the next key.",
            Self::Link(Tie::Rod) => "Drag from a shape to another, or to the slide. A rod keeps them that far apart.",
            Self::Link(Tie::Rope) => "Drag from a shape to another, or to the slide. A rope lets them come closer.",
            Self::Link(Tie::Hinge) => "Click where two shapes overlap, or drag from one to the joint on the other.",
            Self::Link(Tie::Pin) => "Click a shape to pin or unpin it. Links never move a pinned shape.",
        }
    }
}
