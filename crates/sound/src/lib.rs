//! Decode, speak and mix the sound of a deck.
