//! A Link to the Past.
