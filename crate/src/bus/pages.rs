//! RAM in pages that clones share until one of them writes.

use std::rc::Rc;

pub const PAGE_SIZE: usize = 1024;

/// `COUNT` pages, zero at first. Offsets wrap, so `COUNT` is a power of two.
#[derive(Clone, PartialEq, Eq)]
pub struct Pages<const COUNT: usize>([Rc<[u8; PAGE_SIZE]>; COUNT]);

impl<const COUNT: usize> Pages<COUNT> {
    pub fn new() -> Self {
        let zeros = Rc::new([0; PAGE_SIZE]);
        Self(std::array::from_fn(|_| zeros.clone()))
    }

    #[cfg_attr(specialised, inline(always))]
    pub fn get(&self, offset: u32) -> u8 {
        let offset = offset as usize;
        self.0[offset / PAGE_SIZE % COUNT][offset % PAGE_SIZE]
    }

    #[cfg_attr(specialised, inline(always))]
    pub fn set(&mut self, offset: u32, value: u8) {
        let offset = offset as usize;
        own(&mut self.0[offset / PAGE_SIZE % COUNT], |page| {
            page[offset % PAGE_SIZE] = value
        });
    }

    /// Becomes equal to `saved`, keeping the pages it owns so that the next run allocates nothing.
    #[cfg(feature = "full")]
    pub fn restore(&mut self, saved: &Self) {
        restore_each(&mut self.0, &saved.0, |page, saved| *page = *saved);
    }
}

/// `Rc::make_mut`, with the copying kept out of the hot path.
#[cfg_attr(specialised, inline(always))]
pub fn own<T: Clone>(shared: &mut Rc<T>, change: impl FnOnce(&mut T)) {
    #[cold]
    #[inline(never)]
    fn copy<T: Clone>(shared: &mut Rc<T>) -> &mut T {
        Rc::make_mut(shared)
    }

    change(match Rc::get_mut(shared) {
        Some(owned) => owned,
        None => copy(shared),
    });
}

#[cfg(feature = "full")]
pub fn restore_each<T>(parts: &mut [Rc<T>], saved: &[Rc<T>], restore: impl Fn(&mut T, &T)) {
    for (part, saved) in parts.iter_mut().zip(saved) {
        if !Rc::ptr_eq(part, saved) {
            match Rc::get_mut(part) {
                Some(owned) => restore(owned, saved),
                None => *part = saved.clone(),
            }
        }
    }
}
