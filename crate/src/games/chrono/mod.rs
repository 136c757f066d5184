//! Chrono Trigger.
