//! Independent decoders must show exactly what the encoder thinks they show.

mod conformance;
mod decoders;
mod economy;
mod footage;
