//! `lifewright gui`: the window.

use std::env;

use crate::start::FrontEnd;

pub const WINDOW: FrontEnd = FrontEnd {
    name: "window",
    alternatives: "`lifewright tui` or `lifewright run`",
    #[cfg(feature = "gui")]
    open: Some(|host, first| Ok(lifewright_gui::run(host, first)?)),
    #[cfg(not(feature = "gui"))]
    open: None,
    obstacle,
};

fn obstacle() -> Option<String> {
    let needs_a_server = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_one = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    (needs_a_server && !has_one).then(|| "there is no display".into())
}
