use crate::SlideId;

/// What a click on a shape or a run of text does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The address as written. Nothing fetches it.
    Url(String),
    GoTo(SlideId),
    NextSlide,
    PreviousSlide,
    FirstSlide,
    LastSlide,
    LastViewedSlide,
    EndShow,
    CustomShow {
        name: String,
        then_return: bool,
    },
}

impl Action {
    /// The address of a link to the web or to mail. Other schemes could open files or start programs.
    pub fn safe_url(&self) -> Option<&str> {
        let Self::Url(url) = self else { return None };
        let (scheme, _) = url.trim().split_once(':')?;
        ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe)).then(|| url.trim())
    }
}
