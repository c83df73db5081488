//! Patching by property: XML is made for the old value and for the new, and only what differs is put into the file's.
//!
//! So each property has one writer, which serves new elements too, and whatever the model does not hold is spared.

use crate::write::Xml;
use crate::write::namespaces::local;
use crate::xml::Walk;

const FILL: &str = "noFill solidFill gradFill blipFill pattFill grpFill";
const EFFECTS: &str = "effectLst effectDag";

/// The children of an element, in the schema's order. Each slot names those that stand for one another.
/// An element that has no slots is replaced whole.
fn slots(element: &str) -> &'static [&'static str] {
    match element {
        "presentation" => &[
            "sldMasterIdLst",
            "notesMasterIdLst",
            "handoutMasterIdLst",
            "sldIdLst",
            "sldSz",
            "notesSz",
            "smartTags",
            "embeddedFontLst",
            "custShowLst",
            "photoAlbum",
            "custDataLst",
            "kinsoku",
            "defaultTextStyle",
            "modifyVerifier",
            "extLst",
        ],
        "presentationPr" => &["htmlPubPr", "webPr", "prnPr", "showPr", "clrMru", "extLst"],
        "showPr" => &["present browse kiosk", "sldAll sldRg custShow", "penClr", "extLst"],
        "sld" | "sldLayout" | "sldMaster" => {
            &["cSld", "clrMap clrMapOvr", "sldLayoutIdLst", "transition", "timing", "hf", "txStyles", "extLst"]
        }
        "cSld" => &["bg", "spTree", "custDataLst", "controls", "extLst"],
        "custDataLst" => &["custData", "tags"],
        "spTree" | "grpSp" => &["nvGrpSpPr", "grpSpPr", SHAPES, "extLst"],
        "sp" | "pic" | "cxnSp" => &["nvSpPr nvPicPr nvCxnSpPr", "blipFill", "spPr", "style", "txBody", "extLst"],
        "graphicFrame" | "contentPart" => &["nvGraphicFramePr nvContentPartPr", "xfrm", "graphic", "extLst"],
        "nvSpPr" | "nvPicPr" | "nvCxnSpPr" | "nvGrpSpPr" | "nvGraphicFramePr" => {
            &["cNvPr", "cNvSpPr cNvPicPr cNvCxnSpPr cNvGrpSpPr cNvGraphicFramePr", "nvPr"]
        }
        "cNvPr" => &["hlinkClick", "hlinkHover", "extLst"],
        "cNvCxnSpPr" => &["cxnSpLocks", "stCxn", "endCxn", "extLst"],
        "nvPr" => &["ph", "audioCd wavAudioFile audioFile videoFile quickTimeFile", "custDataLst", "extLst"],
        "spPr" | "grpSpPr" => &["xfrm", "prstGeom custGeom", FILL, "ln", EFFECTS, "scene3d", "sp3d", "extLst"],
        "blipFill" => &["blip", "srcRect", "tile stretch"],
        "blip" => &["alphaModFix grayscl biLevel lum duotone clrChange", "extLst"],
        "ln" | "lnL" | "lnR" | "lnT" | "lnB" | "lnTlToBr" | "lnBlToTr" => {
            &[FILL, "prstDash custDash", "round bevel miter", "headEnd", "tailEnd", "extLst"]
        }
        "effectLst" => &["blur", "fillOverlay", "glow", "innerShdw", "outerShdw prstShdw", "reflection", "softEdge"],
        "txBody" => &["bodyPr", "lstStyle", "p"],
        "bodyPr" => &["prstTxWarp", "noAutofit normAutofit spAutoFit", "scene3d", "sp3d flatTx", "extLst"],
        "lstStyle" => &[
            "defPPr", "lvl1pPr", "lvl2pPr", "lvl3pPr", "lvl4pPr", "lvl5pPr", "lvl6pPr", "lvl7pPr", "lvl8pPr",
            "lvl9pPr", "extLst",
        ],
        "p" => &["pPr", RUNS, "endParaRPr"],
        "r" | "br" | "fld" => &["rPr", "pPr", "t"],
        "rPr" | "defRPr" | "endParaRPr" => &[
            "ln",
            FILL,
            EFFECTS,
            "highlight",
            "uLnTx uLn",
            "uFillTx uFill",
            "latin",
            "ea",
            "cs",
            "sym",
            "hlinkClick",
            "hlinkMouseOver",
            "rtl",
            "extLst",
        ],
        "tbl" => &["tblPr", "tblGrid", "tr"],
        "tblPr" => &[FILL, EFFECTS, "tableStyle tableStyleId", "extLst"],
        "tblGrid" | "tr" => &["gridCol tc", "extLst"],
        "tc" => &["txBody", "tcPr", "extLst"],
        "tcPr" => &["lnL", "lnR", "lnT", "lnB", "lnTlToBr", "lnBlToTr", "cell3D", FILL, "headers", "extLst"],
        "timing" => &["tnLst", "bldLst", "extLst"],
        "par" | "seq" | "excl" => &["cTn", "prevCondLst", "nextCondLst"],
        "set" | "anim" | "animClr" | "animEffect" | "animMotion" | "animRot" | "animScale" | "cmd" | "audio"
        | "video" => &["cBhvr cMediaNode", "tavLst", "progress", "by", "from", "to", "rCtr"],
        "cBhvr" | "cMediaNode" => &["cTn", "tgtEl", "attrNameLst"],
        "cTn" => &["stCondLst", "endCondLst", "endSync", "iterate", "childTnLst", "subTnLst"],
        _ if element.ends_with("pPr") || element == "defPPr" => &[
            "lnSpc",
            "spcBef",
            "spcAft",
            "buClrTx buClr",
            "buSzTx buSzPct buSzPts",
            "buFontTx buFont",
            "buNone buAutoNum buChar buBlip",
            "tabLst",
            "defRPr",
            "extLst",
        ],
        _ => &[],
    }
}

