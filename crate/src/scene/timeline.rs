//! A scene's inputs, and enough snapshots to reach any frame quickly.

use super::{Calls, Pad, Scene};
use crate::{Error, Result};

/// An hour of play.
pub const MAX_FRAMES: u32 = 216_000;
pub const MAX_EDITS: usize = 250_000;

const FIRST_SPACING: u32 = 60;
/// Past this many, every second snapshot goes, so memory stays bounded.
const MAX_SNAPSHOTS: usize = 640;

/// Frame `n` is frame `n - 1` stepped with `pads[n - 1]`, then changed by the edits made at `n`.
pub struct Timeline<S: Scene> {
    pads: Vec<Pad>,
    /// In order of frame.
    edits: Vec<(u32, S::Edit)>,
    /// Snapshot `k` is frame `k * spacing` before that frame's edits.
    snapshots: Vec<S>,
    spacing: u32,
    now: Moment<S>,
}

#[derive(Clone)]
struct Moment<S> {
    frame: u32,
    scene: S,
}

impl<S: Scene> Timeline<S> {
    /// A timeline at frame 0, with inputs recorded earlier.
    pub fn new(start: S, pads: Vec<Pad>, edits: Vec<(u32, S::Edit)>) -> Result<Self> {
        check_frame(u32::try_from(pads.len()).unwrap_or(u32::MAX))?;
        check_edit_count(edits.len())?;
        if !edits.is_sorted_by_key(|(frame, _)| *frame) {
            return Err(Error::bad_setup("edits", "in order of frame"));
        }
        let mut timeline = Self {
            pads,
            edits,
            snapshots: vec![start.clone()],
            spacing: FIRST_SPACING,
            now: Moment {
                frame: 0,
                scene: start,
            },
        };
        timeline.now = timeline.restore(0)?;
        Ok(timeline)
    }

    pub fn frame(&self) -> u32 {
        self.now.frame
    }

    pub fn scene(&self) -> &S {
        &self.now.scene
    }

    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    pub fn edits(&self) -> &[(u32, S::Edit)] {
        &self.edits
    }

    /// Moves to `frame`. If a frame on the way fails, the timeline stays on the one before it.
    pub fn seek(&mut self, frame: u32) -> Result<()> {
        check_frame(frame)?;
        let mut moment = self.nearest(frame)?;
        let outcome = self.run(&mut moment, frame);
        self.now = match outcome {
            Ok(()) => moment,
            Err(_) => self.moment_at(moment.frame)?,
        };
        outcome
    }

    /// Steps with `pad` held. What was recorded after the present frame is forgotten.
    pub fn record(&mut self, pad: Pad) -> Result<()> {
        let frame = self.now.frame;
        check_frame(frame + 1)?;
        self.pads.resize(frame as usize, Pad::default());
        self.pads.push(pad);
        self.forget_later_edits();
        self.seek(frame + 1)
    }

    /// Changes the present frame. Later edits are forgotten, since they may no longer make sense.
    pub fn edit(&mut self, edit: S::Edit) -> Result<()> {
        check_edit_count(self.edits.len() + 1)?;
        let mut scene = self.now.scene.clone();
        scene.edit(&edit)?;
        self.now.scene = scene;
        self.forget_later_edits();
        let now = self.now.frame;
        self.edits
            .pop_if(|(frame, earlier)| *frame == now && S::replaces(&edit, earlier));
        self.edits.push((now, edit));
        Ok(())
    }

    /// The marks of frames `from..=to`, ending early where a frame fails.
    pub fn marks(&mut self, from: u32, to: u32) -> Vec<S::Mark> {
        let mut marks = Vec::new();
        if let Ok(mut moment) = self.moment_at(from) {
            for frame in from..=to.min(MAX_FRAMES) {
                if self.run(&mut moment, frame).is_err() {
                    break;
                }
                marks.push(moment.scene.mark());
            }
        }
        marks
    }

    /// The calls that `frame` makes, up to and including one that fails.
    pub fn calls(&mut self, frame: u32) -> Result<Calls> {
        let mut before = self.moment_at(frame.saturating_sub(1))?;
        let mut calls = Calls::noting();
        // A failing call is the one most worth opening, and `seek` reports the failure itself.
        let _ = before.scene.step(self.pad_after(before.frame), &mut calls);
        Ok(calls)
    }

    fn pad_after(&self, frame: u32) -> Pad {
        self.pads.get(frame as usize).copied().unwrap_or_default()
    }

    fn forget_later_edits(&mut self) {
        let now = self.now.frame;
        let kept = self.edits.partition_point(|(frame, _)| *frame <= now);
        self.edits.truncate(kept);
        self.snapshots.truncate((now / self.spacing) as usize + 1);
    }

    fn moment_at(&mut self, frame: u32) -> Result<Moment<S>> {
        check_frame(frame)?;
        let mut moment = self.nearest(frame)?;
        self.run(&mut moment, frame)?;
        Ok(moment)
    }

    /// The latest known moment that is not after `frame`.
    fn nearest(&self, frame: u32) -> Result<Moment<S>> {
        let index = ((frame / self.spacing) as usize).min(self.snapshots.len() - 1);
        if (index as u32 * self.spacing..=frame).contains(&self.now.frame) {
            Ok(self.now.clone())
        } else {
            self.restore(index)
        }
    }

    fn restore(&self, snapshot: usize) -> Result<Moment<S>> {
        let frame = snapshot as u32 * self.spacing;
        let mut scene = self.snapshots[snapshot].clone();
        self.apply_edits(&mut scene, frame)?;
        Ok(Moment { frame, scene })
    }

    /// After an error, `moment.frame` is the last good frame and its scene is spoilt.
    fn run(&mut self, moment: &mut Moment<S>, until: u32) -> Result<()> {
        while moment.frame < until {
            let next = moment.frame + 1;
            let pad = self.pad_after(moment.frame);
            moment.scene.step(pad, &mut Calls::default())?;
            let due = next == self.snapshots.len() as u32 * self.spacing;
            let snapshot = due.then(|| moment.scene.clone());
            self.apply_edits(&mut moment.scene, next)?;
            self.snapshots.extend(snapshot);
            self.thin_snapshots();
            moment.frame = next;
        }
        Ok(())
    }

    fn apply_edits(&self, scene: &mut S, frame: u32) -> Result<()> {
        let first = self.edits.partition_point(|(at, _)| *at < frame);
        self.edits[first..]
            .iter()
            .take_while(|(at, _)| *at == frame)
            .try_for_each(|(_, edit)| scene.edit(edit))
    }

    fn thin_snapshots(&mut self) {
        if self.snapshots.len() > MAX_SNAPSHOTS {
            let mut keep = false;
            self.snapshots.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing *= 2;
        }
    }
}

fn check_frame(frame: u32) -> Result<()> {
    if frame > MAX_FRAMES {
        let message = format!("A timeline ends at frame {MAX_FRAMES}, an hour of play.");
        return Err(Error::new("too-many-frames", message));
    }
    Ok(())
}

fn check_edit_count(count: usize) -> Result<()> {
    if count > MAX_EDITS {
        let message = format!("A timeline holds at most {MAX_EDITS} changes.");
        return Err(Error::new("too-many-edits", message));
    }
    Ok(())
}
