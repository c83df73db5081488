//! `kinedeck list effects`.

use kinedeck::motion::catalogue::{COMMON, Parameter, entries};

pub fn list() -> String {
    let mut lines = Vec::new();
    let mut class = None;
    for entry in entries() {
        if class.replace(entry.class) != Some(entry.class) {
            lines.push(format!("\n{:?}", entry.class));
        }
        let duration = if entry.seconds > 0.01 { format!(" ({} s)", entry.seconds) } else { String::new() };
        lines.push(format!("  {:<19}{}{duration}", entry.name, entry.summary));
        lines.extend(entry.parameters.iter().map(|parameter| format!("{:<23}{}", "", describe(parameter))));
    }
    lines.push("\nOptions of every effect".into());
    lines.extend(COMMON.iter().map(|parameter| format!("  {}", describe(parameter))));
    lines.join("\n").trim_start().into()
}

fn describe(parameter: &Parameter) -> String {
    let usual = parameter.usual().map(|usual| format!("={usual}")).unwrap_or_default();
    format!("{}{usual}: {}; {}", parameter.name, parameter.help, parameter.expected())
}
