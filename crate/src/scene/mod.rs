//! What exhibits have in common: scenes, figures, engines and the timeline.
