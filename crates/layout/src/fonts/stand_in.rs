//! What to use for a family that is not installed, and the measures that the missing family has.

use std::sync::LazyLock;

use super::Extents;

pub struct StandIn {
    /// In lower case, separated by commas. The first is the key to its [`Advances`].
    names: &'static str,
    /// Best first. Each list ends in a built-in family.
    pub families: &'static [&'static str],
    pub width: Width,
    pub extents: Option<Extents>,
    /// For families whose regular style is heavy.
    pub least_weight: u16,
}

#[derive(Clone, Copy)]
pub enum Width {
    /// The stand-in has the same advances, or nothing is known.
    Same,
    /// The mean advance in running text.
    TimesArial(f64),
    /// The advance of a monospaced family, in ems.
    Fixed(f64),
}

const GROTESQUE: &[&str] = &["Liberation Sans"];
const HUMANIST: &[&str] = &["Carlito"];
const OPEN: &[&str] = &["Noto Sans", "Open Sans", "Selawik"];
const SEGOE: &[&str] = &["Selawik"];
const WIDE: &[&str] = &["DejaVu Sans", "Liberation Sans"];
const GEOMETRIC: &[&str] = &["URW Gothic", "TeX Gyre Adventor", "Liberation Sans"];
const ROMAN: &[&str] = &["Liberation Serif"];
const STURDY: &[&str] = &["Gelasio"];
const PALATINO: &[&str] = &["Palatino", "P052", "TeX Gyre Pagella", "Caladea"];
const TYPEWRITER: &[&str] = &["Liberation Mono"];
const CONSOLE: &[&str] = &["DejaVu Sans Mono", "Liberation Mono"];

