//! Serves the site on loopback, for trying it out.

use std::fs::{self, File};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// Answers requests for the files in `folder` until the process is stopped.
pub fn serve(folder: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| anyhow!("cannot listen on port {port}: {error}; give another, as in `--serve 8081`"))?;
    println!("Serving on http://{}/ (Ctrl-C stops it)", server.server_addr());
    for request in server.incoming_requests() {
        let sent = match find(folder, request.url()).and_then(|path| Some((File::open(&path).ok()?, path))) {
            Some((file, path)) => request.respond(Response::from_file(file).with_header(content_type(&path))),
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
        if let Err(error) = sent {
            eprintln!("warning: a reply was cut short: {error}");
        }
    }
    Ok(())
}

/// The file that `url` names. It is looked for among the folder's entries, so no URL leads out of the folder.
fn find(folder: &Path, url: &str) -> Option<PathBuf> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name() == name).map(|entry| entry.path())
}

fn content_type(path: &Path) -> Header {
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("the header is ASCII")
}
