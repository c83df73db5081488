use std::sync::Arc;

use kinedeck_model::resolve::frame::{self, Space};
use kinedeck_model::{
    Color, ColorRole, Content, Crop, Deck, Fill, PictureFill, Placeholder, Placement, Shape, ShapeId, Sides, Slide,
    TextRules, all_shapes, change_shapes,
};
use kinedeck_picture::kurbo::{Point, Size, Vec2};

use super::paint::{self, Picture};
use super::{arrange, effect, length, position, table};
use crate::refusal::{require, within};
use crate::tree::Path;
use crate::{Frame, Outline, PictureData, Refusal, ShapeCommand};

pub fn apply(deck: &Deck, slide: &mut Slide, id: ShapeId, command: &ShapeCommand) -> Result<(), Refusal> {
    let path = Path::to(slide, id)?;
    let size = path.frame(slide).size.into();
    match command {
        ShapeCommand::Place(frame) => place(slide, &path, frame)?,
        ShapeCommand::MoveEnd { last, to } => super::ends::move_end(deck, slide, &path, *last, *to)?,
        ShapeCommand::Rename(name) => path.shape_mut(slide).name.clone_from(name),
        ShapeCommand::Describe(text) => path.shape_mut(slide).description.clone_from(text),
        ShapeCommand::SetHidden(hidden) => path.shape_mut(slide).hidden = *hidden,
        ShapeCommand::SetFill(paint) => {
            let fill = paint::fill(deck, "fill", paint, size)?;
            style(deck, slide, &path, "fill", |shape| shape.style.fill = Some(fill.clone()))?;
        }
        ShapeCommand::SetOutline(outline) => {
            paint::outline(&mut Default::default(), outline)?;
            style(deck, slide, &path, "outline", |shape| set_outline(shape, outline))?;
        }
        ShapeCommand::SetShadow(shadow) => {
            let shadow = shadow.as_ref().map(paint::shadow).transpose()?;
            style(deck, slide, &path, "shadow", |shape| {
                let mut effects = shape.style.chain().find_map(|style| style.effects.clone()).unwrap_or_default();
                if effects.shadow != shadow {
                    Arc::make_mut(&mut effects).shadow.clone_from(&shadow);
                    shape.style.effects = Some(effects);
                }
            })?;
        }
        ShapeCommand::SetLink(link) => {
            path.shape_mut(slide).action = link.as_ref().map(|link| paint::action(deck, link)).transpose()?.flatten();
        }
        ShapeCommand::SetPhysics(physics) => {
            effect::check_material(&physics.material)?;
            path.shape_mut(slide).physics = physics.clone();
        }
        ShapeCommand::ReplacePicture(data) => replace_picture(deck, path.shape_mut(slide), data, size)?,
        ShapeCommand::Crop(cuts) => {
            let [left, top, right, bottom] = *cuts;
            cuts.iter().try_for_each(|cut| within("crop", *cut, 0.0, 1.0).map(drop))?;
            require(left + right < 1.0 && top + bottom < 1.0, "crop", "nothing would be left")?;
            picture_of(path.shape_mut(slide))?.crop = Crop::Fractions(Sides { left, top, right, bottom });
        }
        ShapeCommand::Reorder { to } => {
            let shapes = path.neighbours_mut(slide);
            let shape = shapes.remove(path.index);
            shapes.insert((*to).min(shapes.len()), shape);
        }
        ShapeCommand::Duplicate { id, name } => arrange::duplicate(slide, &path, *id, name.as_deref())?,
        ShapeCommand::Ungroup => arrange::ungroup(slide, &path)?,
        ShapeCommand::Delete => arrange::delete(slide, &path),
        ShapeCommand::AddInstrument { id: node, instrument, start, trigger, duration } => {
            let built = super::instrument::build(deck, path.shape(slide), instrument, *duration)?;
            effect::add(slide, *node, built, *start, *trigger)?;
        }
        ShapeCommand::Animate { id: node, effect, start, trigger, paragraph, options } => {
            let built = effect::build(deck, path.shape(slide), effect, *paragraph, options)?;
            effect::add(slide, *node, built, *start, *trigger)?;
        }
    }
    Ok(())
}

/// Styling a group styles its members.
fn style(
    deck: &Deck,
    slide: &mut Slide,
    path: &Path,
    field: &'static str,
    mut change: impl FnMut(&mut Shape),
) -> Result<(), Refusal> {
    let takes_style = |shape: &Shape| {
        matches!(shape.content, Content::Plain | Content::Picture(_) | Content::Connector { .. })
            && !is_fontwork(deck, shape)
    };
    let shape = &mut path.neighbours_mut(slide)[path.index..=path.index];
    require(all_shapes(shape).any(|shape| takes_style(shape)), field, "that of this kind of shape cannot be set")?;
    change_shapes(shape, &takes_style, &mut change);
    Ok(())
}

