//! Reading a file that may be cut short, or may unpack without end.

use std::io::Read;

use crate::asm::little_endian;
use crate::{Error, Result};

pub fn truncated() -> Error {
    Error::new(
        "truncated",
        "This save state is cut short or damaged. Save it again.",
    )
}

pub fn too_large() -> Error {
    Error::new(
        "too-large",
        "This file holds more than 16 MiB, which is more than any NES or SNES save state.",
    )
}

pub fn inflate(decoder: impl Read, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|_| truncated())?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// What is left to read.
pub struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        let taken;
        (taken, self.0) = self.0.split_at_checked(length).ok_or_else(truncated)?;
        Ok(taken)
    }

    pub fn length(&mut self) -> Result<usize> {
        Ok(little_endian(self.take(4)?) as usize)
    }

    /// Bytes that follow their own count.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.length()?;
        self.take(length)
    }
}

/// Values by name.
#[derive(Default)]
pub struct Fields<'a>(Vec<(&'a [u8], &'a [u8])>);

impl<'a> Fields<'a> {
    /// Far more than any emulator writes.
    const MOST: usize = 100_000;

    pub fn add(&mut self, name: &'a [u8], value: &'a [u8]) -> Result<()> {
        self.0.push((name, value));
        if self.0.len() > Self::MOST {
            Err(truncated())
        } else {
            Ok(())
        }
    }

    pub fn get(&self, name: &str) -> Option<&'a [u8]> {
        self.0
            .iter()
            .find(|it| it.0 == name.as_bytes())
            .map(|it| it.1)
    }

    /// Empty if there is no such field.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        self.get(name).unwrap_or_default().to_vec()
    }

    /// 0 if there is no such field.
    pub fn number(&self, name: &str) -> u32 {
        little_endian(self.get(name).unwrap_or_default())
    }

    pub fn byte(&self, name: &str) -> u8 {
        self.number(name) as u8
    }

    /// A field without which the state is of no use, and which has at least `length` bytes.
    pub fn needed(&self, name: &str, length: usize) -> Result<&'a [u8]> {
        self.get(name)
            .and_then(|it| it.get(..length))
            .ok_or_else(truncated)
    }

    pub fn array<const N: usize>(&self, name: &str) -> Option<[u8; N]> {
        self.get(name)?.first_chunk().copied()
    }
}
