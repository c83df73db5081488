//! What is wrong with the graph, or would have been, and which nodes are to blame.

use kinedeck::edit::{Command, Refusal, RigCommand, SlideCommand, view};
use kinedeck::model::Slide;
use kinedeck::model::rig::RigId;
use kinedeck::motion::rig::{GraphError, Readings};

use super::kinds;
use crate::edit::Document;

#[derive(Default)]
pub struct Fault {
    /// The first that is drawn shows the message.
    pub nodes: Vec<RigId>,
    pub message: String,
    /// A formula that was refused. It stays in its field, to be mended.
    pub draft: Option<String>,
    /// The height of its card when that was brought into sight. The message makes it grow.
    pub revealed: Option<f32>,
}

impl Fault {
    pub fn at(node: RigId, message: String) -> Self {
        Self { nodes: vec![node], message, ..Self::default() }
    }

    pub fn of(slide: &Slide, error: &GraphError) -> Self {
        let title = |id| slide.rig.nodes.iter().find(|node| node.id == id).map_or("", kinds::title);
        let (nodes, message) = match error {
            GraphError::Cycle(nodes) => {
                let message = match nodes.len() {
                    0 | 1 => "A cycle: this node would depend on its own result.".into(),
                    2 => "A cycle: this node and another would each wait for the other.".into(),
                    count => {
                        format!("A cycle: this node would depend on its own result, through {} others.", count - 1)
                    }
                };
                (nodes.iter().map(|node| node.id).collect(), message)
            }
            GraphError::TwoWriters { nodes, datum } => {
                let ([first, second], datum) = (nodes.each_ref().map(|node| title(node.id)), kinds::datum_name(*datum));
                let message = format!("Two writers: {first} already sets this {datum}, so {second} cannot.");
                (nodes.iter().map(|node| node.id).collect(), message)
            }
            GraphError::BadNode { node, cause } => (vec![node.id], sentence(cause)),
            GraphError::OutOfRange(cause) => (Vec::new(), sentence(cause)),
        };
        Self { nodes, message, ..Self::default() }
    }

    /// Tries the commands again on a scratch editor, without stage 3, to see the graph that was refused.
    pub fn of_refused(document: &Document, slide: &Slide, commands: Vec<Command>, refusal: &Refusal) -> Self {
        // Where the graph itself is sound, the node that was changed is to blame.
        let changed = commands.iter().rev().find_map(|command| match command {
            Command::Slide(_, SlideCommand::Rig(RigCommand::SetNode(node))) => Some(node.id),
            Command::Slide(_, SlideCommand::Rig(RigCommand::Wire { node, .. })) => Some(*node),
            _ => None,
        });
        let mut scratch = document.editor().fork(document.committed().clone());
        scratch.begin("");
        let applied = commands.into_iter().try_for_each(|command| scratch.apply(command));
        let index = applied.and_then(|()| view::slide_index(scratch.deck(), slide.id)).ok();
        let slide = index.map(|index| scratch.deck().slides[index].get());
        let fault = slide.and_then(|slide| Some(Self::of(slide, &Readings::of(slide).err()?)));
        fault.unwrap_or_else(|| Self {
            nodes: Vec::from_iter(changed),
            message: sentence(&refusal.message),
            ..Self::default()
        })
    }
}

pub fn sentence(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    format!("{}{rest}.", first.to_uppercase())
}
