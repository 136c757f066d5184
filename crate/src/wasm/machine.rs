//! `Machine`.
