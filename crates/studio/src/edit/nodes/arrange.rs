//! Lays boxes out so that their wires run from left to right.

use egui::{Vec2, vec2};

pub const GAP: Vec2 = vec2(56.0, 20.0);
/// Points. Groups that are not wired to each other go side by side, in rows of about this width.
const ROW_WIDTH: f32 = 1000.0;

/// The top left corner of each box. An edge is a pair of indices, and they may form cycles.
pub fn arrange(sizes: &[Vec2], edges: &[(usize, usize)]) -> Vec<Vec2> {
    let (mut users, mut sources) = (vec![Vec::new(); sizes.len()], vec![Vec::new(); sizes.len()]);
    for &(from, to) in edges {
        users[from].push(to);
        sources[to].push(from);
    }
    let ranks = ranks(&users, &sources);
    let (mut corners, mut is_seen) = (vec![Vec2::ZERO; sizes.len()], vec![false; sizes.len()]);
    let (mut cursor, mut row_height) = (Vec2::ZERO, 0.0_f32);
    for first in 0..sizes.len() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some(next) = pending.pop() {
            if !std::mem::replace(&mut is_seen[next], true) {
                group.push(next);
                pending.extend(users[next].iter().chain(&sources[next]));
            }
        }
        if group.is_empty() {
            continue;
        }
        let size = columns(&group, &ranks, sizes, edges, &mut corners);
        if cursor.x > 0.0 && cursor.x + size.x > ROW_WIDTH {
            cursor = vec2(0.0, cursor.y + std::mem::take(&mut row_height) + 2.0 * GAP.y);
        }
        group.iter().for_each(|index| corners[*index] += cursor);
        (cursor.x, row_height) = (cursor.x + size.x + GAP.x, row_height.max(size.y));
    }
    corners
}

/// The longest way from each box to one that nothing uses, so that an input stands just before its user.
fn ranks(users: &[Vec<usize>], sources: &[Vec<usize>]) -> Vec<usize> {
    let (mut ranks, mut waiting) = (vec![0; users.len()], users.iter().map(Vec::len).collect::<Vec<_>>());
    let mut ready: Vec<_> = (0..users.len()).filter(|index| waiting[*index] == 0).collect();
    while let Some(next) = ready.pop() {
        for &source in &sources[next] {
            ranks[source] = ranks[source].max(ranks[next] + 1);
            waiting[source] -= 1;
            ready.extend((waiting[source] == 0).then_some(source));
        }
    }
    ranks
}

/// From the last column to the first, each box as near as it can be to the height of its users. Returns the size.
fn columns(group: &[usize], ranks: &[usize], sizes: &[Vec2], edges: &[(usize, usize)], corners: &mut [Vec2]) -> Vec2 {
    let (last, pitch) = (group.iter().map(|index| ranks[*index]).max().unwrap_or(0), sizes[group[0]].x + GAP.x);
    let mut extent = Vec2::ZERO;
    for rank in 0..=last {
        let wish = |index: usize| {
            let used = edges.iter().enumerate().filter(|(_, edge)| edge.0 == index && ranks[edge.1] < rank);
            let tops: Vec<_> = used.clone().map(|(_, edge)| corners[edge.1].y).collect();
            // Edges come in the order of their inputs, which keeps the wires into one box from crossing.
            (tops.iter().sum::<f32>() / tops.len().max(1) as f32, used.map(|edge| edge.0).min(), index)
        };
        let mut column: Vec<_> = group.iter().copied().filter(|index| ranks[*index] == rank).map(wish).collect();
        column.sort_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let mut free = 0.0_f32;
        for (top, _, index) in column {
            corners[index] = vec2((last - rank) as f32 * pitch, top.max(free));
            free = corners[index].y + sizes[index].y + GAP.y;
            extent = extent.max(corners[index] + sizes[index]);
        }
    }
    extent
}
