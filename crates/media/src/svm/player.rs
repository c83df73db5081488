//! Plays a metafile's records. Its output is in hundredths of a millimetre.

use std::f64::consts::TAU;
use std::fmt::Write;

use kinedeck_picture::kurbo::{Affine, Arc, BezPath, Ellipse, Line, Point, Rect, Shape, Size};

use super::bitmap;
use super::stream::{Stream, closed};
use super::text::{Font, Spacing};

/// Metafiles hold metafiles, for transparent groups.
const MOST_DEPTH: u32 = 8;
const MOST_SAVED_STATES: usize = 1024;

mod record {
    pub const LINE: u16 = 102;
    pub const RECT: u16 = 103;
    pub const ROUND_RECT: u16 = 104;
    pub const ELLIPSE: u16 = 105;
    pub const ARC: u16 = 106;
    pub const PIE: u16 = 107;
    pub const CHORD: u16 = 108;
    pub const POLYLINE: u16 = 109;
    pub const POLYGON: u16 = 110;
    pub const POLYGONS: u16 = 111;
    pub const TEXT: u16 = 112;
    pub const SPACED_TEXT: u16 = 113;
    pub const STRETCHED_TEXT: u16 = 114;
    pub const BITMAP: u16 = 116;
    pub const CLEAR_BITMAP_PART: u16 = 121;
    pub const GRADIENT: u16 = 125;
    pub const SET_CLIP: u16 = 128;
    pub const CLIP_TO_RECT: u16 = 129;
    pub const CLIP_TO_REGION: u16 = 130;
    pub const LINE_COLOR: u16 = 132;
    pub const FILL_COLOR: u16 = 133;
    pub const TEXT_COLOR: u16 = 134;
    pub const TEXT_ALIGN: u16 = 136;
    pub const MAP_MODE: u16 = 137;
    pub const FONT: u16 = 138;
    pub const PUSH: u16 = 139;
    pub const POP: u16 = 140;
    pub const TRANSPARENT_POLYGONS: u16 = 142;
    pub const TRANSPARENT_GROUP: u16 = 147;
}

#[derive(Clone)]
struct State {
    line: String,
    fill: String,
    font: Font,
    text_color: String,
    text_align: u16,
    map: Affine,
    /// The id of a `clipPath`.
    clip: Option<String>,
}

pub struct Player<'a> {
    state: State,
    /// With the mask of what each restores.
    saved: Vec<(u16, State)>,
    markup: String,
    pixels_left: &'a mut u64,
    depth: u32,
    /// The address of the record being played: unique even among nested files, so it serves for ids.
    record_id: usize,
}

pub fn matrix(transform: Affine) -> String {
    let [a, b, c, d, e, f] = transform.as_coeffs();
    format!("matrix({a} {b} {c} {d} {e} {f})")
}

