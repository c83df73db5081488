//! A shape's place, fill, line, shadow, crop, link and alternative text.

use egui::Ui;
use egui_phosphor::regular as icons;
use kinedeck::edit::view::{self, Kind, ShapeView};
use kinedeck::edit::{Command, Dashes, Frame, Link, Outline, Paint, ShapeCommand, ShapeShadow};
use kinedeck::model::resolve::frame::turn;
use kinedeck::model::{Content, Deck, Placeholder, Slide};
use kinedeck_picture::kurbo::{Point, Vec2};

use super::color::{self, FillChange};
use super::form::{Flag, Form, Several, Sparse, section};
use super::subject::Subject;
use crate::edit::fields::{self, Number, Shown};
use crate::edit::outliner::names;
use crate::edit::widgets;

pub fn geometry(ui: &mut Ui, form: &mut Form, subject: &Subject, keeps_proportions: &mut Option<bool>) {
    type Place = fn(&ShapeView, f64, bool) -> Frame;
    let mut field = |ui: &mut Ui, number: Number, read: fn(&ShapeView) -> f64, place: Place, keeps: bool| {
        let shown = Shown::of(subject.views().map(read));
        let (first, is_dragged) = (shown.first.unwrap_or_default(), ui.ctx().dragged_id().is_some());
        if let Some(new) = number.show(ui, shown) {
            // A drag changes each by the same amount, and a typed number makes them alike.
            let value = |view| if is_dragged { read(view) + new - first } else { new };
            let frames = subject.views().map(|view| ShapeCommand::Place(place(view, value(view), keeps)));
            form.set_shapes(number.name, subject.ids().zip(frames));
        }
    };
    let keeps = keeps_proportions.unwrap_or_else(|| subject.views().all(|view| view.kind == Kind::Picture));
    ui.horizontal(|ui| {
        fields::before_buttons(ui, 1, |ui| {
            fields::cells(ui, 2, |ui, index| match index {
                0 => field(
                    ui,
                    Number::position("X").marked("X"),
                    |view| view.x,
                    |_, x, _| Frame { x: Some(x), ..Frame::default() },
                    keeps,
                ),
                _ => field(
                    ui,
                    Number::position("Y").marked("Y"),
                    |view| view.y,
                    |_, y, _| Frame { y: Some(y), ..Frame::default() },
                    keeps,
                ),
            });
        });
    });
    ui.horizontal(|ui| {
        let side = |name, mark| Number::length(name).unit("").marked(mark);
        fields::before_buttons(ui, 1, |ui| {
            fields::cells(ui, 2, |ui, index| match index {
                0 => field(
                    ui,
                    side("Width", "W"),
                    |view| view.width,
                    |view, new, keeps| sized(view, Some(new), None, keeps),
                    keeps,
                ),
                _ => field(
                    ui,
                    side("Height", "H"),
                    |view| view.height,
                    |view, new, keeps| sized(view, None, Some(new), keeps),
                    keeps,
                ),
            });
        });
        if widgets::icon_toggle(ui, icons::LINK_SIMPLE, "Keep proportions", keeps).clicked() {
            *keeps_proportions = Some(!keeps);
        }
    });
    if subject.views().any(|view| view.kind == Kind::Table) {
        return;
    }
    let flipped = |view: &ShapeView| Frame {
        flip_horizontal: Some(view.flip_horizontal),
        flip_vertical: Some(view.flip_vertical),
        ..Frame::default()
    };
    let mut flips = Sparse::new(subject.views().map(flipped));
    let toggles: [(Flag<Frame>, _, _); 2] = [
        (|frame| &mut frame.flip_horizontal, icons::FLIP_HORIZONTAL, "Flip across"),
        (|frame| &mut frame.flip_vertical, icons::FLIP_VERTICAL, "Flip upside down"),
    ];
    let rotation = Number::degrees("Rotation").marked(icons::ANGLE);
    let turned: Place = |_, degrees, _| Frame { rotation: Some(degrees), ..Frame::default() };
    ui.horizontal(|ui| {
        fields::before_buttons(ui, 1, |ui| {
            fields::cells(ui, 2, |ui, index| match index {
                0 => field(ui, rotation, |view| view.rotation, turned, keeps),
                _ => flips.toggles(ui, &toggles),
            });
        });
    });
    if let Some((name, frame)) = flips.edit {
        form.set_shapes(name, subject.ids().map(|shape| (shape, ShapeCommand::Place(frame))));
    }
}

fn sized(view: &ShapeView, width: Option<f64>, height: Option<f64>, keeps_proportions: bool) -> Frame {
    // At no size, the proportions would be lost.
    let least = if keeps_proportions { 1.0 } else { 0.0 };
    let (width, height) = (width.map(|side| side.max(least)), height.map(|side| side.max(least)));
    let ratio = Some(view.width / view.height).filter(|ratio| keeps_proportions && ratio.is_normal());
    Frame {
        width: width.or_else(|| Some(height? * ratio?)),
        height: height.or_else(|| Some(width? / ratio?)),
        ..Frame::default()
    }
}

