//! Link's sword swing: an arc made of four small boxes in turn.

use super::{Facing, Hitbox, Point};

/// The animation step on each frame of a swing. Frame 0 is the frame of the press.
const STEPS: [u8; 12] = [0, 1, 2, 3, 4, 5, 5, 5, 5, 6, 7, 8];
const FIRST_STEP_WITH_A_BOX: u8 = 3;

/// (x offset, y offset, width, height) for each facing and each of steps 3 to 6.
type Arcs = [[(i16, i16, u8, u8); 4]; 4];

#[rustfmt::skip]
const FIRST_SWORD: Arcs = [
    [(6, -5, 8, 12), (3, -7, 8, 8), (1, -11, 12, 12), (-5, -2, 8, 8)],
    [(3, 21, 8, 12), (5, 24, 8, 12), (4, 23, 12, 12), (8, 25, 11, 4)],
    [(-11, 6, 10, 8), (-14, 9, 14, 8), (-16, 8, 15, 12), (-11, 17, 4, 4)],
    [(17, 6, 10, 8), (20, 9, 14, 8), (18, 8, 15, 12), (23, 17, 4, 4)],
];

#[rustfmt::skip]
const LATER_SWORDS: Arcs = [
    [(5, -9, 8, 12), (8, -11, 8, 8), (1, -17, 12, 12), (-10, -6, 8, 8)],
    [(-3, 23, 8, 12), (1, 26, 8, 12), (4, 27, 12, 12), (12, 27, 11, 4)],
    [(-13, 0, 10, 8), (-16, 5, 14, 8), (-20, 8, 15, 12), (-13, 21, 4, 4)],
    [(19, 0, 10, 8), (22, 5, 14, 8), (22, 8, 15, 12), (25, 21, 4, 4)],
];

/// A swing in progress. Link cannot walk or turn while he has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swing {
    pub frame: u8,
}

impl Swing {
    /// The frames on which the sword shows. Link stands still for one more.
    pub const FRAMES: u8 = STEPS.len() as u8;

    /// The next frame of the swing, or `None` once Link is free.
    pub fn next(self) -> Option<Self> {
        (self.frame < Self::FRAMES).then(|| Self {
            frame: self.frame + 1,
        })
    }

    /// The animation step, 0 to 8, while the sword shows.
    pub fn step(self) -> Option<u8> {
        STEPS.get(usize::from(self.frame)).copied()
    }

    /// What `sword` (1 to 4) strikes on this frame.
    pub fn hitbox(self, sword: u8, link: Point, facing: Facing) -> Option<Hitbox> {
        let index = self.step()?.checked_sub(FIRST_STEP_WITH_A_BOX)?;
        arc(sword, link, facing).get(usize::from(index)).copied()
    }
}

/// The four boxes of a whole swing, in order.
pub fn arc(sword: u8, link: Point, facing: Facing) -> [Hitbox; 4] {
    let arcs = if sword > 1 { LATER_SWORDS } else { FIRST_SWORD };
    arcs[facing as usize]
        .map(|(x, y, width, height)| Hitbox::new(link.offset((x, y)), width, height))
}
