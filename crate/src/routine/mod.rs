//! Code with named inputs and outputs: calling it, sweeping it, running it frame after frame.
