//! What each kind of node takes and gives.

use kinedeck_model::formula::{Formula, FormulaError};
use kinedeck_model::rig::Operation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortType {
    Number,
    Flag,
}

/// `None` for a node that writes to shapes.
pub fn output(operation: &Operation) -> Option<PortType> {
    use Operation::*;
    match operation {
        Flag(_) | Greater | Not => Some(PortType::Flag),
        Number(_) | Time { .. } | Read(..) | Formula(_) | Switch => Some(PortType::Number),
        Add | Subtract | Multiply | Divide | Min | Max => Some(PortType::Number),
        Write(..) | Equal { .. } | Follow { .. } | LookAt { .. } | Align { .. } | Distribute { .. } | Connector(_) => {
            None
        }
    }
}

pub fn inputs(operation: &Operation) -> Result<Vec<(String, PortType)>, FormulaError> {
    use Operation::{Add, Divide, Greater, Max, Min, Multiply, Subtract};
    use PortType::{Flag, Number};
    let fixed: &[_] = match operation {
        Operation::Formula(text) => {
            let mut names = Vec::new();
            Formula::parse(text)?.evaluate(&mut |name| {
                names.extend(Some((name.to_owned(), Number)).filter(|port| !names.contains(port)));
                Some(0.0)
            })?;
            return Ok(names);
        }
        Add | Subtract | Multiply | Divide | Min | Max | Greater => &[("a", Number), ("b", Number)],
        Operation::Not => &[("a", Flag)],
        Operation::Switch => &[("when", Flag), ("then", Number), ("else", Number)],
        Operation::Write(..) => &[("value", Number), ("active", Flag)],
        _ if output(operation).is_none() => &[("active", Flag)],
        _ => &[],
    };
    Ok(fixed.iter().map(|(name, kind)| (name.to_string(), *kind)).collect())
}
