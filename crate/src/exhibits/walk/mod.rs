//! One room that the Links of both Zelda games walk through.
