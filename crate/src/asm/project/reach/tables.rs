//! How much of a table is kept.

use super::{BREAK, Job, KEPT, OVERRUN, READ, Walk};
use crate::asm::little_endian;
use crate::asm::project::Kind;
use crate::asm::project::instructions::Use;
use crate::asm::project::names::Style;
use crate::asm::statement::Statement;

/// Space that is filled beyond this size is padding, and no part of a table.
const MAX_FILL: u32 = 0x400;

impl Walk<'_> {
    /// Data after a call is for the subroutine. After a table of jumps, nothing comes back.
    pub(super) fn arguments(&mut self, call: usize, first: usize) {
        let project = self.project;
        self.keep(call, first);
        self.read(first, true);
        let data = || {
            project
                .from(first)
                .take_while(|&it| project.kind(it) != Kind::Code)
        };
        let points_to_code = data()
            .filter(|&it| self.reached.marks[it] & READ != 0)
            .any(|item| {
                let mut targets = project
                    .statement(item)
                    .expressions()
                    .iter()
                    .flat_map(|it| project.targets(it, item));
                targets.any(|it| {
                    project
                        .content(it)
                        .is_some_and(|it| project.kind(it) == Kind::Code)
                })
            });
        let end = data()
            .filter(|&it| project.items[it].size > 0)
            .take(32)
            .last();
        let next = end
            .filter(|&it| self.reached.marks[it] & READ != 0)
            .and_then(|it| project.from(it).nth(1));
        if let Some(next) = next.filter(|_| !points_to_code) {
            self.go(call, next, Job::Run);
        }
    }

    /// Keeps a table, which ends at the next label of its own rank.
    pub(super) fn read(&mut self, first: usize, jumps: bool) {
        let project = self.project;
        let Some(content) = project.content(first) else {
            return self.keep(first, first);
        };
        if project.kind(content) == Kind::Hole {
            // Its label stays undefined, which makes it a gap of the routine's.
            return self.hole(content);
        }
        if self.is_cut(content) {
            return self.reached.strays.push(project.items[content].address);
        }
        let is_global = (first..content).any(|it| project.style(it) == Style::Global);
        let mut previous = first;
        for item in project.from(first) {
            let is_padding = matches!(project.statement(item), Statement::Fill(..))
                && project.items[item].size > MAX_FILL;
            match (project.kind(item), project.style(item)) {
                (Kind::Name, _) if project.label_id(item).is_none() => continue,
                (Kind::Name, Style::Global) if item > content => return,
                (Kind::Name, Style::Local) if item > content && !is_global => return,
                (Kind::Name, _)
                    if project
                        .content(item)
                        .is_none_or(|it| project.kind(it) == Kind::Code) =>
                {
                    return;
                }
                (Kind::Hole, _) => {
                    self.mark(item, BREAK);
                    return self.hole(item);
                }
                (kind, _) if kind == Kind::Code || is_padding => return,
                _ => {}
            }
            self.keep(previous, item);
            if !self.mark(item, READ) {
                self.values(item, jumps);
            } else if item == content && first == content {
                return;
            }
            previous = item;
        }
    }

    pub(super) fn values(&mut self, item: usize, jumps: bool) {
        let (project, bank) = (self.project, self.project.items[item].address & 0xFF_0000);
        for expression in project.statement(item).expressions() {
            self.expression(item, expression, Use::Pointer);
        }
        if let (Statement::Bytes(width @ (2 | 3), bytes), true) = (project.statement(item), jumps) {
            for value in bytes.chunks(usize::from(*width)) {
                let address = little_endian(value);
                let address = if *width == 2 { bank | address } else { address };
                let found = project.at_address(address, item, &self.runs);
                if found.is_some_and(|it| it.1 == 0 && project.kind(it.0) == Kind::Code) {
                    self.by_number(item, address, Use::Jump);
                }
            }
        }
    }

    /// Keeps the plain data at `range` from `target`. Games let an index run on into the next table.
    pub(super) fn overrun(&mut self, from: usize, target: usize, range: std::ops::Range<i64>) {
        let project = self.project;
        let origin = i64::from(project.items[target].position);
        let offset = |item: usize| i64::from(project.items[item].position) - origin;
        let is_plain = |&item: &usize| match project.statement(item) {
            Statement::Data(data) => data.values.iter().all(|it| {
                project.value(it, item).is_some() && project.targets(it, item).is_empty()
            }),
            Statement::Fill(..) => project.items[item].size <= MAX_FILL,
            _ => matches!(project.kind(item), Kind::Name | Kind::Data),
        };
        let after = project
            .from(target)
            .take_while(|&it| offset(it) < range.end);
        let before = project
            .before(target)
            .take_while(|&it| offset(it) + i64::from(project.items[it].size) > range.start);
        for item in after
            .take_while(is_plain)
            .chain(before.take_while(is_plain))
        {
            if project.items[item].size > 0 && !self.cuts.contains_key(&(item as u32)) {
                let is_new = self.reached.marks[item] & (KEPT | OVERRUN) != KEPT;
                self.keep(from, item);
                self.mark(item, u8::from(is_new) * OVERRUN);
            }
        }
    }
}
