//! Tables: rows that grow to hold their text, merged cells and shared borders.

use std::ops::Range;

use kinedeck_model::{Action, Cell, Fill, LineCap, LineStyle, Sides, Table};
use kinedeck_picture::kurbo::{self, Point, Rect, Shape, Size};
use kinedeck_picture::{Item, Layer};

use crate::context::Context;
use crate::frame::Frame;
use crate::paint::{fill, fill_of, line};
use crate::style::Line;
use crate::text::{Block, Text};
use crate::{Restyle, StagedCell};

pub struct DrawnTable {
    /// As large as the rows and columns came out.
    pub frame: Frame,
    pub items: Vec<Item>,
    pub links: Vec<(Rect, Action)>,
}

/// A cell that shows, and the part of the grid that it covers.
struct Tile<'a> {
    cell: &'a Cell,
    columns: Range<usize>,
    rows: Range<usize>,
    fill: &'a Fill,
    text: Block<'a>,
}

/// Where the lines of the grid lie, across and down. The rows are fitted to any `height`, as far as their text allows.
fn grid(table: &Table, tiles: &[Tile], height: Option<f64>) -> (Vec<f64>, Vec<f64>) {
    let xs = running_totals(table.column_widths.iter().map(|width| width.points().max(0.0)));
    let mut heights: Vec<f64> = table.rows.iter().map(|row| row.height.points().max(0.0)).collect();
    let mut least = vec![0.0; heights.len()];
    // Merged cells come last: what their rows still lack goes to the last of them.
    for merged in [false, true] {
        for tile in tiles.iter().filter(|tile| (tile.rows.len() > 1) == merged) {
            let needed = tile.text.height_at(xs[tile.columns.end] - xs[tile.columns.start]);
            for rows in [&mut heights, &mut least] {
                rows[tile.rows.end - 1] += (needed - rows[tile.rows.clone()].iter().sum::<f64>()).max(0.0);
            }
        }
    }
    if let Some(height) = height {
        share_out(height, &mut heights, &least);
    }
    (xs, running_totals(heights.into_iter()))
}

/// In proportion to their heights, among the rows that can give way.
fn share_out(whole: f64, heights: &mut [f64], least: &[f64]) {
    for _ in 0..8 {
        let spare = whole - heights.iter().sum::<f64>();
        let gives = |(height, least): &(&mut f64, &f64)| spare > 0.0 || **height > **least;
        let rows: Vec<_> = heights.iter_mut().zip(least).filter(gives).collect();
        let total = rows.iter().map(|(height, _)| **height).sum::<f64>().max(f64::MIN_POSITIVE);
        rows.into_iter().for_each(|(height, least)| *height = (*height + spare * (*height / total)).max(*least));
    }
}

