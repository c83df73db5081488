//! Rewrites the WebGL of gl-transitions as the GLSL that naga reads. Every line keeps its number.

pub const EPILOGUE: &str = "\
void main() {
    vec4 kinedeck_color = transition(vec2(kinedeck_uv.x, 1.0 - kinedeck_uv.y));
    kinedeck_pixel = vec4(kinedeck_color.rgb, kinedeck_turns > kinedeck_most_turns ? 0.0 : 1.0);
}
";

pub fn modernized(source: &str) -> String {
    let line = |line: &str| match line.trim_start() {
        directive if directive.starts_with("#version") || directive.starts_with("#extension") => String::new(),
        text => text.strip_prefix("uniform ").and_then(parameters).unwrap_or_else(|| renamed(line)),
    };
    source.lines().map(line).collect::<Vec<_>>().join("\n")
}

pub fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words that were free for any use in WebGL, and have since been taken.
fn renamed(text: &str) -> String {
    let rename = |part: &str| {
        let word = part.trim_end_matches(|character| !is_word(character));
        match word {
            "texture2D" | "sample" | "smooth" | "flat" | "buffer" | "shared" | "patch" | "layout" | "centroid"
            | "texture" => {
                format!("kinedeck_{part}")
            }
            _ => part.to_owned(),
        }
    };
    text.split_inclusive(|character| !is_word(character)).map(rename).collect()
}

/// `float size; // = 0.5` or `float size /* = 0.5 */;` as a variable with that value. Without one it is zero.
fn parameters(declaration: &str) -> Option<String> {
    let (names, _) = declaration.split_once(';')?;
    let (mut plain, mut rest) = (String::new(), names);
    while let Some((before, comment)) = rest.split_once("/*") {
        plain += before;
        rest = comment.split_once("*/")?.1;
    }
    plain += rest;
    let mut words = plain.split([' ', '\t', ',']).filter(|word| !matches!(*word, "" | "lowp" | "mediump" | "highp"));
    let kind = words.next().map(|kind| if kind == "sampler2D" { "int" } else { kind })?;
    let comments = declaration.split("/*").skip(1).chain(declaration.split("//").skip(1));
    let values = comments.filter_map(|comment| comment.trim_start().strip_prefix('='));
    let value = values.filter_map(|value| value.split([';', '*', '/']).next()).next().unwrap_or("0");
    // The prelude has these two.
    let names = words.filter(|name| !matches!(*name, "progress" | "ratio"));
    Some(names.map(|name| format!("{kind} {} = {kind}({value}); ", renamed(name))).collect())
}
