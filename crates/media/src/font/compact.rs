//! The Compact Table Format of MicroType Express, turned back into TrueType.

use super::{Reader, Room};

/// Tables that serve only hinting, some of them packed in ways of their own.
const HINTS: [&[u8]; 6] = [b"cvt ", b"fpgm", b"prep", b"hdmx", b"VDMX", b"LTSH"];
/// In place of a number of contours: the number follows, and then the glyph's box.
const HAS_BOX: usize = 0x7FFF;
/// Where `head` says that `loca` holds 32-bit offsets.
const LONG_OFFSETS_AT: usize = 51;

// The flags of a composite glyph's part.
const WORD_ARGUMENTS: usize = 0x1;
const ONE_SCALE: usize = 0x8;
const MORE_PARTS: usize = 0x20;
const TWO_SCALES: usize = 0x40;
const FOUR_SCALES: usize = 0x80;
const HAS_HINTS: usize = 0x100;

pub fn to_truetype(compact: &[u8], room: &Room) -> Option<Vec<u8>> {
    let mut directory = Reader(compact);
    let (version, count) = (directory.take(4)?, directory.number(2)?);
    directory.take(6)?;
    let (mut tables, mut total) = (Vec::new(), 0);
    for _ in 0..count {
        let (tag, _checksum) = (directory.take(4)?, directory.take(4)?);
        let (offset, length) = (directory.number(4)?, directory.number(4)?);
        if !HINTS.contains(&tag) && tag != b"loca" {
            let table = Reader(compact.get(offset..)?).take(length)?;
            total += length;
            room.holds(total)?;
            tables.push((tag, table.to_vec()));
        }
    }
    let find = |wanted: &[u8]| tables.iter().position(|(tag, _)| *tag == wanted);
    if let (Some(outlines), Some(head), Some(profile)) = (find(b"glyf"), find(b"head"), find(b"maxp")) {
        let (glyphs, offsets) = glyphs(&tables[outlines].1, Reader(tables[profile].1.get(4..)?).number(2)?, room)?;
        tables[outlines].1 = glyphs;
        *tables[head].1.get_mut(LONG_OFFSETS_AT)? = 1;
        tables.push((b"loca", offsets));
    }
    tables.sort_by_key(|(tag, _)| *tag);

    // Readers ignore the search hints and the checksums, which stay zero.
    let mut font = [version, &(tables.len() as u16).to_be_bytes(), &[0; 6]].concat();
    let mut offset = font.len() + 16 * tables.len();
    for (tag, table) in &tables {
        font.extend([*tag, &[0; 4], &(offset as u32).to_be_bytes(), &(table.len() as u32).to_be_bytes()].concat());
        offset += table.len().next_multiple_of(4);
    }
    for (_, table) in tables {
        font.extend(table);
        font.resize(font.len().next_multiple_of(4), 0);
    }
    Some(font)
}

/// The `glyf` and `loca` tables.
fn glyphs(compact: &[u8], count: usize, room: &Room) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut reader = Reader(compact);
    let (mut glyphs, mut offsets) = (Vec::new(), vec![0; 4]);
    for _ in 0..count {
        match reader.number(2)? {
            0 => {}
            HAS_BOX => {
                let (contours, _box) = (reader.number(2)?, reader.take(8)?);
                simple_glyph(&mut reader, contours, &mut glyphs)?;
            }
            contours @ ..HAS_BOX => simple_glyph(&mut reader, contours, &mut glyphs)?,
            _ => composite_glyph(&mut reader, &mut glyphs)?,
        }
        room.holds(glyphs.len())?;
        glyphs.resize(glyphs.len().next_multiple_of(2), 0);
        offsets.extend((glyphs.len() as u32).to_be_bytes());
    }
    Some((glyphs, offsets))
}

