//! Memory laid out for vector code.

use std::ops::{Deref, DerefMut};

/// Words in a cache line, which is also the widest vector.
const LINE: usize = 8;

/// Zeroed words that start on a cache line, so that no vector straddles two.
///
/// An aligned allocation would have to be zeroed by writing to it. This one gets fresh pages, which cost nothing until used.
#[derive(Debug, Default)]
pub(crate) struct Words {
    buffer: Vec<u64>,
    start: usize,
    len: usize,
}

impl Words {
    pub(crate) fn zeroed(len: usize) -> Self {
        let buffer = vec![0; len + LINE - 1];
        prefer_huge_pages(&buffer);
        let start = buffer.as_ptr().addr().wrapping_neg() / size_of::<u64>() % LINE;
        Self { buffer, start, len }
    }

    /// Makes room for at least `len` words and keeps the present ones.
    pub(crate) fn grow_to(&mut self, len: usize) {
        if len > self.len {
            self.set_len(len.max(self.len + self.len / 2));
        }
    }

    /// Keeps the words that fit, and adds zeros.
    pub(crate) fn set_len(&mut self, len: usize) {
        if len != self.len {
            let (mut resized, kept) = (Self::zeroed(len), len.min(self.len));
            resized[..kept].copy_from_slice(&self[..kept]);
            *self = resized;
        }
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.len);
        copy.copy_from_slice(self);
        copy
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.buffer[self.start..][..self.len]
    }
}

impl DerefMut for Words {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.buffer[self.start..][..self.len]
    }
}

const PAGE: usize = 4096;
pub(super) const HUGE_PAGE: usize = 2 << 20;

/// Makes the capacity at least `capacity`.
pub(super) fn reserve_on_huge_pages<T>(vector: &mut Vec<T>, capacity: usize) {
    // Linux keeps the huge pages of a mapping that it moves if its length is a multiple of theirs.
    const HEADER: usize = 256;
    let bytes = capacity * size_of::<T>();
    let bytes = if bytes < HUGE_PAGE { bytes } else { (bytes + HEADER).next_multiple_of(HUGE_PAGE) - HEADER };
    vector.reserve_exact(bytes / size_of::<T>() - vector.len());
    prefer_huge_pages(vector);
}

/// Asks for 2 MiB pages under a large vector: they spare most of its page faults and TLB misses.
pub(super) fn prefer_huge_pages<T>(vector: &Vec<T>) {
    if vector.capacity() * size_of::<T>() >= HUGE_PAGE {
        #[cfg(target_os = "linux")]
        advise(vector, 0..vector.capacity(), libc::MADV_HUGEPAGE);
    }
}

/// Gets the pages for the items that will bring the length to `len`. One call costs less than a fault for each page.
pub(super) fn map_pages<T>(vector: &[T], len: usize) {
    if (len - vector.len()) * size_of::<T>() >= 4 * PAGE {
        #[cfg(target_os = "linux")]
        advise(vector, vector.len()..len, libc::MADV_POPULATE_WRITE);
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no madvise")]
fn advise<T>(vector: &[T], items: std::ops::Range<usize>, advice: libc::c_int) {
    let start = vector.as_ptr().wrapping_add(items.start).cast::<libc::c_void>().cast_mut();
    // Whole pages, or the mapping would be split and could no longer grow in place.
    let before = start.addr() % PAGE;
    // SAFETY: neither advice changes the contents or the protection of any page, and both may fail.
    unsafe { libc::madvise(start.wrapping_byte_sub(before), before + items.len() * size_of::<T>(), advice) };
}

#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "the standard library has no stable prefetch"))]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch is only a hint, for any address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
