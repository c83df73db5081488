//! Hyperlinks and click actions.

use kinedeck_model::Action;

use super::drawing::New;
use super::part::PartWriter;
use crate::write::Xml;

impl PartWriter<'_> {
    /// An `a:hlinkClick`. `None` if it leads to a slide or a show that is gone.
    pub fn action(&self, action: Option<&Action>) -> Option<New> {
        let save = self.job.save;
        let link = |id: String, verb: &str| {
            Xml::new("a:hlinkClick").with("r:id", id).with("action", format!("ppaction://{verb}"))
        };
        let jump = |place: &str| link(String::new(), &format!("hlinkshowjump?jump={place}"));
        Some(match action? {
            Action::Url(address) => Xml::new("a:hlinkClick").with("r:id", self.link_to("hyperlink", address, true)),
            Action::GoTo(slide) => link(self.link_to("slide", save.parts.get(slide)?, false), "hlinksldjump"),
            Action::NextSlide => jump("nextslide"),
            Action::PreviousSlide => jump("previousslide"),
            Action::FirstSlide => jump("firstslide"),
            Action::LastSlide => jump("lastslide"),
            Action::LastViewedSlide => jump("lastslideviewed"),
            Action::EndShow => jump("endshow"),
            Action::CustomShow { name, then_return } => {
                let (id, ending) = (save.custom_shows.get(name)?, if *then_return { "&return=true" } else { "" });
                link(String::new(), &format!("customshow?id={id}{ending}"))
            }
        })
    }
}
