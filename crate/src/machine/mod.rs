//! A CPU on a bus.
