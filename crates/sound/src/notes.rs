//! Speaker's notes as something to say.

use kinedeck_model::Paragraph;
use unicode_segmentation::UnicodeSegmentation;

const CLICK: &str = "[click]";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A sentence, or the part of one up to a click. It is one line.
    Say(String),
    Click,
}

pub fn beats(notes: &[Paragraph]) -> Vec<Beat> {
    notes.iter().flat_map(|paragraph| beats_of(&paragraph.plain_text())).collect()
}

pub fn beats_of(text: &str) -> Vec<Beat> {
    let (mut beats, mut start) = (Vec::new(), 0);
    let lower_case = text.to_ascii_lowercase();
    for (at, _) in lower_case.match_indices(CLICK) {
        beats.extend(sentences(&text[start..at]).into_iter().map(Beat::Say).chain([Beat::Click]));
        start = at + CLICK.len();
    }
    beats.extend(sentences(&text[start..]).into_iter().map(Beat::Say));
    beats
}

fn sentences(text: &str) -> Vec<String> {
    let words: Vec<_> = text
        .split(|letter: char| letter.is_whitespace() || letter.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    let mut sentences: Vec<_> = words.join(" ").unicode_sentences().map(str::to_owned).collect();
    sentences.dedup_by(|next, sentence| {
        let goes_on = ends_in_abbreviation(sentence);
        sentence.push_str(if goes_on { next } else { "" });
        goes_on
    });
    sentences.iter().map(|sentence| sentence.trim().to_owned()).collect()
}

/// Unicode's rules end a sentence at any full stop before a capital.
fn ends_in_abbreviation(sentence: &str) -> bool {
    let last = sentence.split_whitespace().next_back().unwrap_or_default();
    ["Dr.", "Mr.", "Mrs.", "Ms.", "Prof.", "St.", "e.g.", "i.e.", "vs.", "cf.", "Fig."].contains(&last)
}
