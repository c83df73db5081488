//! Leaves that take two in PresentationML.

use kinedeck_model::timing::{Attribute, Behavior, Key, Leaf, Node, NodeKind, Value, Values};

/// `None` if it can be written as it is. Scales and translations that have no element of their own become changes to
/// the shape's box, one for each axis.
pub fn leaves(node: &Node) -> Option<[Node; 2]> {
    let NodeKind::Leaf(leaf) = &node.kind else { return None };
    let with = |behavior| Node {
        origin: None,
        kind: NodeKind::Leaf(Box::new(Leaf { behavior, ..(**leaf).clone() })),
        ..node.clone()
    };
    let (axes, operator) = match &leaf.behavior {
        // PowerPoint turns a fill on only once it has been told its kind.
        Behavior::Set { attribute: Attribute::Filled, to: Value::Flag(true) } => {
            let kind =
                Behavior::Set { attribute: Attribute::Unknown("fill.type".into()), to: Value::Text("solid".into()) };
            return Some([with(kind), node.clone()]);
        }
        Behavior::Animate { attribute: Attribute::Scale, values, .. } if values.keys.is_empty() => return None,
        Behavior::Animate { attribute, .. } | Behavior::Set { attribute, .. } => match attribute {
            Attribute::Scale => ([(Attribute::Width, "width"), (Attribute::Height, "height")], '*'),
            Attribute::Translation => ([(Attribute::X, "x"), (Attribute::Y, "y")], '+'),
            _ => return None,
        },
        _ => return None,
    };
    Some(std::array::from_fn(|axis| {
        let (attribute, authored) = axes[axis].clone();
        let amount = |value: &Value| if let Value::Pair(x, y) = *value { [x, y][axis] } else { 0.0 };
        let absolute = |value: &Value| Value::Formula(format!("{authored}{operator}({})", amount(value)));
        let behavior = match &leaf.behavior {
            Behavior::Animate { values, calc_mode, color_space, .. } => Behavior::Animate {
                attribute,
                values: Values {
                    keys: values
                        .keys
                        .iter()
                        .map(|key| Key { time: key.time, value: absolute(&key.value), formula: None })
                        .collect(),
                    from: values.from.as_ref().map(absolute),
                    to: values.to.as_ref().map(absolute),
                    by: values.by.as_ref().map(|by| Value::Number(amount(by))),
                },
                calc_mode: *calc_mode,
                color_space: *color_space,
            },
            Behavior::Set { to, .. } => Behavior::Set { attribute, to: absolute(to) },
            other => other.clone(),
        };
        with(behavior)
    }))
}
