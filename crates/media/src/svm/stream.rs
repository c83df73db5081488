//! The values that records are made of. All are little-endian, and `None` means that the bytes ran out.

use kinedeck_picture::kurbo::{Affine, BezPath, Point, Rect, Shape, Size};

const CURVE_CONTROL: u8 = 2;

#[derive(Clone)]
pub struct Stream<'a> {
    pub rest: &'a [u8],
    /// Of the enclosing block; later versions append fields.
    pub version: u16,
}

impl<'a> Stream<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, version: 0 }
    }

    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }

    pub fn flag(&mut self) -> Option<bool> {
        Some(self.take(1)? != [0])
    }

    pub fn word(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes(self.take(2)?.try_into().ok()?))
    }

    pub fn long(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    pub fn number(&mut self) -> Option<f64> {
        Some(self.long()?.cast_signed().into())
    }

    /// A version, a length, and that many bytes.
    pub fn block(&mut self) -> Option<Self> {
        let (version, length) = (self.word()?, self.long()?);
        Some(Self { rest: self.take(length as usize)?, version })
    }

    pub fn point(&mut self) -> Option<Point> {
        Some(Point::new(self.number()?, self.number()?))
    }

    pub fn size(&mut self) -> Option<Size> {
        Some(self.point()?.to_vec2().to_size())
    }

    pub fn rect(&mut self) -> Option<Rect> {
        Some(Rect::from_points(self.point()?, self.point()?))
    }

    /// As CSS spells it.
    pub fn color(&mut self) -> Option<String> {
        Some(format!("#{:06x}", self.long()? & 0xff_ffff))
    }

    pub fn optional_color(&mut self) -> Option<String> {
        let color = self.color()?;
        Some(if self.flag()? { color } else { "none".into() })
    }

    pub fn byte_string(&mut self) -> Option<String> {
        let length = self.word()?;
        Some(encoding_rs::WINDOWS_1252.decode(self.take(length.into())?).0.into_owned())
    }

    pub fn code_units(&mut self, count: usize) -> Option<Vec<u16>> {
        Some(self.take(count.checked_mul(2)?)?.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
    }

    /// Takes its coordinates to hundredths of a millimetre, or, if it is relative, to those of `current`.
    pub fn map_mode(&mut self, current: Affine) -> Option<Affine> {
        const INCH: f64 = 2540.0;
        let units = [
            1.0,
            10.0,
            100.0,
            1e3,
            INCH / 1e3,
            INCH / 100.0,
            INCH / 10.0,
            INCH,
            INCH / 72.0,
            INCH / 1440.0,
            INCH / 96.0,
        ];
        let mut block = self.block()?;
        let base = units.get(usize::from(block.word()?)).map_or(current, |unit| Affine::scale(*unit));
        let origin = block.point()?.to_vec2();
        let (across, down) = (block.number()? / block.number()?, block.number()? / block.number()?);
        Some(base * Affine::scale_non_uniform(across, down) * Affine::translate(origin)).filter(Affine::is_finite)
    }

    fn points(&mut self) -> Option<Vec<Point>> {
        (0..self.word()?).map(|_| self.point()).collect()
    }

    pub fn polyline(&mut self) -> Option<BezPath> {
        Some(path_through(&self.points()?, &[]))
    }

    /// The exact form of an outline, which follows its flattened one.
    pub fn curve(&mut self) -> Option<BezPath> {
        let mut block = self.block()?;
        let points = block.points()?;
        let flags = if block.flag()? { block.take(points.len())? } else { &[] };
        Some(path_through(&points, flags))
    }

    pub fn polygons(&mut self) -> Option<Vec<BezPath>> {
        (0..self.word()?).map(|_| self.polyline()).collect()
    }

    /// `Some(None)` is the whole plane.
    pub fn region(&mut self) -> Option<Option<BezPath>> {
        let mut block = self.block()?;
        let (_, kind) = (block.word()?, block.word()?);
        if kind < 2 {
            return Some((kind == 1).then(BezPath::new));
        }
        let (mut bands, mut rows) = (BezPath::new(), (0.0, 0.0));
        loop {
            match block.word()? {
                0 => rows = (block.number()?, block.number()?),
                1 => bands.extend(Rect::new(block.number()?, rows.0, block.number()?, rows.1).path_elements(1.0)),
                _ => break,
            }
        }
        let exact = block.version >= 2 && block.flag()?;
        Some(Some(if exact { closed(block.polygons()?) } else { bands }))
    }
}

pub fn closed(outlines: Vec<BezPath>) -> BezPath {
    let mut path = BezPath::new();
    for outline in outlines.into_iter().filter(|outline| !outline.elements().is_empty()) {
        path.extend(outline);
        path.close_path();
    }
    path
}

fn path_through(points: &[Point], flags: &[u8]) -> BezPath {
    let mut path = BezPath::new();
    let mut at = 0;
    while at < points.len() {
        match points[at..] {
            _ if at == 0 => path.move_to(points[0]),
            [first, second, to, ..] if flags.get(at) == Some(&CURVE_CONTROL) => {
                path.curve_to(first, second, to);
                at += 2;
            }
            _ => path.line_to(points[at]),
        }
        at += 1;
    }
    path
}
