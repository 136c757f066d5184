//! The Legend of Zelda.
