//! Procedures, namespaces and bass's braces.

use std::rc::Rc;

use super::Reader;
use crate::Result;
use crate::asm::limits;
use crate::asm::symbols::Scope;

#[derive(Default)]
pub(super) struct Scopes {
    /// The scope that was current where each open one began.
    outer: Vec<Option<Rc<Scope>>>,
    unnamed: usize,
}

impl Reader<'_> {
    /// The names inside will be `name`, then `separator`, then their own.
    pub(super) fn open_scope(&mut self, name: &str, separator: &str) -> Result<()> {
        self.open_block()?;
        self.scopes.unnamed += usize::from(name.is_empty());
        let prefix = match name {
            "" => format!("{}{separator}", self.scopes.unnamed),
            _ => format!("{name}{separator}"),
        };
        let (prefix, outer) = (self.names.scoped(&prefix)?, self.names.scope.take());
        self.names.scope = Some(Rc::new(Scope { prefix, outer }));
        Ok(())
    }

    /// Opens a block that has no names of its own.
    pub(super) fn open_block(&mut self) -> Result<()> {
        if self.scopes.outer.len() == limits::NESTING {
            return Err(limits::too_deep("scopes"));
        }
        self.scopes.outer.push(self.names.scope.clone());
        Ok(())
    }

    /// A paste may begin inside a scope, so one more closing than opening is no error.
    pub(super) fn close_scope(&mut self) {
        self.names.scope = self.scopes.outer.pop().flatten();
    }
}
