//! A bump allocator over the memory that the caller gave the engine.

use bytemuck::Pod;

/// The memory that has not been allocated yet.
pub(super) struct Arena<'a>(pub(super) &'a mut [u64]);

impl<'a> Arena<'a> {
    /// Allocates `count` values without clearing them.
    /// [`Engine::MIN_WORDS`](super::Engine::MIN_WORDS) is enough for everything that the engine
    /// allocates.
    pub(super) fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let bytes = count * size_of::<T>();
        let (taken, rest) =
            core::mem::take(&mut self.0).split_at_mut(bytes.div_ceil(size_of::<u64>()));
        self.0 = rest;
        bytemuck::cast_slice_mut(&mut bytemuck::cast_slice_mut::<u64, u8>(taken)[..bytes])
    }

    /// Allocates `COUNT` values, all zero.
    pub(super) fn zeroed<T: Pod, const COUNT: usize>(&mut self) -> &'a mut [T; COUNT] {
        let values = self.take(COUNT);
        bytemuck::fill_zeroes(values);
        &mut values.as_chunks_mut().0[0]
    }
}