pub fn style(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    if subject.styles.is_empty() {
        return;
    }
    let ids = || subject.styles.iter().map(|(shape, _)| *shape);
    picture(ui, form, subject);
    if !subject.leaves.iter().all(|shape| matches!(shape.content, Content::Connector { .. })) {
        section(ui, "Fill", |ui| {
            let fills: Vec<_> = subject.styles.iter().map(|(_, style)| style.fill.clone()).collect();
            match color::fill(ui, &subject.slide, &fills) {
                Some(FillChange::To(fills)) => {
                    form.set_shapes("Fill", ids().zip(fills.into_iter().map(ShapeCommand::SetFill)))
                }
                Some(FillChange::WantsPicture) => {
                    let (slide, shapes) = (subject.slide.id, ids().collect::<Vec<_>>());
                    form.pictures.ask("Fill with a picture", move |data| {
                        let fill = |shape: &_| {
                            Command::Shape(slide, *shape, ShapeCommand::SetFill(Paint::Picture(data.clone())))
                        };
                        shapes.iter().map(fill).collect()
                    });
                }
                None => {}
            }
        });
    }
    section(ui, "Line", |ui| {
        let mut outlines = Sparse::new(subject.styles.iter().map(|(_, style)| style.outline.clone()));
        outline(ui, subject, &mut outlines);
        if let Some((name, outline)) = outlines.edit {
            form.set_shapes(name, ids().map(|shape| (shape, ShapeCommand::SetOutline(outline.clone()))));
        }
    });
    section(ui, "Shadow", |ui| {
        let mut shadows = Several::new(subject.styles.iter().map(|(_, style)| style.shadow.clone()));
        shadows.optional(
            ui,
            "Casts a shadow",
            ShapeShadow::default(),
            |shadow| shadow,
            |ui, shadows| {
                let name = "Shadow colour";
                shadows.field(
                    name,
                    |shadow| &mut shadow.color,
                    |shown| color::color_row(ui, &subject.slide, name, shown),
                );
                let offset = [Number::position("Shadow across").speed(0.2), Number::position("Shadow down").speed(0.2)];
                shadows.pair(ui, "Offset", offset, |shadow| &mut shadow.offset);
                shadows.number(ui, Number::length("Blur").within(0.0, 200.0).speed(0.2), |shadow| &mut shadow.blur);
            },
        );
        if let Some(name) = shadows.changed {
            form.set_shapes(name, ids().zip(shadows.values.into_iter().map(ShapeCommand::SetShadow)));
        }
    });
}

fn outline(ui: &mut Ui, subject: &Subject, outlines: &mut Sparse<Outline>) {
    let dashes = |outline: &Outline| outline.dashes.filter(|_| outline.color.as_deref() != Some("none"));
    let shown = Shown::of(subject.styles.iter().map(|(_, style)| dashes(&style.outline)));
    let kinds = [
        (None, "None", "No line"),
        (Some(Dashes::Solid), "Solid", "Solid line"),
        (Some(Dashes::Dashed), "Dashed", "Dashed line"),
        (Some(Dashes::Dotted), "Dotted", "Dotted line"),
    ];
    match fields::one_of(ui, &kinds, shown.clone()) {
        Some(None) => outlines.field("Line", |outline| &mut outline.color, |_| Some("none".into())),
        Some(dashes) => outlines.field("Line", |outline| &mut outline.dashes, |_| dashes),
        None => {}
    }
    if shown.common() == Some(&None) {
        return;
    }
    let name = "Line colour";
    outlines.field(name, |outline| &mut outline.color, |shown| color::color_row(ui, &subject.slide, name, shown));
    outlines.number(ui, Number::length("Thickness").within(0.0, 1584.0).speed(0.1), |outline| &mut outline.width);
    let is_open = |shape: &std::sync::Arc<_>| matches!(names::icon_and_kind(shape).1, "Connector" | "Line" | "Shape");
    if subject.leaves.iter().any(is_open) {
        let arrows: [(Flag<Outline>, _, _); 2] = [
            (|outline| &mut outline.start_arrow, icons::ARROW_LEFT, "Arrow at the start"),
            (|outline| &mut outline.end_arrow, icons::ARROW_RIGHT, "Arrow at the end"),
        ];
        fields::row(ui, "Arrows", |ui| outlines.toggles(ui, &arrows));
    }
}

