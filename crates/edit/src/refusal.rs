/// Why a command was refused. The deck is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {message}")]
pub struct Refusal {
    pub fault: Fault,
    /// The command's field that is at fault.
    pub field: &'static str,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An id names something that is not in the deck, or is no longer.
    Stale,
    Impossible,
    /// The message has the nearest names.
    UnknownName,
    /// Stage 3 found no solution.
    Unsolved,
    /// The call does not suit the moment, such as an undo inside a transaction.
    OutOfTurn,
    /// The slide was not read, because it is past a limit.
    PastLimit,
}

impl Refusal {
    pub fn new(fault: Fault, field: &'static str, message: impl ToString) -> Self {
        Self { fault, field, message: message.to_string() }
    }

    pub(crate) fn stale(field: &'static str) -> Self {
        Self::new(Fault::Stale, field, format!("the {field} is not in the deck; it may have been deleted"))
    }

    pub(crate) fn impossible(field: &'static str, message: impl ToString) -> Self {
        Self::new(Fault::Impossible, field, message)
    }

    /// Suggests the nearest of `known`.
    pub fn unknown<'a>(field: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let nearest: Vec<_> =
            kinedeck_model::nearest_names(name, known).iter().map(|other| format!("{other:?}")).collect();
        let hint = if nearest.is_empty() { String::new() } else { format!("; the nearest: {}", nearest.join(", ")) };
        Self::new(Fault::UnknownName, field, format!("there is none called {name:?}{hint}"))
    }
}

pub(crate) fn require(holds: bool, field: &'static str, message: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::impossible(field, message)) }
}

/// Refuses NaN too.
pub(crate) fn within(field: &'static str, value: f64, least: f64, most: f64) -> Result<f64, Refusal> {
    let refusal = || Refusal::impossible(field, format!("{value} is not from {least} to {most}"));
    (least..=most).contains(&value).then_some(value).ok_or_else(refusal)
}

pub(crate) fn below(field: &'static str, index: usize, count: usize) -> Result<usize, Refusal> {
    let refusal = || Refusal::impossible(field, format!("{index} is past the end; there are {count}, counted from 0"));
    (index < count).then_some(index).ok_or_else(refusal)
}
