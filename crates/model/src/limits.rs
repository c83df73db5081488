//! Caps on what a deck can make us spend, and the refusal that comes past one.

/// The defaults are far above what real decks need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of the file, and bytes unpacked from it over all its parts.
    pub inflated_bytes: u64,
    /// Bytes of XML in the file, over all its parts.
    pub xml_bytes: u64,
    /// XML nodes in one part, and as many attributes.
    pub nodes: u64,
    /// Depth of XML elements in one part. Also bounds groups, timing trees and chains of styles.
    pub nesting: u64,
    /// Slides in the file.
    pub slides: u64,
    /// On one slide, layout or master, as are the next six.
    pub shapes: u64,
    /// Paragraphs, runs and line breaks.
    pub text_runs: u64,
    /// In UTF-8.
    pub text_bytes: u64,
    pub table_cells: u64,
    /// Points and formulas of outlines and motion paths, and key frames.
    pub path_points: u64,
    pub timing_nodes: u64,
    /// Of markup.
    pub equation_bytes: u64,
    /// In one decoded picture or one output frame. Those of a picture that is costly to decode count several times.
    pub pixels: u64,
    /// In one SVG or metafile, unpacked.
    pub drawing_bytes: u64,
    /// Paths, groups and pattern tiles that one SVG or metafile draws.
    pub drawing_parts: u64,
    /// Values and names in one chart.
    pub chart_values: u64,
    pub chart_series: u64,
    /// Points of data, and nodes of layout, in one SmartArt that has no saved drawing. Also bounds the work on them.
    pub diagram_parts: u64,
    /// In one embedded font, unpacked.
    pub font_bytes: u64,
    /// In the source of one transition.
    pub shader_bytes: u64,
    /// Bodies of all physics effects on one slide.
    pub physics_bodies: u64,
    /// Simulation steps on one slide.
    pub physics_steps: u64,
    /// In one slide's update graph.
    pub graph_nodes: u64,
    /// Rods, ropes, hinges, pins and no-overlap rules on one slide.
    pub graph_links: u64,
    /// Length of one sound or clip in the deck.
    pub recording_seconds: u64,
    /// Notes that are spoken in one video, in UTF-8.
    pub speech_bytes: u64,
    /// Length of one video.
    pub video_seconds: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            inflated_bytes: 2 << 30,
            xml_bytes: 256 << 20,
            nodes: 3_000_000,
            nesting: 256,
            slides: 20_000,
            shapes: 50_000,
            text_runs: 100_000,
            text_bytes: 1_000_000,
            table_cells: 50_000,
            path_points: 500_000,
            timing_nodes: 200_000,
            equation_bytes: 2 << 20,
            pixels: 70_000_000,
            drawing_bytes: 64 << 20,
            drawing_parts: 250_000,
            chart_values: 150_000,
            chart_series: 255,
            diagram_parts: 4000,
            font_bytes: 64 << 20,
            shader_bytes: 64 << 10,
            physics_bodies: 20_000,
            physics_steps: 100_000,
            graph_nodes: 1000,
            graph_links: 250,
            recording_seconds: 6 * 3600,
            speech_bytes: 500_000,
            video_seconds: 12 * 3600,
        }
    }
}

/// One field of [`Limits`].
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// As `--limit` spells it.
    pub name: &'static str,
    pub field: fn(&mut Limits) -> &mut u64,
}