impl<'a> Player<'a> {
    /// SVG elements that span the origin to the size.
    pub fn play(file: &mut Stream, pixels_left: &'a mut u64, depth: u32) -> Option<(String, Size)> {
        file.take(6).filter(|_| depth < MOST_DEPTH)?;
        let mut header = file.block()?;
        let (_compression, map) = (header.long()?, header.map_mode(Affine::IDENTITY)?);
        let (size, count) = (map.transform_rect_bbox(header.size()?.to_rect()).size(), header.long()?);
        let (line, fill, text_color) = ("black".into(), "white".into(), "black".into());
        let state = State { line, fill, font: Font::default(), text_color, text_align: 1, map, clip: None };
        let mut player = Self { state, saved: Vec::new(), markup: String::new(), pixels_left, depth, record_id: 0 };
        for _ in 0..count {
            let (kind, mut record) = (file.word()?, file.block()?);
            player.record_id = record.rest.as_ptr().addr();
            // A record that is cut short costs only itself.
            player.change_state(kind, &mut record.clone());
            if let Some(element) = player.draw(kind, &mut record) {
                match &player.state.clip {
                    Some(clip) => write!(player.markup, r#"<g clip-path="url(#{clip})">{element}</g>"#).ok()?,
                    None => player.markup.push_str(&element),
                }
            }
        }
        Some((player.markup, size))
    }

    fn change_state(&mut self, kind: u16, record: &mut Stream) -> Option<()> {
        match kind {
            record::LINE_COLOR => self.state.line = record.optional_color()?,
            record::FILL_COLOR => self.state.fill = record.optional_color()?,
            record::TEXT_COLOR => self.state.text_color = record.color()?,
            record::TEXT_ALIGN => self.state.text_align = record.word()?,
            record::MAP_MODE => self.state.map = record.map_mode(self.state.map)?,
            record::FONT => self.state.font = Font::read(record)?,
            record::PUSH if self.saved.len() < MOST_SAVED_STATES => {
                self.saved.push((record.word()?, self.state.clone()))
            }
            record::POP => self.restore()?,
            record::CLIP_TO_RECT => self.narrow_clip(&record.rect()?.to_path(1.0))?,
            record::CLIP_TO_REGION => self.narrow_clip(&record.region()??)?,
            record::SET_CLIP => {
                self.state.clip = None;
                let (region, is_set) = (record.region()?, record.flag()?);
                self.narrow_clip(&region.filter(|_| is_set)?)?;
            }
            _ => {}
        }
        Some(())
    }

    fn restore(&mut self) -> Option<()> {
        fn take<T>(wanted: u16, current: &mut T, old: T) {
            if wanted != 0 {
                *current = old;
            }
        }
        let (mask, old) = self.saved.pop()?;
        take(mask & 0x1, &mut self.state.line, old.line);
        take(mask & 0x2, &mut self.state.fill, old.fill);
        take(mask & 0x4, &mut self.state.font, old.font);
        take(mask & 0x8, &mut self.state.text_color, old.text_color);
        take(mask & 0x10, &mut self.state.map, old.map);
        take(mask & 0x20, &mut self.state.clip, old.clip);
        take(mask & 0x100, &mut self.state.text_align, old.text_align);
        Some(())
    }

    fn narrow_clip(&mut self, outline: &BezPath) -> Option<()> {
        let id = format!("clip{}", self.record_id);
        let within = self.state.clip.replace(id.clone()).map(|outer| format!(r#" clip-path="url(#{outer})""#));
        let (within, path) = (within.unwrap_or_default(), (self.state.map * outline).to_svg());
        write!(self.markup, r#"<clipPath id="{id}"{within}><path clip-rule="evenodd" d="{path}"/></clipPath>"#).ok()
    }

    fn draw(&mut self, kind: u16, record: &mut Stream) -> Option<String> {
        let State { font, map, text_color, text_align, .. } = &self.state;
        let outline = match kind {
            record::LINE => return self.stroke(Line::new(record.point()?, record.point()?).to_path(1.0), record),
            record::POLYLINE => return self.stroke(record.polyline()?, record),
            record::ARC => return Some(self.path(&arc(record)?.0, "none", "")),
            record::TEXT => return font.text(record, Spacing::Natural, *map, text_color, *text_align),
            record::SPACED_TEXT => return font.text(record, Spacing::Listed, *map, text_color, *text_align),
            record::STRETCHED_TEXT => return font.text(record, Spacing::Stretched, *map, text_color, *text_align),
            record::BITMAP..=record::CLEAR_BITMAP_PART => return self.bitmap((kind - record::BITMAP) % 3, record),
            record::GRADIENT => return self.gradient(record),
            record::TRANSPARENT_GROUP => return self.transparent_group(record),
            record::TRANSPARENT_POLYGONS => {
                let (outline, percent) = (closed(record.polygons()?), record.word()?);
                let opacity = format!(r#"opacity="{}""#, 1.0 - f64::from(percent) / 100.0);
                return Some(self.path(&outline, &self.state.fill, &opacity));
            }
            record::RECT => record.rect()?.to_path(1.0),
            record::ROUND_RECT => record.rect()?.to_rounded_rect(record.number()?).to_path(0.5),
            record::ELLIPSE => Ellipse::from_rect(record.rect()?).to_path(0.5),
            record::CHORD => closed(vec![arc(record)?.0]),
            record::PIE => {
                let (mut outline, center) = arc(record)?;
                outline.line_to(center);
                closed(vec![outline])
            }
            record::POLYGON => {
                let flat = record.polyline()?;
                closed(vec![if record.version >= 2 && record.flag()? { record.curve()? } else { flat }])
            }
            record::POLYGONS => {
                let mut outlines = record.polygons()?;
                for _ in 0..if record.version >= 2 { record.word()? } else { 0 } {
                    let (index, curve) = (record.word()?, record.curve()?);
                    *outlines.get_mut(usize::from(index))? = curve;
                }
                closed(outlines)
            }
            _ => return None,
        };
        Some(self.path(&outline, &self.state.fill, ""))
    }

    /// Its line is a hairline unless `attributes` say otherwise.
    fn path(&self, outline: &BezPath, fill: &str, attributes: &str) -> String {
        let (path, line) = ((self.state.map * outline).to_svg(), &self.state.line);
        format!(r#"<path d="{path}" fill="{fill}" stroke="{line}" {attributes}/>"#)
    }

    fn stroke(&self, flat: BezPath, record: &mut Stream) -> Option<String> {
        const DASHED: u16 = 2;
        if record.version < 2 {
            return Some(self.path(&flat, "none", ""));
        }
        let scale = self.state.map.determinant().abs().sqrt();
        let mut pen = record.block()?;
        let (style, width) = (pen.word()?, (pen.number()? * scale).max(1.0));
        let mut attributes = format!(r#"stroke-width="{width}" stroke-linejoin="round""#);
        if style == DASHED && pen.version >= 2 {
            let (marks, gap) = ([(pen.word()?, pen.number()?), (pen.word()?, pen.number()?)], pen.number()? * scale);
            let dashes = marks.map(|(count, length)| format!("{} {gap} ", length * scale).repeat(count.min(16).into()));
            write!(attributes, r#" stroke-dasharray="{}""#, dashes.concat()).ok()?;
        }
        let outline = if record.version >= 3 && record.flag()? { record.curve()? } else { flat };
        Some(self.path(&outline, "none", &attributes))
    }

    /// `form` is 0 for a bitmap at its own size, 1 for a scaled one, and 2 for a scaled part of one.
    fn bitmap(&mut self, form: u16, record: &mut Stream) -> Option<String> {
        let (address, (width, height)) = bitmap::read(record, self.pixels_left)?;
        let (whole, corner) = (Size::new(width.into(), height.into()), record.point()?);
        let Rect { x0, y0, x1, y1 } = match form {
            0 => Rect::from_origin_size(self.state.map * corner, whole * (2540.0 / 96.0)),
            _ => self.state.map.transform_rect_bbox(Rect::from_origin_size(corner, record.size()?)),
        };
        let (from, part) = if form == 2 { (record.point()?, record.size()?) } else { (Point::ZERO, whole) };
        let view =
            format!(r#"viewBox="{} {} {} {}" preserveAspectRatio="none""#, from.x, from.y, part.width, part.height);
        let image = format!(r#"<image width="{width}" height="{height}" href="{address}"/>"#);
        Some(format!(r#"<svg x="{x0}" y="{y0}" width="{}" height="{}" {view}>{image}</svg>"#, x1 - x0, y1 - y0))
    }

    fn gradient(&self, record: &mut Stream) -> Option<String> {
        let outline = (self.state.map * record.rect()?.to_path(1.0)).to_svg();
        let (style, [start, end], angle) = gradient_parts(record)?;
        let stop = |offset, [red, green, blue]: [u16; 3]| {
            format!(r#"<stop offset="{offset}" stop-color="rgb({red},{green},{blue})"/>"#)
        };
        let linear = format!(r#"x2="0" y2="1" gradientTransform="rotate({} .5 .5)""#, -angle);
        let (element, attributes, stops) = match style {
            0 => ("linearGradient", linear, stop(0.0, start) + &stop(1.0, end)),
            1 => ("linearGradient", linear, stop(0.0, start) + &stop(0.5, end) + &stop(1.0, start)),
            _ => ("radialGradient", r#"r=".71""#.into(), stop(0.0, end) + &stop(1.0, start)),
        };
        let id = format!("gradient{}", self.record_id);
        Some(format!(r#"<{element} id="{id}" {attributes}>{stops}</{element}><path d="{outline}" fill="url(#{id})"/>"#))
    }

    /// Its transparency is a gradient of greys, of which the mean is taken.
    fn transparent_group(&mut self, record: &mut Stream) -> Option<String> {
        let (markup, size) = Player::play(record, self.pixels_left, self.depth + 1)?;
        let area = self.state.map.transform_rect_bbox(Rect::from_origin_size(record.point()?, record.size()?));
        let (_, [start, end], _) = gradient_parts(record)?;
        let fit = Affine::new([area.width() / size.width, 0.0, 0.0, area.height() / size.height, area.x0, area.y0]);
        let opacity = 1.0 - f64::from(start[0] + end[0]) / 510.0;
        Some(format!(r#"<g transform="{}" opacity="{opacity}">{markup}</g>"#, matrix(fit)))
    }
}

/// The style, the two colours, and degrees anticlockwise.
fn gradient_parts(record: &mut Stream) -> Option<(u16, [[u16; 3]; 2], f64)> {
    let [style, _, r0, g0, b0, _, r1, g1, b1, tenths] = record.block()?.code_units(10)?.try_into().ok()?;
    Some((style, [[r0, g0, b0], [r1, g1, b1]].map(|color| color.map(|wide| wide >> 8)), f64::from(tenths) / 10.0))
}

/// Anticlockwise between the rays through two points, and the ellipse's centre.
fn arc(record: &mut Stream) -> Option<(BezPath, Point)> {
    let (bounds, from, to) = (record.rect()?, record.point()?, record.point()?);
    let (center, radii) = (bounds.center(), bounds.size().to_vec2() / 2.0);
    let angle = |point: Point| ((point.y - center.y) * radii.x).atan2((point.x - center.x) * radii.y);
    let sweep = (angle(to) - angle(from)).rem_euclid(TAU) - TAU;
    Some((Arc::new(center, radii, angle(from), sweep, 0.0).to_path(0.5), center))
}