fn simple_glyph(reader: &mut Reader, contours: usize, glyphs: &mut Vec<u8>) -> Option<()> {
    let (mut ends, mut last) = (Vec::new(), 0);
    for _ in 0..contours {
        last += short_number(reader)?;
        ends.push(u16::try_from(last).ok()? as i16);
    }
    let flags = reader.take(last + 1)?;
    let steps: Vec<[i16; 2]> = flags.iter().map(|flag| step(reader, flag & 0x7F)).collect::<Option<_>>()?;
    skip_hints(reader)?;

    let (mut at, mut least, mut most) = ([0_i16; 2], [i16::MAX; 2], [i16::MIN; 2]);
    for (step, axis) in steps.iter().flat_map(|step| [(step, 0), (step, 1)]) {
        at[axis] = at[axis].wrapping_add(step[axis]);
        (least[axis], most[axis]) = (least[axis].min(at[axis]), most[axis].max(at[axis]));
    }
    let no_hints = [0];
    glyphs.extend(
        [&[contours as i16][..], &least, &most, &ends, &no_hints].concat().iter().flat_map(|word| word.to_be_bytes()),
    );
    // The high bit marks a control point here; TrueType's low bit marks a point on the curve.
    glyphs.extend(flags.iter().map(|flag| u8::from(flag & 0x80 == 0)));
    glyphs.extend((0..2).flat_map(|axis| steps.iter().flat_map(move |step| step[axis].to_be_bytes())));
    Some(())
}

/// The way from one point to the next. Its `kind` gives the signs, the bits of each axis, and what to add to them.
fn step(reader: &mut Reader, kind: u8) -> Option<[i16; 2]> {
    let kind = usize::from(kind);
    let (bits, base) = match kind {
        0..10 => ([0, 8], [0, kind / 2 * 256]),
        10..20 => ([8, 0], [(kind - 10) / 2 * 256, 0]),
        20..84 => ([4, 4], [(kind - 20) / 16, (kind - 20) / 4 % 4].map(|count| 1 + 16 * count)),
        84..120 => ([8, 8], [(kind - 84) / 12, (kind - 84) / 4 % 3].map(|count| 1 + 256 * count)),
        120..124 => ([12, 12], [0, 0]),
        _ => ([16, 16], [0, 0]),
    };
    let both = reader.number((bits[0] + bits[1]) / 8)?;
    let sizes = [both >> bits[1], both & ((1 << bits[1]) - 1)];
    let is_positive = [kind & 1 != 0, kind & (if kind < 10 { 1 } else { 2 }) != 0];
    Some([0, 1].map(|axis| ((sizes[axis] + base[axis]) as i16).wrapping_mul(if is_positive[axis] { 1 } else { -1 })))
}

fn composite_glyph(reader: &mut Reader, glyphs: &mut Vec<u8>) -> Option<()> {
    glyphs.extend([&[0xFF; 2], reader.take(8)?].concat());
    loop {
        let flags = reader.number(2)?;
        let extras = [(WORD_ARGUMENTS, 2), (ONE_SCALE, 2), (TWO_SCALES, 4), (FOUR_SCALES, 8)];
        let extra: usize = extras.iter().filter(|(flag, _)| flags & flag != 0).map(|(_, bytes)| bytes).sum();
        glyphs.extend(((flags & !HAS_HINTS) as u16).to_be_bytes());
        glyphs.extend(reader.take(4 + extra)?);
        if flags & MORE_PARTS == 0 {
            return if flags & HAS_HINTS == 0 { Some(()) } else { skip_hints(reader) };
        }
    }
}

/// Only the hints' two counts are in this block.
fn skip_hints(reader: &mut Reader) -> Option<()> {
    short_number(reader).and(short_number(reader)).map(drop)
}

/// One byte for small numbers, and up to three for large ones.
fn short_number(reader: &mut Reader) -> Option<usize> {
    match reader.number(1)? {
        253 => reader.number(2),
        254 => Some(506 + reader.number(1)?),
        255 => Some(253 + reader.number(1)?),
        small => Some(small),
    }
}
