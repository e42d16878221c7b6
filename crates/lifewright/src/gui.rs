//! `lifewright gui`: the window.

use std::env;

use crate::error::{Error, Result};
use crate::start::Args;

pub fn main(args: Args) -> Result<()> {
    if let Some(obstacle) = obstacle() {
        return Err(Error::Failed(format!(
            "cannot open a window: {obstacle}; try `lifewright tui` or `lifewright run`"
        )));
    }
    Ok(lifewright_gui::run(args.host()?, args.source()?)?)
}

/// Why no window can open here.
pub fn obstacle() -> Option<String> {
    let needs_a_server = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_one = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    (needs_a_server && !has_one).then(|| "there is no display".into())
}
