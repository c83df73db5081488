//! Gathers the changes of colour and font that effects make to one shape.

use kinedeck_layout::{Restyle, TextRestyle, TextSpan};

use crate::cast::Role;
use crate::quantity::{Channel, Quantity, to_color};
use crate::sampler::Moment;
use crate::score::{Change, Piece, TextRange};

impl Moment<'_> {
    /// Over what the groups around the shape have changed.
    pub fn restyle(&self, role: &Role, inherited: &Restyle) -> Restyle {
        let mut changes = Vec::new();
        for &actor in &role.actors {
            for &(channel, _) in self.sampler.tracks(actor).iter().filter(|track| track.0.is_style()) {
                changes.extend(self.value(actor, channel).map(|(play, value)| (play, actor, channel, value)));
            }
        }
        changes.sort_by_key(|change| change.0);
        let connector = role.whole.filter(|actor| self.is_rerouted(*actor));
        let stretch = connector.and_then(|actor| Some(self.stretch(actor, self.sampler.cast.figure(actor)?)));
        let mut restyle = Restyle { stretch: stretch.filter(|stretch| *stretch != (1.0, 1.0)), ..inherited.clone() };
        for (play, actor, channel, value) in changes {
            let piece = self.sampler.score().actors[actor].piece;
            if matches!(piece, Piece::Whole | Piece::Body) {
                change_body(&mut restyle, channel, value);
            }
            let Some(text) = text_change(channel, value, &self.sampler.step(play).change) else { continue };
            match piece {
                Piece::Whole | Piece::Text(TextRange::ALL) => restyle.text.push((TextSpan::All, text)),
                Piece::Text(range) => {
                    restyle.text.extend(spans(range, role.paragraphs.len() as u32).map(|span| (span, text.clone())));
                }
                Piece::Body | Piece::Graphic(_) => {}
            }
        }
        restyle
    }
}

fn change_body(restyle: &mut Restyle, channel: Channel, value: Quantity) {
    let (color, flag) = (Some(to_color(value)), Some(value[0] > 0.5));
    match channel {
        Channel::FillColor => restyle.fill_color = color,
        Channel::LineColor => restyle.line_color = color,
        Channel::Dim => (restyle.fill_color, restyle.line_color) = (color, color),
        Channel::Filled => restyle.filled = flag,
        Channel::Stroked => restyle.stroked = flag,
        _ => {}
    }
}

fn text_change(channel: Channel, value: Quantity, change: &Change) -> Option<TextRestyle> {
    let (mut text, flag) = (TextRestyle::default(), Some(value[0] > 0.5));
    match (channel, change) {
        (Channel::TextColor | Channel::Dim, _) => text.color = Some(to_color(value)),
        (Channel::FontSize, _) => text.size_factor = Some(value[0].clamp(0.01, 100.0)),
        (Channel::Bold, _) => text.bold = flag,
        (Channel::Italic, _) => text.italic = flag,
        (Channel::Underline, _) => text.underline = flag,
        (Channel::FontFamily, Change::Curve(curve)) => text.family = curve.families.get(value[0] as usize).cloned(),
        _ => return None,
    }
    Some(text)
}

fn spans(range: TextRange, paragraphs: u32) -> impl Iterator<Item = TextSpan> {
    let touched = (range.start.0..paragraphs).take_while(move |paragraph| (*paragraph, 0) < range.end);
    touched.map(move |paragraph| {
        let start = if paragraph == range.start.0 { range.start.1 } else { 0 };
        match if paragraph == range.end.0 { range.end.1 } else { u32::MAX } {
            u32::MAX if start == 0 => TextSpan::Paragraph(paragraph),
            end => TextSpan::Characters { paragraph, range: start..end },
        }
    })
}
