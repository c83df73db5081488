//! What a leaf does, with its formulas and paths read.

use kinedeck_model::Warning;
use kinedeck_model::instrument::Instrument;
use kinedeck_model::physics::PhysicsEffect;
use kinedeck_model::timing::{Additive, Behavior, CalcMode, ColorSpace, Filter, Leaf, Values};
use kinedeck_model::transition::Wipe;
use kinedeck_picture::kurbo::{Rect, Size};

use crate::curve::Curve;
use crate::path::Path;
use crate::quantity::Channel;

#[derive(Debug)]
pub enum Change {
    /// A broken leaf still takes its time.
    Nothing,
    Curve(Curve),
    Motion {
        path: Path,
        from_slide_origin: bool,
        adds: bool,
        accumulate: bool,
    },
    Filter {
        filter: Filter,
        reveals: bool,
    },
    Physics(PhysicsEffect),
    Instrument {
        instrument: Instrument,
        channels: Vec<Channel>,
    },
    Media(Leaf),
}

impl Change {
    /// With what was lost on the way.
    pub fn new(leaf: &Leaf, slide_size: Size) -> (Self, Option<Warning>) {
        match Self::read(leaf, slide_size) {
            Ok(Self::Filter { filter: Filter::Wipe(wipe), reveals }) if !is_known(&wipe) => {
                let message = format!("the effect {:?} is played as a fade", wipe.kind);
                (Self::Filter { filter: Filter::Fade, reveals }, Some(Warning::approximated("unknown-filter", message)))
            }
            Ok(change) => (change, None),
            Err(warning) => (Self::Nothing, Some(warning)),
        }
    }

    pub fn channels(&self) -> &[Channel] {
        match self {
            Self::Nothing | Self::Media(_) => &[],
            Self::Curve(curve) => std::slice::from_ref(&curve.channel),
            Self::Motion { .. } => &[Channel::X, Channel::Y],
            Self::Filter { filter: Filter::Fade, .. } => &[Channel::Fade],
            Self::Filter { .. } => &[Channel::Mask],
            Self::Instrument { channels, .. } => channels,
            Self::Physics(_) => &[Channel::X, Channel::Y, Channel::Rotation],
        }
    }

    /// The picture changes only as it starts and as it is removed.
    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Curve(curve) if curve.is_constant())
    }

    /// Whether it shows or hides its target, if that is what it does.
    pub fn visibility(&self) -> Option<bool> {
        match self {
            Self::Curve(curve) if curve.channel == Channel::Visibility => curve.flag(),
            _ => None,
        }
    }

    fn read(leaf: &Leaf, slide_size: Size) -> Result<Self, Warning> {
        let curve = |attribute, values: &Values, mode, space| {
            let channel = Channel::of(attribute).map_err(|name| {
                Warning::dropped("unknown-attribute", format!("an effect changes {name:?}, which is not played"))
            })?;
            let broken = |cause| Warning::dropped("broken-effect", format!("part of an effect is left out: {cause}"));
            Curve::new(leaf, channel, values, mode, space).map(Self::Curve).map_err(broken)
        };
        match &leaf.behavior {
            Behavior::Set { attribute, to } => {
                let values = Values { from: Some(to.clone()), ..Values::default() };
                curve(attribute, &values, CalcMode::Discrete, ColorSpace::Rgb)
            }
            Behavior::Animate { attribute, values, calc_mode, color_space } => {
                curve(attribute, values, *calc_mode, *color_space)
            }
            Behavior::Motion { path, from_slide_origin } => Ok(Self::Motion {
                path: Path::read(path)
                    .and_then(|curve| Path::new(&curve, slide_size))
                    .map_err(|cause| Warning::dropped("broken-path", format!("a motion path is left out: {cause}")))?,
                from_slide_origin: *from_slide_origin,
                adds: leaf.additive == Additive::Sum,
                accumulate: leaf.accumulate,
            }),
            Behavior::Filter { filter, reveals } => Ok(Self::Filter { filter: filter.clone(), reveals: *reveals }),
            Behavior::Instrument(instrument) => {
                let broken = |cause| Warning::dropped("broken-effect", format!("an instrument is left out: {cause}"));
                instrument.check().map_err(broken)?;
                Ok(Self::Instrument {
                    instrument: (**instrument).clone(),
                    channels: crate::instruments::channels(instrument),
                })
            }
            Behavior::Physics(effect) => Ok(Self::Physics(effect.clone())),
            Behavior::Media(_) => Ok(Self::Media(leaf.clone())),
        }
    }
}

fn is_known(wipe: &Wipe) -> bool {
    kinedeck_transitions::mask(wipe, Rect::new(0.0, 0.0, 1.0, 1.0), 0.0, 0).is_some()
}
