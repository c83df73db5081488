//! An H.264 encoder that spends nothing on what did not change.
