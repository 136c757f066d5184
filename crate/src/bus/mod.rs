//! What a CPU is wired to: flat RAM, the SNES and NES maps, and cartridge files.
