//! Files that a deck links to. They are looked for only in a folder that the user names, and only by file name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use kinedeck_model::{Limit, Limits, Media, MediaFile, Warning};

use crate::ReadError;
use crate::package::Package;

#[derive(Default)]
pub struct LinkedFiles {
    /// The folder's files by name; `None` if no folder was named.
    files: Option<BTreeMap<String, PathBuf>>,
    loaded: Mutex<BTreeMap<PathBuf, Arc<Media>>>,
    limits: Limits,
}

impl LinkedFiles {
    pub fn in_folder(folder: &Path, limits: Limits) -> std::io::Result<Self> {
        let files = folder.read_dir()?.flatten().filter(|entry| entry.path().is_file());
        let files = files.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect();
        Ok(Self { files: Some(files), limits, ..Self::default() })
    }

    /// False if neither the folder nor the package holds anything but markup, pictures and embedded documents.
    pub(crate) fn may_hold_sound(&self, package: Option<&Package>) -> bool {
        let silent = "bin bmp docx emf fntdata gif jpeg jpg pdf png rdf rels svg svm tif tiff vml wdp wmf xlsx xml";
        let may_be_sound = |name: &str| {
            name.rsplit_once('.').is_some_and(|(_, extension)| !silent.split(' ').any(|known| known == extension))
        };
        self.files.is_some() || package.is_some_and(|package| package.names().any(may_be_sound))
    }

    pub(crate) fn picture(&self, address: &str) -> Result<Arc<Media>, Warning> {
        self.load(address, &|cause| Warning::dropped("linked-picture", format!("the picture {address:?} {cause}")))
    }

    pub(crate) fn recording(self: &Arc<Self>, address: &str) -> MediaFile {
        let (links, own) = (self.clone(), address.to_owned());
        let warn =
            |address: &str, cause| Warning::dropped("linked-media", format!("the recording {address:?} {cause}"));
        MediaFile::lazy(address, move || links.load(&own, &|cause| warn(&own, cause)))
    }

    fn load(&self, address: &str, warn: &dyn Fn(String) -> Warning) -> Result<Arc<Media>, Warning> {
        let written = address.rsplit(['/', '\\']).next().unwrap_or(address);
        let name = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
        let advice = || format!("is only linked; embed it, or name a folder that holds {name:?} with --linked-files");
        let files = self.files.as_ref().ok_or_else(|| warn(advice()))?;
        let in_any_case =
            || files.iter().find(|(own, _)| own.to_lowercase() == name.to_lowercase()).map(|(_, path)| path);
        let path = files.get(written).or_else(|| files.get(&*name)).or_else(in_any_case);
        let path =
            path.ok_or_else(|| warn(format!("is only linked, and the --linked-files folder holds no {name:?}")))?;

        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(media) = loaded.get(path) {
            return Ok(media.clone());
        }
        let unreadable = |cause| warn(format!("cannot be read from {}: {cause}", path.display()));
        let used: u64 = loaded.values().map(|media| media.bytes.len() as u64).sum();
        let total = used.saturating_add(path.metadata().map_err(unreadable)?.len());
        self.limits.check(Limit::INFLATED_BYTES, total, format_args!("with {name:?}, the deck"))?;
        let media = Media { name: name.into(), bytes: std::fs::read(path).map_err(unreadable)?.into() };
        Ok(loaded.entry(path.clone()).or_insert(Arc::new(media)).clone())
    }
}

/// The part of this name, as sound or video.
pub fn packaged_recording(package: &Arc<Package>, name: &str) -> MediaFile {
    let (package, own) = (package.clone(), name.to_owned());
    MediaFile::lazy(name, move || {
        package.media(&own).map_err(|error| match error {
            ReadError::MissingPart(_) => missing_recording(&own),
            other => other.into_warning("damaged-media"),
        })
    })
}

fn missing_recording(name: &str) -> Warning {
    Warning::dropped("missing-media", format!("the recording {name:?} is not in the file; insert it again"))
}
