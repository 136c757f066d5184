//! The room of the second fight with Agahnim, in the low bytes of the game's coordinates.

use super::Point;

/// Where Agahnim and his clones glide to.
#[rustfmt::skip]
pub const SPOTS: [(u16, u16); 16] = [
    (56, 184), (56, 120), (56, 88), (88, 72), (120, 72), (152, 72), (184, 88), (184, 120),
    (184, 184), (152, 184), (88, 184), (88, 144), (96, 112), (144, 112), (152, 144), (120, 160),
];
pub const AGAHNIM_START: Point = Point::new(120, 88);
pub const CLONE_STARTS: [Point; 2] = [Point::new(182, 150), Point::new(58, 150)];

/// The walls as a ball's probe finds them. The top corners are slopes.
pub fn stops_balls(Point { x, y }: Point) -> bool {
    !((40..=215).contains(&x) && (56..=215).contains(&y) && x + y >= 128 && x <= y + 127)
}

/// The walls as Link finds them here: a tile that holds any of a slope is a solid step.
pub fn stops_link(Point { x, y }: Point) -> bool {
    [x & !7, x | 7]
        .into_iter()
        .any(|x| stops_balls(Point::new(x, y & !7)))
}

/// A place near `wanted` where Link can stand.
pub fn nearest_for_link(wanted: Point) -> Point {
    let mut link = Point::new(wanted.x.clamp(40, 200), wanted.y.clamp(48, 192));
    while stops_link(link.offset((0, 8))) || stops_link(link.offset((15, 8))) {
        link = link.offset((if link.x < 120 { 1 } else { -1 }, 1));
    }
    link
}

/// The room as rows of `#` and `.`, 32 tiles by 30.
pub fn rows() -> Vec<String> {
    let tile = |x: u16, y: u16| {
        if stops_link(Point::new(x * 8, y * 8)) {
            '#'
        } else {
            '.'
        }
    };
    (0..30)
        .map(|y| (0..32).map(|x| tile(x, y)).collect())
        .collect()
}
