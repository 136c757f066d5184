//! The controller.

/// The buttons held during one frame, in the order that an NES reads them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad(pub u8);

impl Pad {
    pub const RIGHT: u8 = 1;
    pub const LEFT: u8 = 2;
    pub const DOWN: u8 = 4;
    pub const UP: u8 = 8;
    pub const START: u8 = 16;
    pub const SELECT: u8 = 32;
    pub const B: u8 = 64;
    pub const A: u8 = 128;

    /// Whether any of `buttons` is held.
    pub fn holds(self, buttons: u8) -> bool {
        self.0 & buttons != 0
    }
}
