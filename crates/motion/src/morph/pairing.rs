//! Which shape of the old slide becomes which of the new one.

use std::collections::BTreeMap;
use std::sync::Arc;

use kinedeck_layout::StagedShape;
use kinedeck_model::{Content, Geometry, Shape};

pub type Pair = [Arc<StagedShape>; 2];

/// A name that starts with this matches the same name, and nothing else.
const FORCED: &str = "!!";
/// Of many look-alikes, only so many are searched for the nearest.
const MOST_RIVALS: usize = 64;

/// Shapes match if a clue says the same of both. `None` says nothing.
type Clue = fn(&StagedShape) -> Option<String>;

/// Strongest first.
const CLUES: &[Clue] = &[
    |staged| staged.shape.name.starts_with(FORCED).then(|| staged.shape.name.clone()),
    |staged| alike(staged, staged.shape.lineage.clone()?),
    |staged| alike(staged, format!("{}\n{}", staged.shape.name, content(&staged.shape)?)),
    |staged| alike(staged, content(&staged.shape)?),
    |staged| alike(staged, format!("{:?} {}", staged.shape.id, staged.shape.name)),
    |staged| alike(staged, Some(staged.shape.name.clone()).filter(|name| !name.is_empty())?),
    |staged| alike(staged, format!("{:?}", staged.shape.placeholder?)),
    |staged| alike(staged, format!("{:?}", staged.fill_color)).filter(|_| content(&staged.shape).is_none()),
    |staged| alike(staged, String::new()).filter(|_| content(&staged.shape).is_none()),
];
/// The first so many are sure enough to follow a shape into or out of a group.
const SURE_CLUES: usize = 4;

/// `detail`, for shapes of one kind and geometry only.
fn alike(staged: &StagedShape, detail: String) -> Option<String> {
    let shape = &staged.shape;
    let kind = match (&shape.content, &shape.geometry) {
        _ if shape.name.starts_with(FORCED) => return None,
        (Content::Group(_), _) => "group".into(),
        (Content::Picture(_), _) => "picture".into(),
        (Content::Table(_), _) => "table".into(),
        (Content::Connector { .. }, _) => "connector".into(),
        (Content::Plain, Geometry::Rectangle) => "rect".into(),
        (Content::Plain, Geometry::Preset { name, .. }) => name.clone(),
        (Content::Plain, Geometry::Custom(custom)) => {
            format!("{:?}", custom.paths.iter().map(|path| path.segments.len()).collect::<Vec<_>>())
        }
        // Charts do not morph.
        _ => return None,
    };
    Some(format!("{kind}\n{detail}"))
}

/// Its text and pictures, and those of its members.
fn content(shape: &Shape) -> Option<String> {
    let picture = if let Content::Picture(picture) = &shape.content { picture.sources.first() } else { None };
    let own =
        shape.text.iter().map(|paragraph| paragraph.plain_text()).chain(picture.map(|media| format!("{media:?}")));
    let all: String = own.chain(shape.members().iter().filter_map(|member| content(member))).collect();
    (!all.trim().is_empty()).then_some(all)
}

/// Groups and their members alike.
pub fn pairs(old: &[Arc<StagedShape>], new: &[Arc<StagedShape>]) -> Vec<Pair> {
    let (mut pairs, mut strays) = (Vec::new(), [Vec::new(), Vec::new()]);
    among_siblings([old.to_vec(), new.to_vec()], &mut pairs, &mut strays);
    let mut leaves = strays.map(|strays| flattened(&strays));
    leaves.iter_mut().for_each(|shapes| shapes.retain(|shape| shape.members.is_empty()));
    pairs.extend(by_clues(&mut leaves, &CLUES[..SURE_CLUES]));
    pairs
}

/// With their members at every depth, back to front.
pub fn flattened(shapes: &[Arc<StagedShape>]) -> Vec<Arc<StagedShape>> {
    shapes.iter().flat_map(|shape| [shape.clone()].into_iter().chain(flattened(&shape.members))).collect()
}

type Shapes = [Vec<Arc<StagedShape>>; 2];

fn among_siblings(mut shapes: Shapes, pairs: &mut Vec<Pair>, strays: &mut Shapes) {
    for pair in by_clues(&mut shapes, CLUES) {
        among_siblings(pair.each_ref().map(|shape| shape.members.clone()), pairs, strays);
        pairs.push(pair);
    }
    strays.iter_mut().zip(shapes).for_each(|(strays, rest)| strays.extend(rest));
}

/// Takes the shapes that match out of `shapes`.
fn by_clues(shapes: &mut Shapes, clues: &[Clue]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for clue in clues {
        let mut rivals: BTreeMap<Option<String>, Shapes> = BTreeMap::new();
        for (side, shapes) in shapes.iter_mut().enumerate() {
            shapes.drain(..).for_each(|shape| rivals.entry(clue(&shape)).or_default()[side].push(shape));
        }
        for (said, [mut old, mut new]) in rivals {
            while said.is_some() && !old.is_empty() && !new.is_empty() {
                let [from, to] = nearest(&old, &new);
                pairs.push([old.remove(from), new.remove(to)]);
            }
            shapes[0].extend(old);
            shapes[1].extend(new);
        }
    }
    pairs
}

/// The indices of the two that are closest in place and size.
fn nearest(old: &[Arc<StagedShape>], new: &[Arc<StagedShape>]) -> [usize; 2] {
    let distance = |&[from, to]: &[usize; 2]| {
        old[from].center.distance(new[to].center) + (old[from].size - new[to].size).to_vec2().length()
    };
    let searched = if old.len() > MOST_RIVALS { 1 } else { old.len() };
    let candidates = (0..searched).flat_map(|from| (0..new.len().min(MOST_RIVALS)).map(move |to| [from, to]));
    candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
}
