//! Words and paragraphs in plain text, for the caret to move and select by.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Letter,
    Word,
    Paragraph,
}

/// A run of characters of one class is a word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Break,
    Space,
    Mark,
    Letter,
}

fn class(character: char) -> Class {
    match character {
        '\n' | '\u{b}' => Class::Break,
        '_' | '\'' | '’' => Class::Letter,
        '\u{2010}'..='\u{2027}' | '\u{3001}'..='\u{3011}' | '，' | '！' | '？' | '«' | '»' => Class::Mark,
        _ if character.is_whitespace() => Class::Space,
        _ if character.is_ascii_punctuation() => Class::Mark,
        _ => Class::Letter,
    }
}

/// The unit at `offset`. That of a letter is empty.
pub fn around(text: &[char], offset: usize, unit: Unit) -> Range<usize> {
    let (before, after) = text.split_at(offset.min(text.len()));
    let own = before.last().into_iter().chain(after.first()).map(|near| class(*near)).max_by_key(|class| *class as u8);
    let belongs = |character: &&char| match unit {
        Unit::Letter => false,
        Unit::Word => Some(class(**character)) == own && own != Some(Class::Break),
        Unit::Paragraph => **character != '\n',
    };
    before.len() - before.iter().rev().take_while(belongs).count()
        ..before.len() + after.iter().take_while(belongs).count()
}

/// The end of the next word, or the start of the last.
pub fn beside(text: &[char], offset: usize, forwards: bool) -> usize {
    let (before, after) = text.split_at(offset);
    let ahead: Vec<_> = if forwards { after.iter().collect() } else { before.iter().rev().collect() };
    let mut classes = ahead.into_iter().map(|character| class(*character)).peekable();
    let spaces = std::iter::from_fn(|| classes.next_if_eq(&Class::Space)).count();
    let word = classes
        .next()
        .map_or(0, |first| 1 + classes.take_while(|next| *next == first && first != Class::Break).count());
    if forwards { offset + spaces + word } else { offset - spaces - word }
}

/// The part of `old` that has changed, and the part of `new` that stands in its place.
pub fn change(old: &[char], new: &[char]) -> [Range<usize>; 2] {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    [head..old.len() - tail, head..new.len() - tail]
}

/// With one kind of line ending, and without the control characters that no file can hold.
pub fn typeable(text: &str) -> String {
    let is_kept = |character: &char| !character.is_control() || matches!(character, '\n' | '\t' | '\u{b}');
    text.replace("\r\n", "\n").replace('\r', "\n").chars().filter(is_kept).collect()
}