/// Impress gives Fontwork one paint and a layout of its own, so a file could not keep any other.
pub fn is_fontwork(deck: &Deck, shape: &Shape) -> bool {
    deck.text_rules == TextRules::Impress && shape.style.text_box.warp.as_ref().is_some_and(|warp| !warp.is_empty())
}

fn set_outline(shape: &mut Shape, outline: &Outline) {
    let is_drawn =
        shape.style.chain().find_map(|style| style.line.fill.as_ref()).is_some_and(|fill| *fill != Fill::None);
    if !is_drawn && *outline != Outline::default() {
        shape.style.line.fill = Some(Fill::Solid(Color::theme(ColorRole::Text1)));
    }
    // The caller has checked the values.
    _ = paint::outline(&mut shape.style.line, outline);
}

fn place(slide: &mut Slide, path: &Path, frame: &Frame) -> Result<(), Refusal> {
    let old = path.frame(slide);
    let new = framed(old, frame)?;
    if new.placement() == old.placement() {
        return Ok(());
    }
    let is_level = new.rotation == old.rotation && new.flip == old.flip;
    let is_table = matches!(path.shape(slide).content, Content::Table(_));
    require(is_level || !is_table, "rotation", "a table cannot be turned or flipped")?;
    let placement = path.space(slide).unplace(&new);
    set_placement(path.shape_mut(slide), placement);
    path.refit_groups(slide);
    Ok(())
}

/// `old` with the values that `frame` gives.
pub fn framed(old: frame::Frame, frame: &Frame) -> Result<frame::Frame, Refusal> {
    let side = |field, given: Option<f64>, old| given.map_or(Ok(old), |points| length(field, points).map(|_| points));
    let size = Size::new(side("width", frame.width, old.size.width)?, side("height", frame.height, old.size.height)?);
    let corner = old.center - old.size.to_vec2() / 2.0;
    let coordinate = |field, given: Option<f64>, old| given.map_or(Ok(old), |points| position(field, points));
    let corner = Point::new(coordinate("x", frame.x, corner.x)?, coordinate("y", frame.y, corner.y)?);
    let turned = |degrees| within("rotation", degrees, -1e6, 1e6).map(|degrees| degrees.rem_euclid(360.0));
    let sign = |given: Option<bool>, old| given.map_or(old, |flipped| if flipped { -1.0 } else { 1.0 });
    Ok(frame::Frame {
        center: corner + size.to_vec2() / 2.0,
        size,
        rotation: frame.rotation.map_or(Ok(old.rotation), turned)?,
        flip: Vec2::new(sign(frame.flip_horizontal, old.flip.x), sign(frame.flip_vertical, old.flip.y)),
        ..old
    })
}

/// Whatever is placed by its own coordinates follows: a text area, members, and rows and columns.
pub fn set_placement(shape: &mut Shape, placement: Placement) {
    let old = std::mem::replace(&mut shape.placement, placement);
    if let Some(text) = &mut shape.text_placement {
        let relative = Space::within(&Space::SLIDE.place(&old), old.bounds).unplace(&Space::SLIDE.place(text));
        *text = Space::within(&Space::SLIDE.place(&placement), old.bounds).place(&relative).placement();
    }
    let is_resized = (old.bounds.width, old.bounds.height) != (placement.bounds.width, placement.bounds.height);
    match &mut shape.content {
        Content::Group(group) => group.member_space = group.member_space.or(Some(old.bounds)),
        Content::Table(table) if is_resized => table::resize(Arc::make_mut(table), old.bounds, placement.bounds),
        _ => {}
    }
}

fn picture_of(shape: &mut Shape) -> Result<&mut PictureFill, Refusal> {
    match (&mut shape.content, &mut shape.style.fill) {
        (Content::Picture(picture), _) | (Content::Plain, Some(Fill::Picture(picture))) => Ok(Arc::make_mut(picture)),
        _ => Err(Refusal::impossible("shape", "it is not a picture")),
    }
}

fn replace_picture(deck: &Deck, shape: &mut Shape, data: &PictureData, size: (f64, f64)) -> Result<(), Refusal> {
    let new = Picture::open(deck, data)?.covering(size);
    let is_empty = shape.content == Content::Plain && shape.text.iter().all(|paragraph| paragraph.runs.is_empty());
    if is_empty && shape.placeholder == Some(Placeholder::Object) {
        (shape.content, shape.text) = (Content::Picture(Arc::new(new)), Vec::new());
        return Ok(());
    }
    let picture = picture_of(shape)?;
    *picture = PictureFill { opacity: picture.opacity, recolor: std::mem::take(&mut picture.recolor), ..new };
    Ok(())
}