fn picture(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    let crops: Option<Vec<_>> = subject.styles.iter().map(|(_, style)| style.crop).collect();
    let Some(mut crops) = crops.map(Several::new) else { return };
    let (slide, shapes) = (subject.slide.id, subject.styles.iter().map(|(shape, _)| *shape).collect::<Vec<_>>());
    section(ui, "Picture", |ui| {
        let sides = [("Crop left", "L"), ("Crop top", "T"), ("Crop right", "R"), ("Crop bottom", "B")];
        for (title, pair) in [("Crop", [0, 2]), ("", [1, 3])] {
            fields::row(ui, title, |ui| {
                fields::cells(ui, 2, |ui, index| {
                    let (side, opposite) = (pair[index], pair[1 - index]);
                    let most = crops.values.iter().map(|crop| 0.99 - crop[opposite].max(0.0)).fold(0.99, f64::min);
                    let number = Number::share(sides[side].0, most.max(0.0)).marked(sides[side].1).speed(0.25);
                    crops.bare_number(ui, number, |crop| &mut crop[side]);
                });
            });
        }
        if let Some(name) = crops.changed {
            let mut commands = Vec::new();
            for ((shape, style), new) in subject.styles.iter().zip(&crops.values) {
                let (old, new) = (style.crop.unwrap_or_default(), new.map(|cut| cut.max(0.0)));
                let view = view::shape(&subject.deck, slide, *shape).ok().filter(|view| view.kind == Kind::Picture);
                commands.push((*shape, ShapeCommand::Crop(new)));
                commands.extend(view.map(|view| (*shape, ShapeCommand::Place(cropped(&view, old, new)))));
            }
            form.set_shapes(name, commands);
        }
        if fields::button(ui, icons::IMAGE, "Replace the picture").clicked() {
            form.pictures.ask("Replace a picture", move |data| {
                shapes
                    .iter()
                    .map(|shape| Command::Shape(slide, *shape, ShapeCommand::ReplacePicture(data.clone())))
                    .collect()
            });
        }
    });
}

/// The frame that leaves the rest of the picture where it is, at its size.
fn cropped(view: &ShapeView, old: [f64; 4], new: [f64; 4]) -> Frame {
    let whole = Vec2::new(view.width / (1.0 - old[0] - old[2]), view.height / (1.0 - old[1] - old[3]));
    let [left, top, right, bottom] = std::array::from_fn(|side| (new[side] - old[side]) * [whole.x, whole.y][side % 2]);
    let (width, height) = (view.width - left - right, view.height - top - bottom);
    let sign = |is_flipped| if is_flipped { -0.5 } else { 0.5 };
    let shift = Point::new((left - right) * sign(view.flip_horizontal), (top - bottom) * sign(view.flip_vertical));
    let shift = turn(view.rotation) * shift;
    Frame::new(view.x + shift.x + (left + right) / 2.0, view.y + shift.y + (top + bottom) / 2.0, width, height)
}

pub fn meaning(ui: &mut Ui, form: &mut Form, subject: &Subject) {
    section(ui, "Link", |ui| {
        if let Some(link) = link(ui, &subject.deck, Shown::of(subject.views().map(|view| view.link.clone()))) {
            form.set_shapes("Link", subject.ids().map(|shape| (shape, ShapeCommand::SetLink(link.clone()))));
        }
    });
    section(ui, "Alternative text", |ui| {
        let shown = Shown::of(subject.views().map(|view| view.description.clone()));
        if let Some(text) = fields::text(ui, "Alternative text", "For those who cannot see it", 2, shown) {
            form.set_shapes(
                "Alternative text",
                subject.ids().map(|shape| (shape, ShapeCommand::Describe(text.clone()))),
            );
        }
    });
}

pub fn link(ui: &mut Ui, deck: &Deck, shown: Shown<Option<Link>>) -> Option<Option<Link>> {
    let link = shown.common().cloned().flatten();
    let address = if let Some(Link::Url(url)) = &link { url.clone() } else { String::new() };
    let address = Shown { first: Some(address), is_mixed: shown.is_mixed };
    let typed = fields::row(ui, "Link to", |ui| fields::text(ui, "Address", "https://", 1, address));
    let target = if let Some(Link::Slide(slide)) = link { Some(slide) } else { None };
    let caption = |index: usize| format!("{}  {}", index + 1, slide_title(deck.slides[index].get()));
    let current = deck.slides.iter().position(|cell| Some(cell.id()) == target).map(caption);
    let current = current.unwrap_or_else(|| if shown.is_mixed { fields::MIXED } else { "None" }.into());
    let slides = || {
        view::load_all(deck);
        let all = deck.slides.iter().enumerate().map(|(index, cell)| (Some(cell.id()), caption(index)));
        std::iter::once((None, "None".into())).chain(all).collect()
    };
    let picked = fields::row(ui, "Or a slide", |ui| fields::list(ui, "Linked slide", &current, Some(&target), slides));
    let url = |text: String| match text.trim() {
        "" => None,
        whole if whole.contains(':') => Some(Link::Url(whole.into())),
        mail if mail.contains('@') && !mail.contains('/') => Some(Link::Url(format!("mailto:{mail}"))),
        bare => Some(Link::Url(format!("https://{bare}"))),
    };
    typed.map(url).or(picked.filter(|picked| *picked != target || shown.is_mixed).map(|slide| slide.map(Link::Slide)))
}

fn slide_title(slide: &Slide) -> String {
    let title = slide.page.shapes.iter().find(|shape| shape.placeholder == Some(Placeholder::Title));
    title.map_or_else(|| slide.page.name.clone(), |title| names::excerpt(title))
}
