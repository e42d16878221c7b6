//! `lifewright tui`: the terminal view.

use crate::start::FrontEnd;

const ABSENT: FrontEnd =
    FrontEnd { name: "terminal view", alternatives: "`lifewright run`", obstacle: || None, open: None };

#[cfg(not(feature = "tui"))]
pub const TERMINAL_VIEW: FrontEnd = ABSENT;

#[cfg(feature = "tui")]
pub const TERMINAL_VIEW: FrontEnd = FrontEnd {
    obstacle: lifewright_tui::obstacle,
    open: Some(|host, first| match lifewright_tui::run(host, first)? {
        lifewright_tui::Exit::Quit => Ok(()),
        lifewright_tui::Exit::Signal(signal) => std::process::exit(128 + signal),
    }),
    ..ABSENT
};
