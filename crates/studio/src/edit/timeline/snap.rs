//! Pulls a dragged time to what is near it.

/// All in seconds.
#[derive(Clone, Debug, Default)]
pub struct Snap {
    /// Clicks, the ends of other bars, keys and the playhead.
    pub marks: Vec<f64>,
    /// How near a mark must be.
    pub reach: f64,
    /// Away from marks, times are multiples of this.
    pub grid: f64,
}

impl Snap {
    pub fn off() -> Self {
        Self { marks: Vec::new(), reach: 0.0, grid: 0.001 }
    }

    /// The snapped time, and the mark if it met one. The grid counts from `origin`.
    pub fn time(&self, time: f64, origin: f64) -> (f64, Option<f64>) {
        self.span(time, 0.0, origin)
    }

    /// The same for the start of a span, either end of which may meet a mark.
    pub fn span(&self, begin: f64, length: f64, origin: f64) -> (f64, Option<f64>) {
        let marks = self.marks.iter().chain([&origin]);
        let starts = marks.flat_map(|mark| [(*mark, Some(*mark)), (mark - length, Some(*mark))]);
        let distance = |start: &(f64, _)| (start.0 - begin).abs();
        let near = starts.filter(|start| distance(start) < self.reach);
        let on_grid = origin + ((begin - origin) / self.grid).round() * self.grid;
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or((on_grid, None))
    }
}
