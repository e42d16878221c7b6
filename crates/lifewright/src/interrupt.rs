//! Ctrl-C and its kin. They end the process at once, unless a command has work to keep.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering};

use lifewright_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

static WATCHER: OnceLock<Cancel> = OnceLock::new();
/// The first signal that came, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Sets the handlers, without a thread. Where that fails, the system's own still end the process.
#[expect(unsafe_code, reason = "the safe forms can only set a flag of their own, not a `Cancel`")]
pub fn install() {
    for signal in [SIGINT, SIGTERM] {
        // SAFETY: the handler only uses atomics and `_exit`, which are async-signal-safe, and cannot panic.
        let _ = unsafe { low_level::register(signal, move || on_signal(signal)) };
    }
    // With any handler at all, a write past `ulimit -f` fails like one to a full disk and does not kill us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

fn on_signal(signal: i32) {
    let first = SIGNAL.compare_exchange(0, signal, Ordering::Relaxed, Ordering::Relaxed).is_ok();
    match WATCHER.get() {
        Some(cancel) if first => cancel.cancel(),
        _ => low_level::exit(128 + signal),
    }
}

/// From now on the first Ctrl-C or SIGTERM only uses this switch, and the second ends the process.
pub fn watch() -> Cancel {
    WATCHER.get_or_init(Cancel::new).clone()
}

/// As a shell would give it: 130 for Ctrl-C and 143 for SIGTERM.
pub fn exit_status() -> u8 {
    128 + SIGNAL.load(Ordering::Relaxed).max(SIGINT) as u8
}
