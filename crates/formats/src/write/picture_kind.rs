//! What an embedded picture is, by its content.

/// The usual ending of its file's name, and its media type.
pub fn picture_kind(bytes: &[u8]) -> (&'static str, &'static str) {
    let has = |at: usize, signature: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    let is_svg = || bytes[..bytes.len().min(4096)].windows(4).any(|window| window == b"<svg");
    match bytes {
        _ if has(0, b"\x89PNG") => ("png", "image/png"),
        [0xff, 0xd8, ..] => ("jpg", "image/jpeg"),
        _ if has(0, b"GIF8") => ("gif", "image/gif"),
        _ if has(8, b"WEBP") => ("webp", "image/webp"),
        _ if has(0, b"BM") => ("bmp", "image/bmp"),
        _ if has(0, b"II*\0") || has(0, b"MM\0*") => ("tif", "image/tiff"),
        _ if has(40, b" EMF") => ("emf", "image/x-emf"),
        [0xd7, 0xcd, 0xc6, 0x9a, ..] | [1 | 2, 0, 9, 0, ..] => ("wmf", "image/x-wmf"),
        _ if has(0, b"VCLMTF") => ("svm", "image/x-vclgraphic"),
        _ if has(0, b"%PDF") => ("pdf", "application/pdf"),
        _ if is_svg() => ("svg", "image/svg+xml"),
        _ => ("bin", "application/octet-stream"),
    }
}