pub const SHAPES: &str = "sp pic cxnSp grpSp graphicFrame contentPart";
pub const RUNS: &str = "r br fld m";

/// Whether an element inherits what it does not say, so that it can be added with the changes alone.
fn is_sparse(element: &str) -> bool {
    element.ends_with("Pr") || element.starts_with("ln") || matches!(element, "lstStyle" | "txBody")
}

/// The name of a child, or of what it offers in several forms.
pub fn kind<'x>(child: &'x Xml) -> &'x str {
    match child.name() {
        "AlternateContent" => match child.source() {
            Some(source) => source.elements().flat_map(Walk::elements).next().name(),
            None => child.opened().flat_map(Xml::opened).next().map_or("", Xml::name),
        },
        name => name,
    }
}

fn slot(slots: &[&str], name: &str) -> Option<usize> {
    slots.iter().position(|slot| slot.split(' ').any(|listed| listed == name))
}

/// Editing the children of an element by the schema's order.
pub trait Slots<'a> {
    /// Puts `children` in place of those in the slot of `name`.
    fn put(&mut self, name: &str, children: impl IntoIterator<Item = Xml<'a>>);
    /// The child of this name, which is added if there is none.
    fn entry(&mut self, name: &str) -> &mut Xml<'a>;
    /// Makes the changes that turn `old` into `new`.
    fn merge(&mut self, old: &Xml, new: &Xml<'a>);
    /// As [`Self::merge`], for a sparse child that may be missing.
    fn merge_child(&mut self, old: &Xml, new: &Xml<'a>);
    /// Sets or removes the content of one entry of its `extLst`, whose prefix is `a` or `p`.
    fn set_extension(&mut self, prefix: &str, uri: &str, content: Option<Xml<'a>>);
}

impl<'a> Slots<'a> for Xml<'a> {
    fn put(&mut self, name: &str, children: impl IntoIterator<Item = Xml<'a>>) {
        let slots = slots(self.name());
        let own = slot(slots, local(name));
        let is_old =
            |child: &Xml| if own.is_some() { slot(slots, kind(child)) == own } else { child.name() == local(name) };
        self.replace_before(is_old, children, |child| own.is_some() && slot(slots, kind(child)) > own);
    }

    fn entry(&mut self, name: &str) -> &mut Xml<'a> {
        if self.child_mut(local(name)).is_none() {
            self.put(name, [Xml::new(name)]);
        }
        self.ensure_child(name, &[])
    }

    fn merge(&mut self, old: &Xml, new: &Xml<'a>) {
        for (name, _) in old.attributes().iter().filter(|(name, _)| new.get(name).is_none()) {
            self.remove(name);
        }
        for (name, value) in new.attributes().iter().filter(|(name, value)| old.get(name) != Some(value)) {
            self.set(name, value);
        }
        let slots = slots(new.name());
        let mut places: Vec<_> =
            old.opened().chain(new.opened()).filter_map(|child| slot(slots, child.name())).collect();
        places.sort_unstable();
        places.dedup();
        for place in places {
            let was: Vec<_> = old.opened().filter(|child| slot(slots, child.name()) == Some(place)).collect();
            let is: Vec<_> = new.opened().filter(|child| slot(slots, child.name()) == Some(place)).collect();
            match (&was[..], &is[..]) {
                _ if was == is => {}
                ([], [is]) if is_merged(self, None, is) => self.merge_child(&Xml::new(is.name()), is),
                ([was], [is]) if is_merged(self, Some(was), is) => self.merge_child(was, is),
                _ => self.put(slots[place].split(' ').next().unwrap_or_default(), is.into_iter().cloned()),
            }
        }
    }

    fn merge_child(&mut self, old: &Xml, new: &Xml<'a>) {
        if old != new {
            self.entry(new.qualified_name()).merge(old, new);
        }
    }

    fn set_extension(&mut self, prefix: &str, uri: &str, content: Option<Xml<'a>>) {
        if content.is_none() && self.child_mut("extLst").is_none() {
            return;
        }
        let entry = content.map(|content| Xml::new(&format!("{prefix}:ext")).with("uri", uri).with_child(content));
        let list = self.entry(&format!("{prefix}:extLst"));
        list.replace_before(|entry| entry.get("uri") == Some(uri), entry, |_| false);
        if list.elements_mut().next().is_none() {
            self.put("extLst", None);
        }
    }
}

/// Whether a child that differs is edited rather than replaced. What a picture's element holds belongs to that picture.
fn is_merged(parent: &mut Xml, old: Option<&Xml>, new: &Xml) -> bool {
    !slots(new.name()).is_empty()
        && old.is_none_or(|old| old.name() == new.name())
        && old.and_then(|old| old.get("r:embed")) == new.get("r:embed")
        && (is_sparse(new.name()) || parent.child_mut(new.name()).is_some())
}
