//! `lifewright._native`, the compiled part of the Python package. Only the package calls it, after checking the types
//! of the arguments, and `python/lifewright/_native.pyi` declares it.
//!
//! Whatever may take long goes through [`work`], which releases the GIL, answers Ctrl-C and catches panics.

mod arrays;
mod error;
mod files;
mod matching;
mod number;
mod pattern;
mod picture;
mod reading;
mod run;
mod search;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use lifewright_core::{analysis, library};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::arrays::{add_cells, add_rows, cell_array, cell_list, copy_rows};
    #[pymodule_export]
    use crate::files::{add_pattern, check_writable, delete_pattern, patterns, save, save_bytes, to_text};
    #[pymodule_export]
    use crate::matching::{compare, occurrences, replace_occurrences};
    #[pymodule_export]
    use crate::pattern::Document;
    #[pymodule_export]
    use crate::picture::picture;
    #[pymodule_export]
    use crate::reading::{Reader, restore};
    #[pymodule_export]
    use crate::run::{Run, identify};
    #[pymodule_export]
    use crate::search::{Census, CensusFile, Search, seed_of_given, survey};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn memory_limit() -> u64 {
        lifewright_core::memory_limit()
    }

    #[pyfunction]
    fn set_memory_limit(bytes: u64) {
        lifewright_core::set_memory_limit(bytes);
    }

    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        // A panic becomes an exception, and is not printed. This hook is only that of our own copy of Rust's library.
        std::panic::set_hook(Box::new(|_| {}));
        // A table that another thread was filling during a fork would stay locked in the child, so all are filled now.
        let _ =
            (library::find("block").map(|block| analysis::identify(&block)), "B2a/S".parse::<lifewright_core::Rule>());
        Ok(())
    }
}
