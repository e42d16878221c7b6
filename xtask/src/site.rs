//! Compiles the window for wasm and puts it beside its page.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";
/// As much as a worker has on the desktop. Deep patterns are walked by recursion, and wasm's default is 1 MiB.
const STACK_BYTES: usize = 16 << 20;

/// Builds the site and returns its folder.
pub fn build() -> Result<PathBuf> {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    let workspace = xtask.parent().context("xtask lies outside the workspace")?;
    let target = std::path::absolute(env::var_os("CARGO_TARGET_DIR").map_or(workspace.join("target"), PathBuf::from))?;

    check_target_is_installed()?;
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .current_dir(workspace)
        .args(["rustc", "--package", "lifewright-gui", "--lib", "--crate-type", "cdylib"])
        .args(["--target", TARGET, "--profile", PROFILE, "--target-dir"])
        .arg(&target)
        .args(["--", &format!("-Clink-arg=-zstack-size={STACK_BYTES}")])
        // RUSTFLAGS would take the place of the flags in .cargo/config.toml, which turn SIMD on.
        .env_remove("RUSTFLAGS")
        .status()
        .context("cannot start cargo")?;
    ensure!(status.success(), "the wasm build failed");

    let site = target.join("site");
    Bindgen::new()
        .input_path(target.join(TARGET).join(PROFILE).join("lifewright_gui.wasm"))
        .out_name("lifewright")
        .web(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&site)?;

    // The page shows progress against this size: a host that compresses does not report it.
    let wasm_bytes = fs::metadata(site.join("lifewright_bg.wasm"))?.len().to_string();
    for entry in fs::read_dir(xtask.join("page"))? {
        let entry = entry?;
        let text = fs::read_to_string(entry.path())?;
        fs::write(site.join(entry.file_name()), text.replace("{{wasm-bytes}}", &wasm_bytes))?;
    }
    Ok(site)
}

fn check_target_is_installed() -> Result<()> {
    let output = Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let libraries = String::from_utf8_lossy(&output.stdout);
    ensure!(Path::new(libraries.trim()).is_dir(), "Rust's wasm target is missing: run `rustup target add {TARGET}`");
    Ok(())
}
