//! Asks Linux for huge pages under large blocks of memory.
//!
//! With small pages, the first touch of a panorama's memory takes about as long as decoding it.
//! Many distributions give huge ones only to those who ask.

use std::alloc::{GlobalAlloc, Layout, System};

use rustix::mm::{Advice, madvise};
use rustix::param::page_size;

/// A block of this size holds at least one whole huge page, wherever it starts.
const LARGE: usize = 4 << 20;

#[global_allocator]
static ALLOCATOR: WithHugePages = WithHugePages;

struct WithHugePages;

// SAFETY: every block is the system's, which is handed each call as it came.
unsafe impl GlobalAlloc for WithHugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advise(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advise(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let lead = block.addr() % page_size();
        // SAFETY: the range is the pages of a live block, and this advice changes no byte of them.
        let _ =
            unsafe { madvise(block.wrapping_sub(lead).cast(), lead + size, Advice::LinuxHugepage) };
    }
    block
}
