//! Facts about shapes and tables.

use std::sync::Arc;

use kinedeck_model::resolve::{Chain, Figure, Line, Space, frame};
use kinedeck_model::{Content, Effects, Fill, LineStyle, Placeholder, Shape, Table};
use kurbo::{BezPath, Shape as _, Size};

use super::{Describer, FINE, LENGTH, Subject};

impl Describer<'_> {
    pub fn shapes(&self) -> Subject {
        Subject { parts: self.members(&self.page.shapes, Space::SLIDE, &Fill::None), ..Subject::default() }
    }

    fn members(&self, shapes: &[Arc<Shape>], space: Space, group_fill: &Fill) -> Vec<Subject> {
        shapes.iter().map(|shape| self.shape(shape, space, group_fill)).collect()
    }

    fn shape(&self, shape: &Shape, space: Space, group_fill: &Fill) -> Subject {
        let mut subject = Subject::new(format!("shape {} {:?}", self.numbers.get(&shape.id).unwrap_or(&0), shape.name));
        let frame = space.place(&shape.placement);
        let fill = match Chain::new(shape.style.chain()).get(|style| &style.fill) {
            Some(Fill::Group) => group_fill,
            own => own.unwrap_or(&Fill::None),
        };
        subject.exact("name", &shape.name);
        subject.exact("description", &shape.description);
        subject.exact("hidden", shape.hidden);
        subject.exact("link", self.action(shape.action.as_ref()));
        subject.exact("extension", &shape.extension);
        subject.near("physics", &shape.physics, FINE);
        subject.exact("recording", shape.recording.as_ref().map(|recording| recording.is_video));
        // OpenDocument has one kind of placeholder for text and content.
        let role = shape.placeholder.map(|kind| if kind == Placeholder::Object { Placeholder::Body } else { kind });
        subject.exact("placeholder", role.filter(|_| shape.members().is_empty()));
        match &shape.content {
            Content::Group(group) => {
                subject.exact("kind", "group");
                let inside = group.member_space.map_or(space, |members| Space::within(&frame, members));
                subject.parts = self.members(&group.members, inside, fill);
                return subject;
            }
            Content::Table(table) => {
                subject.exact("kind", "table");
                subject.near("corner", frame.transform() * kurbo::Point::ZERO, LENGTH);
                self.table(&mut subject, table);
                return subject;
            }
            Content::Picture(picture) => {
                subject.exact("kind", "picture");
                subject.near("turn and flips", &frame.transform().as_coeffs()[..4], FINE);
                self.picture(&mut subject, picture);
            }
            Content::Connector { start, end } => {
                subject.exact("kind", "connector");
                subject.exact("glue", [start, end].map(|end| end.and_then(|(target, _)| self.numbers.get(&target))));
            }
            Content::Plain => subject.exact("kind", "figure"),
            other => subject.exact("kind", std::mem::discriminant(other)),
        }

        // The same outline can be drawn from another corner, or with other curves.
        let figure = Figure::evaluate(&shape.geometry, frame.size).unwrap_or_else(|_| Figure::rectangle(frame.size));
        let path = frame.transform() * figure.paths.iter().flat_map(|own| own.path.iter()).collect::<BezPath>();
        subject.near("extent", path.bounding_box(), LENGTH);
        subject.near("outline's length", path.perimeter(0.01), 10.0 * LENGTH);
        if !matches!(shape.content, Content::Connector { .. }) {
            self.fill(&mut subject, fill, frame.size);
        }
        self.line(&mut subject, &Line::resolve(shape.style.chain().map(|style| &style.line)));
        self.effects(
            &mut subject,
            shape.style.chain().find_map(|style| style.effects.as_deref()).unwrap_or(&Effects::default()),
        );
        subject.parts = self.text(&shape.text, &shape.style);
        if !subject.parts.is_empty() {
            self.text_box(&mut subject, &shape.style, true);
            // A line's box is whatever holds it, and its text follows the line.
            if figure.paths.iter().any(|own| own.fill != kinedeck_model::PathFill::None) {
                let area =
                    shape.text_placement.map_or(frame.part(figure.text_area), |own| space.place(&own)).unmirrored();
                subject.near(
                    "text's area",
                    (area.center, area.size.to_vec2(), frame::direction(area.rotation) * 50.0),
                    LENGTH,
                );
            }
        }
        subject
    }

    fn table(&self, subject: &mut Subject, table: &Table) {
        subject.near("columns", table.column_widths.iter().map(|width| width.points()).collect::<Vec<_>>(), LENGTH);
        subject.near("rows", table.rows.iter().map(|row| row.height.points()).collect::<Vec<_>>(), LENGTH);
        for (row, cells) in table.rows.iter().map(|row| &row.cells).enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let mut part = Subject::new(format!("row {}, column {}", row + 1, column + 1));
                part.exact("covered", cell.covered);
                if !cell.covered {
                    part.exact("merged", (cell.merged_columns, cell.merged_rows));
                    let fill =
                        Chain::new(cell.style.chain()).get(|style| &style.fill).filter(|fill| **fill != Fill::None);
                    self.fill(
                        &mut part,
                        fill.or(table.background.as_ref()).unwrap_or(&Fill::None),
                        Size::new(1.0, 1.0),
                    );
                    // Each border is described once, by the cell before it.
                    let (right, below) =
                        (cells.get(column + 1), table.rows.get(row + 1).and_then(|row| row.cells.get(column)));
                    let right = [
                        Some(&cell.borders.right),
                        right.map(|next| &next.borders.left),
                        Some(&cell.inherited_borders.right),
                        right.map(|next| &next.inherited_borders.left),
                    ];
                    let below = [
                        Some(&cell.borders.bottom),
                        below.map(|next| &next.borders.top),
                        Some(&cell.inherited_borders.bottom),
                        below.map(|next| &next.inherited_borders.top),
                    ];
                    let border = |styles: [Option<&LineStyle>; 4]| {
                        let line = Line::resolve(styles.into_iter().flatten());
                        self.ink(&line.fill).map(|color| (color, line.width))
                    };
                    part.near("borders", [border(right), border(below)], LENGTH);
                    part.parts = self.text(&cell.text, &cell.style);
                    if !part.parts.is_empty() {
                        self.text_box(&mut part, &cell.style, false);
                    }
                }
                subject.parts.push(part);
            }
        }
    }
}
