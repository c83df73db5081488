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