/// As they are drawn in a frame of this height. Impress fills the frame with them, and PowerPoint pays it no heed.
pub fn row_heights(table: &Table, height: f64, context: Context) -> Vec<f64> {
    let (_, ys) = grid(table, &tiles(table, &Restyle::default(), context), context.is_impress().then_some(height));
    ys.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

pub fn size(table: &Table, context: Context) -> Size {
    let (xs, ys) = grid(table, &tiles(table, &Restyle::default(), context), None);
    Size::new(xs[xs.len() - 1], ys[ys.len() - 1])
}

/// `frame` is the table's as it was drawn.
pub fn cells(table: &Table, frame: &Frame, context: Context) -> Vec<StagedCell> {
    let changes = Restyle::default();
    let tiles = tiles(table, &changes, context);
    let (xs, ys) = grid(table, &tiles, Some(frame.size.height));
    let across = |column: usize| if table.right_to_left { xs[xs.len() - 1] - xs[column] } else { xs[column] };
    let staged = |Tile { rows, columns, .. }: &Tile| {
        let area = Rect::new(across(columns.start), ys[rows.start], across(columns.end), ys[rows.end]).abs();
        let (last_row, last_column) = (rows.end - 1, columns.end - 1);
        StagedCell { row: rows.start, column: columns.start, last_row, last_column, frame: frame.part(area) }
    };
    tiles.iter().map(staged).collect()
}

pub fn draw(table: &Table, frame: &Frame, changes: &Restyle, context: Context) -> DrawnTable {
    let tiles = tiles(table, changes, context);
    let (mut xs, ys) = grid(table, &tiles, context.is_impress().then_some(frame.size.height));
    let whole = Rect::new(0.0, 0.0, xs[xs.len() - 1], ys[ys.len() - 1]);
    if table.right_to_left {
        xs.iter_mut().for_each(|x| *x = whole.x1 - *x);
    }
    let frame = frame.part(whole);
    let corner = |column: usize, row: usize| Point::new(xs[column], ys[row]);
    let area = |tile: &Tile| {
        Rect::from_points(corner(tile.columns.start, tile.rows.start), corner(tile.columns.end, tile.rows.end))
    };
    let filled = |fill: &Fill, area: Rect| {
        fill::draw(fill, &(frame.transform() * area.to_path(0.0)), &frame.part(area), context)
    };
    let stroked = |style: &Line, from: Point, to: Point| {
        line::draw(style, frame.transform() * kurbo::Line::new(from, to).to_path(0.0), &frame, context)
    };

    let mut items = table.background.as_ref().map_or_else(Vec::new, |fill| filled(fill, whole));
    items.extend(tiles.iter().flat_map(|tile| filled(tile.fill, area(tile))));
    for (style, from, to) in borders(table, &tiles) {
        let (from, to) = (corner(from.0, from.1), corner(to.0, to.1));
        items.extend(stroked(&style, from, to));
    }
    let mut links = Vec::new();
    for tile in &tiles {
        let area = area(tile);
        let ends = [((area.x0, area.y0), (area.x1, area.y1)), ((area.x0, area.y1), (area.x1, area.y0))];
        for (style, (from, to)) in tile.cell.diagonals.iter().zip(ends) {
            items.extend(stroked(&Line::resolve([style]), from.into(), to.into()));
        }
        let placed = tile.text.place(&frame.part(area), context);
        items.extend(placed.paragraphs.into_iter().map(|paragraph| Item::Layer(Layer::new(paragraph.picture))));
        links.extend(placed.links);
    }
    DrawnTable { frame, items, links }
}

fn running_totals(lengths: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    let ends = lengths.map(|length| {
        total += length;
        total
    });
    std::iter::once(0.0).chain(ends).collect()
}

fn tiles<'a>(table: &'a Table, changes: &'a Restyle, context: Context) -> Vec<Tile<'a>> {
    let (column_count, row_count) = (table.column_widths.len(), table.rows.len());
    // For each column, the first row that no merged cell above has taken.
    let mut free_from = vec![0; column_count];
    let mut tiles = Vec::new();
    for (row, source) in table.rows.iter().enumerate() {
        for (column, cell) in source.cells.iter().take(column_count).enumerate() {
            if cell.covered || free_from[column] > row {
                continue;
            }
            let span =
                |start: usize, more: u32, count: usize| start..start.saturating_add(more as usize).min(count - 1) + 1;
            let (columns, rows) =
                (span(column, cell.merged_columns, column_count), span(row, cell.merged_rows, row_count));
            free_from[columns.clone()].fill(rows.end);
            let fill = fill_of(&cell.style);
            let behind = context.setting.palette.average(fill);
            let text = Text { paragraphs: &cell.text, style: &cell.style, behind, shadow: None, changes };
            tiles.push(Tile { cell, columns, rows, fill, text: Block::new(&text, context) });
        }
    }
    tiles
}

/// A column and a row of the grid's lines.
type Corner = (usize, usize);

/// Each stretch of border once, thinnest first so that thick ones cross over them.
fn borders(table: &Table, tiles: &[Tile]) -> Vec<(Line, Corner, Corner)> {
    type Side = fn(&Sides<LineStyle>) -> &LineStyle;
    let (leading, trailing): (Side, Side) = (|sides| &sides.left, |sides| &sides.right);
    let mut edges: Vec<((bool, usize, usize), &Cell, Side)> = Vec::new();
    for tile in tiles {
        for column in tile.columns.clone() {
            edges.push(((true, tile.rows.start, column), tile.cell, |sides| &sides.top));
            edges.push(((true, tile.rows.end, column), tile.cell, |sides| &sides.bottom));
        }
        for row in tile.rows.clone() {
            edges.push(((false, tile.columns.start, row), tile.cell, leading));
            edges.push(((false, tile.columns.end, row), tile.cell, trailing));
        }
    }
    edges.sort_by_key(|(place, ..)| *place);
    let mut stretches: Vec<(Line, Corner, Corner)> = Vec::with_capacity(table.rows.len());
    for shared in edges.chunk_by(|a, b| a.0 == b.0) {
        // Of two neighbours that both set the border, the one whose line shows wins.
        let ranked = |pick: fn(&Cell) -> &Sides<LineStyle>| {
            let mut styles: Vec<&LineStyle> = shared.iter().map(|(_, cell, side)| side(pick(cell))).collect();
            styles.sort_by_key(|style| {
                std::cmp::Reverse((style.fill.as_ref().map(|fill| *fill != Fill::None), style.width))
            });
            styles
        };
        let mut style =
            Line::resolve(ranked(|cell| &cell.borders).into_iter().chain(ranked(|cell| &cell.inherited_borders)));
        if style.dashes.is_empty() {
            style.cap = LineCap::Square;
        }
        let (is_level, across, along) = shared[0].0;
        let (from, to) =
            if is_level { ((along, across), (along + 1, across)) } else { ((across, along), (across, along + 1)) };
        match stretches.last_mut() {
            Some((last, start, end)) if *last == style && *end == from && (start.1 == end.1) == is_level => *end = to,
            _ => stretches.push((style, from, to)),
        }
    }
    stretches.sort_by(|a, b| a.0.width.total_cmp(&b.0.width));
    stretches
}
