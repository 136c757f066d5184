//! Link on any engine.

use super::console::{Console, SOURCE};
use super::link::{Report, Stride, playable};
use super::{Direction, Link, Pose, Position, Room};
use crate::Result;
use crate::scene::{Calls, Code, Pad};

#[derive(Clone)]
pub struct Player {
    /// The model's state, or a copy of what the console's RAM holds.
    link: Link,
    console: Option<Console>,
}

/// What one frame did.
pub struct Played {
    /// After this, Link must enter a room again before he steps.
    pub left_screen: bool,
    /// The model's account of the frame. `None` if edited or patched code did something else.
    pub report: Option<Report>,
}

impl Player {
    /// Link has to [`enter`](Self::enter) a room before he steps.
    pub fn new(code: &Code) -> Result<Self> {
        let console = match code {
            Code::Model => None,
            Code::Assembly(edited) => {
                Some(Console::assembled(edited.as_deref().unwrap_or(SOURCE))?)
            }
            Code::Rom(cartridge) => Some(Console::on_cartridge(cartridge)?),
        };
        let link = Link::new(Pose::on_grid_point(Position::new(128, 141), Direction::Up));
        Ok(Self { link, console })
    }

    /// Starts afresh.
    pub fn enter(&mut self, room: &Room, pose: Pose) -> Result<()> {
        self.link = Link::new(pose);
        self.console
            .as_mut()
            .map_or(Ok(()), |console| console.enter(room, pose))
    }

    pub fn link(&self) -> Link {
        self.link
    }

    /// `room` is the one he entered.
    pub fn step(&mut self, pad: Pad, room: &Room, calls: &mut Calls) -> Result<Played> {
        let report = self.link.step(pad, room);
        let modelled = (self.link.pose, report.stride == Stride::LeftScreen);
        let Some(console) = &mut self.console else {
            return Ok(Played {
                left_screen: modelled.1,
                report: Some(report),
            });
        };
        let left_screen = console.step(playable(pad, room.area), calls)?;
        self.link = console.link()?;
        let agrees = modelled == (self.link.pose, left_screen);
        Ok(Played {
            left_screen,
            report: agrees.then_some(report),
        })
    }
}
