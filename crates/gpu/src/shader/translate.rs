//! From a user's text to a checked module: their source goes between a prelude and an epilogue of ours.

use std::error::Error;

use kinedeck_render::scene::SceneError;
use wgpu::naga::{self, Module, SourceLocation};

use super::{budget, glsl, macros};

/// However far a deck's limit is raised: the compiler's stack grows with the source.
pub const MOST_SOURCE_BYTES: usize = 512 << 10;

const NO_BACKDROP: &str = "fn backdrop(uv: vec2f) -> vec4f { return vec4f(0.0, 0.0, 0.0, 1.0); }\n";

pub struct Translated {
    pub module: Module,
    /// It has a vertex shader.
    pub has_grid: bool,
}

/// A user's source within ours.
struct Text<'a> {
    file: &'a str,
    whole: String,
    /// The user's lines, counted in `whole` from 1.
    lines: std::ops::Range<u32>,
}

impl<'a> Text<'a> {
    fn new(file: &'a str, prelude: &str, source: &str) -> Self {
        let prelude = prelude.replace("TURNS", &budget::TURNS.to_string());
        let first = prelude.lines().count() as u32 + 1;
        Self { file, whole: format!("{prelude}{source}\n"), lines: first..first + source.lines().count() as u32 + 1 }
    }

    fn error(&self, at: Option<SourceLocation>, cause: &str) -> SceneError {
        let file = self.file;
        SceneError(match at.map(|at| at.line_number).filter(|line| self.lines.contains(line)) {
            Some(line) => format!("{file}:{}: {cause}", line - self.lines.start + 1),
            None => format!("{file}: {cause}"),
        })
    }

    fn wgsl(&self) -> Result<Module, SceneError> {
        naga::front::wgsl::parse_str(&self.whole).map_err(|error| {
            let mut places = error.labels().map(|(span, _)| span.location(&self.whole));
            self.error(places.find(|place| self.lines.contains(&place.line_number)), error.message())
        })
    }

    fn glsl(&self) -> Result<Module, SceneError> {
        let parsed = naga::front::glsl::Frontend::default().parse(&naga::ShaderStage::Fragment.into(), &self.whole);
        parsed.map_err(|failure| match failure.errors.first() {
            Some(error) => self.error(error.location(&self.whole), &error.kind.to_string()),
            None => self.error(None, "it does not compile"),
        })
    }

    fn validate(&self, module: &Module) -> Result<(), SceneError> {
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        validator.validate(module).map(drop).map_err(|error| {
            let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
            let innermost = error.spans().last().map(|(span, _)| span.location(&self.whole));
            self.error(innermost, &causes.last().map(ToString::to_string).unwrap_or_default())
        })
    }
}

pub fn translate(file: &str, source: &str) -> Result<Translated, SceneError> {
    let refused = |cause: &str| SceneError(format!("{file}: {cause}"));
    if source.len() > MOST_SOURCE_BYTES {
        return Err(refused("a shader is at most 512 KiB"));
    }
    if let Some(line) = source.lines().position(|line| line.contains("kinedeck_")) {
        return Err(SceneError(format!("{file}:{}: names that start with kinedeck_ are reserved", line + 1)));
    }
    let source = source.trim_start_matches('\u{feff}');
    let (text, mut module, has_grid) = if file.to_lowercase().ends_with(".wgsl") {
        let mut text = Text::new(file, include_str!("prelude.wgsl"), source);
        let own = text.wgsl()?;
        let has = |name| own.functions.iter().any(|(_, function)| function.name.as_deref() == Some(name));
        if !has("fragment") {
            return Err(refused("it needs fn fragment(point: Point) -> vec4f"));
        }
        text.whole += if has("vertex") { include_str!("grid.wgsl") } else { include_str!("flat.wgsl") };
        text.whole += if has("backdrop") { "" } else { NO_BACKDROP };
        let module = text.wgsl()?;
        (text, module, has("vertex"))
    } else {
        if !macros::stay_small(source) {
            return Err(refused("its macros expand too far"));
        }
        let mut text = Text::new(file, include_str!("prelude.glsl"), &glsl::modernized(source));
        text.whole += glsl::EPILOGUE;
        let module = text.glsl()?;
        (text, module, false)
    };
    text.validate(&module)?;
    budget::impose(&mut module).map_err(refused)?;
    Ok(Translated { module, has_grid })
}