const fn twin(names: &'static str, families: &'static [&'static str]) -> StandIn {
    StandIn { names, families, width: Width::Same, extents: None, least_weight: 0 }
}

/// `measures` are the width as a multiple of Arial's, the ascent and the descent.
const fn like(names: &'static str, families: &'static [&'static str], measures: [f64; 3]) -> StandIn {
    let [ratio, ascent, descent] = measures;
    StandIn { width: Width::TimesArial(ratio), extents: Some(Extents { ascent, descent }), ..twin(names, families) }
}

/// `measures` are the advance, the ascent and the descent.
const fn fixed(names: &'static str, families: &'static [&'static str], measures: [f64; 3]) -> StandIn {
    StandIn { width: Width::Fixed(measures[0]), ..like(names, families, measures) }
}

const fn heavy(stand_in: StandIn) -> StandIn {
    StandIn { least_weight: 700, ..stand_in }
}

static STAND_INS: &[StandIn] = &[
    twin("calibri", HUMANIST),
    twin("starsymbol,opensymbol", &["OpenSymbol", "Liberation Sans"]),
    twin("calibri light", HUMANIST),
    twin("cambria,cambria math", &["Caladea"]),
    twin("arial,helvetica,arimo,albany,albany amt,arial unicode ms,microsoft sans serif,freesans", GROTESQUE),
    twin("times new roman,times,tinos,thorndale,thorndale amt,freeserif", ROMAN),
    twin("courier new,courier,cousine,cumberland,cumberland amt,courier 10 pitch,freemono", TYPEWRITER),
    StandIn { width: Width::Same, ..like("georgia", STURDY, [1.0, 0.917, 0.219]) },
    StandIn { width: Width::Same, ..like("segoe ui,segoe,segoe ui symbol,segoe ui emoji", SEGOE, [1.0, 1.079, 0.251]) },
    like("segoe ui light", SEGOE, [0.955, 1.079, 0.251]),
    like("segoe ui semilight", SEGOE, [0.975, 1.079, 0.251]),
    like("segoe ui semibold", SEGOE, [0.96, 1.079, 0.251]),
    like("wingdings,wingdings 2,wingdings 3,webdings", GROTESQUE, [1.0, 0.899, 0.211]),
    StandIn { width: Width::Same, ..like("symbol", ROMAN, [1.0, 1.005, 0.22]) },
    heavy(like("arial black", GROTESQUE, [1.2, 1.101, 0.31])),
    heavy(like("impact,haettenschweiler", GROTESQUE, [0.9, 1.009, 0.211])),
    like("arial narrow,liberation sans narrow", GROTESQUE, [0.82, 0.936, 0.212]),
    like("helvetica neue", GROTESQUE, [1.009, 0.952, 0.213]),
    like("aptos", GROTESQUE, [0.975, 0.939, 0.282]),
    like("aptos display", GROTESQUE, [0.92, 0.939, 0.282]),
    like("aptos narrow", GROTESQUE, [0.89, 0.939, 0.282]),
    like("verdana", WIDE, [1.149, 1.005, 0.21]),
    like("dejavu sans,bitstream vera sans", WIDE, [1.14, 0.928, 0.236]),
    like("tahoma", GROTESQUE, [1.004, 1.0, 0.207]),
    like("trebuchet ms", &["Noto Sans", "Liberation Sans"], [1.023, 0.939, 0.222]),
    like("lucida grande,lucida sans,lucida sans unicode", OPEN, [1.103, 0.967, 0.211]),
    like("comic sans ms", &["Comic Relief", "Comic Neue", "Carlito"], [1.05, 1.102, 0.291]),
    like("corbel", HUMANIST, [0.925, 0.952, 0.269]),
    like("candara", HUMANIST, [0.95, 0.952, 0.269]),
    like("gill sans mt,gill sans", HUMANIST, [0.905, 0.929, 0.23]),
    like("tw cen mt", HUMANIST, [0.9, 0.856, 0.233]),
    like("franklin gothic", GROTESQUE, [0.94, 0.917, 0.217]),
    like("century gothic", GEOMETRIC, [1.09, 1.006, 0.22]),
    like("avenir", GROTESQUE, [1.02, 1.0, 0.366]),
    like("avenir next,avenir next lt pro", GROTESQUE, [1.04, 1.0, 0.366]),
    like("open sans", OPEN, [1.051, 1.069, 0.293]),
    like("noto sans,droid sans", OPEN, [1.063, 1.069, 0.293]),
    like("roboto", GROTESQUE, [0.998, 0.928, 0.244]),
    like("roboto condensed", GROTESQUE, [0.888, 0.928, 0.244]),
    like("lato", HUMANIST, [0.977, 0.987, 0.213]),
    like("montserrat", GROTESQUE, [1.128, 0.968, 0.251]),
    like("raleway", GROTESQUE, [1.039, 0.94, 0.234]),
    like("poppins", GROTESQUE, [1.122, 1.05, 0.35]),
    like("inter", GROTESQUE, [1.071, 0.969, 0.241]),
    like("ubuntu", OPEN, [1.021, 0.932, 0.189]),
    like("source sans pro,source sans 3", HUMANIST, [0.938, 0.984, 0.273]),
    like("nunito,nunito sans", SEGOE, [1.014, 1.011, 0.353]),
    like("oswald", GROTESQUE, [0.814, 1.193, 0.289]),
    like("pt sans", HUMANIST, [0.967, 1.018, 0.276]),
    like("quattrocento sans", SEGOE, [0.971, 0.848, 0.26]),
    like("fira sans", OPEN, [1.027, 0.935, 0.265]),
    like("ibm plex sans", GROTESQUE, [1.012, 1.025, 0.275]),
    like("work sans", GROTESQUE, [1.119, 0.93, 0.243]),
    like("cantarell", OPEN, [1.048, 1.094, 0.322]),
    like("constantia", STURDY, [0.99, 0.952, 0.269]),
    like("garamond,eb garamond", ROMAN, [0.864, 0.862, 0.263]),
    like("palatino linotype,book antiqua,palatino", PALATINO, [0.99, 0.923, 0.282]),
    like("bookman old style", &["URW Bookman", "Gelasio"], [1.11, 0.942, 0.232]),
    like("century schoolbook,century", &["C059", "Gelasio"], [1.04, 0.985, 0.217]),
    like("rockwell,roboto slab", &["Caladea"], [1.055, 0.946, 0.229]),
    like("merriweather", STURDY, [1.088, 0.984, 0.273]),
    like("playfair display", STURDY, [1.014, 1.082, 0.251]),
    like("noto serif,droid serif", STURDY, [1.079, 1.069, 0.293]),
    like("dejavu serif", STURDY, [1.15, 0.928, 0.236]),
    fixed("consolas", TYPEWRITER, [0.5498, 0.92, 0.251]),
    fixed("lucida console,lucida sans typewriter", CONSOLE, [0.6025, 0.789, 0.211]),
    fixed("menlo,dejavu sans mono,bitstream vera sans mono,hack", CONSOLE, [0.602, 0.928, 0.236]),
    fixed("monaco", CONSOLE, [0.6, 1.0, 0.25]),
    fixed("cascadia code,cascadia mono", CONSOLE, [0.586, 0.928, 0.234]),
    fixed("andale mono", TYPEWRITER, [0.6, 0.907, 0.218]),
    fixed("source code pro,fira code,fira mono,jetbrains mono,roboto mono", TYPEWRITER, [0.6, 1.0, 0.28]),
    fixed("ubuntu mono,inconsolata", TYPEWRITER, [0.5, 0.84, 0.18]),
    // East Asian families. These stand in for their Latin letters; the rest comes from an installed font.
    like("meiryo,メイリオ", WIDE, [1.11, 1.06, 0.44]),
    like("meiryo ui", WIDE, [1.11, 1.06, 0.21]),
    like("yu gothic,游ゴシック", OPEN, [1.07, 0.995, 0.292]),
    like("yu gothic ui", SEGOE, [0.995, 1.079, 0.251]),
    like("ms pgothic,ｍｓ ｐゴシック,ms ui gothic", GROTESQUE, [0.94, 0.859, 0.141]),
    fixed("ms gothic,ｍｓ ゴシック,ms mincho,ｍｓ 明朝", TYPEWRITER, [0.5, 0.859, 0.141]),
    fixed("simsun,宋体,nsimsun,新宋体,simhei,黑体,kaiti,楷体,fangsong,仿宋", TYPEWRITER, [0.5, 0.859, 0.141]),
    like("microsoft yahei,微软雅黑,microsoft yahei ui", SEGOE, [1.08, 1.058, 0.262]),
    like("microsoft jhenghei,微軟正黑體", SEGOE, [1.06, 1.076, 0.254]),
    like("dengxian,等线", SEGOE, [0.97, 0.81, 0.232]),
    like("malgun gothic,맑은 고딕", SEGOE, [1.04, 1.088, 0.242]),
];

/// The copy of a PostScript family that Impress uses where it is installed. Its lines are closer than the stand-in's.
pub fn postscript_copy(name: &str) -> Option<&'static str> {
    match name {
        "helvetica" => Some("Nimbus Sans"),
        "times" => Some("Nimbus Roman"),
        "courier" => Some("Nimbus Mono PS"),
        _ => None,
    }
}

/// With the key to its [`Advances`]. `name` is in lower case.
pub fn find(name: &str) -> Option<(&'static str, &'static StandIn)> {
    let stand_in = STAND_INS.iter().find(|stand_in| stand_in.names.split(',').any(|known| known == name))?;
    Some((stand_in.names.split(',').next()?, stand_in))
}

/// Goes by the words in an unknown family's name.
pub fn guess(name: &str) -> (&'static str, &'static StandIn) {
    static KINDS: [StandIn; 3] = [twin("", TYPEWRITER), twin("", ROMAN), twin("", GROTESQUE)];
    let has = |words: &str| words.split(' ').any(|word| name.contains(word));
    let is_monospaced =
        has("mono code courier consol typewriter terminal fixed iosevka hasklig pragmata") && !has("monotype unicode");
    let is_serif = !has("sans")
        && has(
            "serif roman times garamond baskerville bodoni caslon libertine minion mincho 明朝 antiqua didot goudy \
            perpetua calisto sitka sylfaen slab lora crimson cormorant charter",
        );
    (
        "",
        &KINDS[if is_monospaced {
            0
        } else if is_serif {
            1
        } else {
            2
        }],
    )
}

/// About how wide a family's Arabic is beside Noto's, which is much wider than most. `name` is in lower case.
pub fn arabic_width(name: &str) -> f64 {
    if ["tahoma", "segoe", "dubai"].iter().any(|family| name.starts_with(family)) { 0.9 } else { 0.7 }
}

/// About how many ems kana take. `name` is in lower case.
pub fn kana_width(name: &str) -> f64 {
    match name {
        "ms pgothic" | "ｍｓ ｐゴシック" | "ms pmincho" | "ｍｓ ｐ明朝" => 0.87,
        _ if ["meiryo ui", "yu gothic ui", "ms ui gothic"].iter().any(|family| name.starts_with(family)) => 0.77,
        _ => 1.0,
    }
}

/// A family's advances for printable ASCII, in thousandths of an em; zero where unknown.
pub struct Advances(Vec<u16>);

impl Advances {
    /// In ems.
    pub fn of(&self, character: char) -> Option<f64> {
        let advance = *self.0.get((character as usize).checked_sub(' ' as usize)?)?;
        (advance > 0).then(|| f64::from(advance) / 1000.0)
    }
}

pub fn advances(key: &str, bold: bool) -> Option<&'static Advances> {
    static TABLES: LazyLock<Vec<(&str, bool, Advances)>> = LazyLock::new(|| {
        let row = |line: &'static str| {
            let (family, rest) = line.split_once(':')?;
            let (weight, numbers) = rest.split_once(':')?;
            Some((family, weight == "bold", Advances(numbers.split(' ').flat_map(str::parse).collect())))
        };
        include_str!("advances.txt").lines().filter_map(row).collect()
    });
    TABLES.iter().find(|(family, is_bold, _)| *family == key && *is_bold == bold).map(|(.., advances)| advances)
}
