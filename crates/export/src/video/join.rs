//! Joins MP4s that were rendered apart.

use std::path::Path;

use super::{captions, mp4};
use crate::{ExportError, Output};

/// Joins MP4 files that kinedeck rendered with the same size, frame rate and encoder.
///
/// Pictures are copied as they are. Sound is encoded again, so that it has no gap. Subtitles and chapters carry over.
pub fn join(parts: &[impl AsRef<Path>], output: impl AsRef<Path>) -> Result<(), ExportError> {
    let output = output.as_ref();
    let refusal = |path: &Path, cause: &dyn ToString| {
        ExportError::Failed(format!("cannot join {}: {}", path.display(), cause.to_string()))
    };
    if !output
        .extension()
        .is_some_and(|extension| ["mp4", "m4v"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    {
        return Err(refusal(output, &"only MP4 can be joined"));
    }
    let target = output.canonicalize().ok();
    let mut movies = parts.iter().map(AsRef::as_ref).map(|path| {
        if target.is_some() && path.canonicalize().ok() == target {
            return Err(refusal(path, &"it is also the output"));
        }
        mp4::read(path).map(|movie| (path, movie)).map_err(|cause| refusal(path, &cause))
    });
    let (_, mut whole) = movies.next().unwrap_or_else(|| Err(refusal(output, &"no parts were given")))?;
    let mut sounds = vec![(std::mem::take(&mut whole.sound), whole.length())];
    for part in movies {
        let (path, part) = part?;
        let sets = std::mem::take(&mut whole.sets).merged(part.sets).filter(|_| part.rate == whole.rate);
        whole.sets = sets.ok_or_else(|| refusal(path, &"its size, frame rate or encoder is not the first part's"))?;
        let start = whole.length();
        whole.subtitles.extend(part.subtitles.into_iter().map(|subtitle| subtitle.delayed(start)));
        whole.chapters.extend(part.chapters.into_iter().map(|chapter| chapter.delayed(start)));
        whole.frames.extend(part.frames);
        sounds.push((part.sound, whole.length()));
    }
    let mut output = Output::create(output)?;
    whole.sound = mp4::join_sound(&sounds, output.folder()).map_err(|cause| output.error(cause))?;
    whole.chapters = captions::merged(whole.chapters);
    mp4::write(&whole, &mut output).map_err(|cause| output.error(cause))?;
    output.finish().map(drop)
}