impl Limit {
    pub const INFLATED_BYTES: Self = Self { name: "inflated-bytes", field: |all| &mut all.inflated_bytes };
    pub const XML_BYTES: Self = Self { name: "xml-bytes", field: |all| &mut all.xml_bytes };
    pub const NODES: Self = Self { name: "nodes", field: |all| &mut all.nodes };
    pub const NESTING: Self = Self { name: "nesting", field: |all| &mut all.nesting };
    pub const SLIDES: Self = Self { name: "slides", field: |all| &mut all.slides };
    pub const SHAPES: Self = Self { name: "shapes", field: |all| &mut all.shapes };
    pub const TEXT_RUNS: Self = Self { name: "text-runs", field: |all| &mut all.text_runs };
    pub const TEXT_BYTES: Self = Self { name: "text-bytes", field: |all| &mut all.text_bytes };
    pub const TABLE_CELLS: Self = Self { name: "table-cells", field: |all| &mut all.table_cells };
    pub const PATH_POINTS: Self = Self { name: "path-points", field: |all| &mut all.path_points };
    pub const TIMING_NODES: Self = Self { name: "timing-nodes", field: |all| &mut all.timing_nodes };
    pub const EQUATION_BYTES: Self = Self { name: "equation-bytes", field: |all| &mut all.equation_bytes };
    pub const PIXELS: Self = Self { name: "pixels", field: |all| &mut all.pixels };
    pub const DRAWING_BYTES: Self = Self { name: "drawing-bytes", field: |all| &mut all.drawing_bytes };
    pub const DRAWING_PARTS: Self = Self { name: "drawing-parts", field: |all| &mut all.drawing_parts };
    pub const CHART_VALUES: Self = Self { name: "chart-values", field: |all| &mut all.chart_values };
    pub const CHART_SERIES: Self = Self { name: "chart-series", field: |all| &mut all.chart_series };
    pub const DIAGRAM_PARTS: Self = Self { name: "diagram-parts", field: |all| &mut all.diagram_parts };
    pub const FONT_BYTES: Self = Self { name: "font-bytes", field: |all| &mut all.font_bytes };
    pub const SHADER_BYTES: Self = Self { name: "shader-bytes", field: |all| &mut all.shader_bytes };
    pub const PHYSICS_BODIES: Self = Self { name: "physics-bodies", field: |all| &mut all.physics_bodies };
    pub const PHYSICS_STEPS: Self = Self { name: "physics-steps", field: |all| &mut all.physics_steps };
    pub const GRAPH_NODES: Self = Self { name: "graph-nodes", field: |all| &mut all.graph_nodes };
    pub const GRAPH_LINKS: Self = Self { name: "graph-links", field: |all| &mut all.graph_links };
    pub const RECORDING_SECONDS: Self = Self { name: "recording-seconds", field: |all| &mut all.recording_seconds };
    pub const SPEECH_BYTES: Self = Self { name: "speech-bytes", field: |all| &mut all.speech_bytes };
    pub const VIDEO_SECONDS: Self = Self { name: "video-seconds", field: |all| &mut all.video_seconds };

    pub const ALL: [Self; 27] = [
        Self::INFLATED_BYTES,
        Self::XML_BYTES,
        Self::NODES,
        Self::NESTING,
        Self::SLIDES,
        Self::SHAPES,
        Self::TEXT_RUNS,
        Self::TEXT_BYTES,
        Self::TABLE_CELLS,
        Self::PATH_POINTS,
        Self::TIMING_NODES,
        Self::EQUATION_BYTES,
        Self::PIXELS,
        Self::DRAWING_BYTES,
        Self::DRAWING_PARTS,
        Self::CHART_VALUES,
        Self::CHART_SERIES,
        Self::DIAGRAM_PARTS,
        Self::FONT_BYTES,
        Self::SHADER_BYTES,
        Self::PHYSICS_BODIES,
        Self::PHYSICS_STEPS,
        Self::GRAPH_NODES,
        Self::GRAPH_LINKS,
        Self::RECORDING_SECONDS,
        Self::SPEECH_BYTES,
        Self::VIDEO_SECONDS,
    ];
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} is past the {limit} limit of {value}; if you trust the deck, raise it with --limit {limit}=N")]
pub struct PastLimit {
    pub what: String,
    pub limit: &'static str,
    pub value: u64,
}

impl Limits {
    pub fn get(mut self, limit: Limit) -> u64 {
        *(limit.field)(&mut self)
    }

    /// Refuses an `amount` above the limit. `what` is the subject of the message.
    pub fn check(&self, limit: Limit, amount: u64, what: impl ToString) -> Result<(), PastLimit> {
        if amount > self.get(limit) { Err(self.refusal(limit, what)) } else { Ok(()) }
    }

    pub fn refusal(&self, limit: Limit, what: impl ToString) -> PastLimit {
        PastLimit { what: what.to_string(), limit: limit.name, value: self.get(limit) }
    }

    /// For a thread that reads, lays out or draws slides: these recurse as deep as `nesting` allows. It stops at a
    /// gigabyte, past which systems refuse to start the thread.
    pub fn stack_bytes(&self) -> usize {
        self.nesting.clamp(256, 16_384) as usize * (64 << 10)
    }
}
