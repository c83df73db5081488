//! The adaptive Huffman code of MicroType Express.

const ROOT: usize = 1;

/// Bits, highest first.
pub struct Bits<'a> {
    bytes: &'a [u8],
    read: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, read: 0 }
    }

    pub fn take(&mut self, count: usize) -> Option<usize> {
        (0..count).try_fold(0, |number, _| {
            let bit = self.bytes.get(self.read / 8)? >> (7 - self.read % 8) & 1;
            self.read += 1;
            Some(number << 1 | usize::from(bit))
        })
    }
}

#[derive(Clone, Copy)]
enum Node {
    /// The place of its first child. The second comes next.
    Branch(usize),
    Leaf(usize),
}

/// A tree laid out by falling weight. Nodes move between places; a place keeps its parent.
pub struct Code {
    nodes: Vec<Node>,
    weights: Vec<u32>,
    parents: Vec<usize>,
}

impl Code {
    /// Every symbol starts as seen once, and then those in `primed` are seen in turn.
    pub fn new(symbols: usize, primed: impl IntoIterator<Item = usize>) -> Self {
        let places = 0..2 * symbols;
        let node = |place| if place < symbols { Node::Branch(2 * place) } else { Node::Leaf(place - symbols) };
        let mut weights = vec![1; places.len()];
        for place in (ROOT..symbols).rev() {
            weights[place] = weights[2 * place] + weights[2 * place + 1];
        }
        let (nodes, parents) = (places.clone().map(node).collect(), places.map(|place| place / 2).collect());
        let mut code = Self { nodes, weights, parents };
        for symbol in primed {
            let place = code.nodes.iter().position(|node| matches!(node, Node::Leaf(own) if *own == symbol));
            code.count(place.unwrap_or(ROOT));
        }
        code
    }

    pub fn read(&mut self, bits: &mut Bits) -> Option<usize> {
        let mut place = ROOT;
        loop {
            match self.nodes[place] {
                Node::Branch(first) => place = first + bits.take(1)?,
                Node::Leaf(symbol) => {
                    self.count(place);
                    return Some(symbol);
                }
            }
        }
    }

    /// Each node on the way to the root first moves ahead of its equals, so that the order holds as it gains weight.
    fn count(&mut self, mut place: usize) {
        while place != ROOT {
            let weight = self.weights[place];
            let equals = self.weights[ROOT + 1..place].iter().rev().take_while(|other| **other == weight).count();
            let leader = place - equals;
            self.nodes.swap(place, leader);
            for moved in [place, leader] {
                if let Node::Branch(first) = self.nodes[moved] {
                    self.parents[first..first + 2].fill(moved);
                }
            }
            self.weights[leader] += 1;
            place = self.parents[leader];
        }
        self.weights[ROOT] += 1;
    }
}
