//! Bounds how far GLSL's macros can swell a source, before the preprocessor tries.

use std::collections::BTreeMap;

use super::glsl::is_word;

const MOST_TOKENS: f64 = 2e6;
const MOST_DEPTH: usize = 32;

/// Errs on the large side: a macro's arguments count once for every token that it has.
pub fn stay_small(source: &str) -> bool {
    let source = source.replace("\\\r\n", "").replace("\\\n", "");
    let mut bodies: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let mut code = Vec::new();
    for line in source.lines().map(tokens) {
        match line.iter().position(|token| *token == "define").map(|at| &line[at + 1..]) {
            Some([name, body @ ..]) => bodies.entry(name).or_default().extend(body),
            _ => code.extend(line),
        }
    }
    size(&code, &bodies, &mut BTreeMap::new(), 0) <= MOST_TOKENS
}

/// Words and parentheses.
fn tokens(line: &str) -> Vec<&str> {
    let parts = line.split_inclusive(|character| !is_word(character));
    let parts =
        parts.flat_map(|part| <[&str; 2]>::from(part.split_at(part.trim_end_matches(|last| !is_word(last)).len())));
    parts.filter(|token| token.starts_with(is_word) || matches!(*token, "(" | ")")).collect()
}

fn size<'a>(
    code: &[&'a str],
    bodies: &BTreeMap<&str, Vec<&'a str>>,
    known: &mut BTreeMap<&'a str, f64>,
    depth: usize,
) -> f64 {
    let (mut total, mut copies, mut last) = (0.0, vec![1.0], 1.0);
    for &token in code {
        let own = match (known.get(token), bodies.get(token)) {
            (Some(size), _) => *size,
            (None, Some(_)) if depth >= MOST_DEPTH => f64::INFINITY,
            (None, Some(body)) => {
                // A macro is not expanded within itself.
                known.insert(token, 1.0);
                let own = size(body, bodies, known, depth + 1).max(1.0);
                known.insert(token, own);
                own
            }
            (None, None) => 1.0,
        };
        let here = copies[copies.len() - 1];
        total += own * here;
        match token {
            "(" => copies.push(here * last),
            ")" if copies.len() > 1 => drop(copies.pop()),
            _ => {}
        }
        last = own;
    }
    total
}
