//! Text to bytes and bytes to text.
