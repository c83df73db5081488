//! Bounds the work that a shader can ask for: before it runs by its size, and as it runs by counting turns.

use wgpu::naga::{Arena, Block, Expression, Function, Handle, Module, Span, Statement};

/// Of all loops together, for one pixel or vertex.
pub const TURNS: u32 = 4096;
/// Expressions, with every call written out in full, as drivers do.
const MOST_EXPRESSIONS: u64 = 100_000;
/// In one value.
const MOST_BYTES: u32 = 16 << 10;
/// Both preludes have this function, which counts one turn and says whether that was too many.
const COUNTER: &str = "kinedeck_turn";

/// `module` is valid.
pub fn impose(module: &mut Module) -> Result<(), &'static str> {
    if module.types.iter().any(|(_, kind)| kind.inner.try_size(module.to_ctx()).is_none_or(|size| size > MOST_BYTES)) {
        return Err("it has a value of more than 16 KiB");
    }
    // A function only calls those before it.
    let mut sizes = Vec::new();
    for function in module
        .functions
        .iter()
        .map(|(_, function)| function)
        .chain(module.entry_points.iter().map(|entry| &entry.function))
    {
        let size =
            called_size(&mut function.body.clone(), &sizes).saturating_add(function.expressions.len() as u64 + 1);
        if size > MOST_EXPRESSIONS {
            return Err("it is too large once its calls are written out");
        }
        sizes.push(size);
    }
    let counter = module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(COUNTER));
    let counter = counter.ok_or("its loops cannot be counted")?.0;
    let functions = module.functions.iter_mut().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter_mut().map(|entry| &mut entry.function)) {
        count_turns(&mut function.body, &mut function.expressions, counter);
    }
    Ok(())
}

fn inner_blocks(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

fn called_size(block: &mut Block, sizes: &[u64]) -> u64 {
    let size = |statement: &mut Statement| match statement {
        Statement::Call { function, .. } => sizes.get(function.index()).copied().unwrap_or(MOST_EXPRESSIONS),
        other => inner_blocks(other).into_iter().map(|block| called_size(block, sizes)).sum(),
    };
    block.iter_mut().map(size).sum()
}

/// Starts every loop's body with `if kinedeck_turn() { break; }`.
fn count_turns(block: &mut Block, expressions: &mut Arena<Expression>, counter: Handle<Function>) {
    for statement in block.iter_mut() {
        inner_blocks(statement).into_iter().for_each(|block| count_turns(block, expressions, counter));
        if let Statement::Loop { body, .. } = statement {
            let spent = expressions.append(Expression::CallResult(counter), Span::UNDEFINED);
            let mut guarded = Block::from_vec(vec![
                Statement::Call { function: counter, arguments: Vec::new(), result: Some(spent) },
                Statement::If {
                    condition: spent,
                    accept: Block::from_vec(vec![Statement::Break]),
                    reject: Block::new(),
                },
            ]);
            guarded.append(body);
            *body = guarded;
        }
    }
}
