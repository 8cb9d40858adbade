//! A list with a conditional push that needs no branch.

use std::ops::Deref;

/// In a search, the processor can't predict whether a room is new, and each wrong guess stalls it.
pub(crate) struct BranchlessVec<T> {
    /// One longer than the list can get, since `push_if` writes even an item that it won't keep.
    slots: Vec<T>,
    count: usize,
}

impl<T: Copy> BranchlessVec<T> {
    pub fn new(most: usize, filler: T) -> Self {
        Self {
            slots: vec![filler; most + 1],
            count: 0,
        }
    }

    pub fn push_if(&mut self, is_kept: bool, item: T) {
        self.slots[self.count] = item;
        self.count += usize::from(is_kept);
    }

    pub fn pop(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        Some(self.slots[self.count])
    }

    pub fn into_vec(mut self) -> Vec<T> {
        self.slots.truncate(self.count);
        self.slots
    }
}

impl<T> Deref for BranchlessVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.slots[..self.count]
    }
}
