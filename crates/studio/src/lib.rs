//! The windows of kinedeck.
