//! Faxanadu.
