//! Choosing a file with no help from the system: by a typed path, or in a browser by the name of a download.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use eframe::egui::Ui;
use lifewright_core::Format;
use lifewright_session::export::ExportOptions;
use lifewright_session::{Destination, File, Session, Source, capitalised};

use super::{Dialog, Field, verdict};
use crate::desk::Desk;

/// What a file is being chosen for.
#[derive(Clone, Debug)]
pub(crate) enum FileJob {
    Open,
    Save,
    Export(Box<ExportOptions>),
}

impl FileJob {
    /// The formats that Save offers by name. An extension typed by hand may name any other.
    pub const FORMATS: [Format; 5] = [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Csv];

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a pattern",
            Self::Save => "Save the pattern",
            Self::Export(_) => "Save the picture",
        }
    }

    pub fn suggested_name(&self, session: &Session) -> String {
        match self {
            Self::Open => String::new(),
            Self::Save => session.file_name(),
            Self::Export(options) => with_extension(&session.file_name(), options.format.extension()),
        }
    }

    /// Adds the extension that a file to be written lacks.
    pub fn completed(&self, mut path: PathBuf) -> PathBuf {
        let (present, usual) = match self {
            Self::Open => return path,
            Self::Save => (path.extension().is_some(), Format::Rle.extension()),
            Self::Export(options) => {
                let usual = options.format.extension();
                (path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(usual)), usual)
            }
        };
        if !present {
            path.add_extension(usual);
        }
        path
    }

    pub fn command(&self, file: Destination) -> File {
        match (self, file) {
            (Self::Open, Destination::Typed(path) | Destination::Chosen(path)) => File::Open(Source::Path(path)),
            (Self::Open, Destination::Download(name)) => File::Open(Source::Path(name.into())),
            (Self::Save, file) => File::SaveAs(file),
            (Self::Export(options), file) => File::Export(options.clone(), file),
        }
    }
}

fn with_extension(name: &str, extension: &str) -> String {
    Path::new(name.strip_suffix(".gz").unwrap_or(name)).with_extension(extension).display().to_string()
}

pub(crate) struct PathDialog {
    job: FileJob,
    path: Field,
    downloads: bool,
}

impl PathDialog {
    pub fn new(job: FileJob, desk: &Desk) -> Self {
        let downloads = desk.in_browser();
        let name = job.suggested_name(&desk.session);
        let last = desk.last_typed_path.as_ref().or(desk.session.settings().recent.first());
        let path = match (&job, last) {
            _ if downloads => name,
            (FileJob::Open, Some(last)) => last.display().to_string(),
            (_, Some(last)) => last.with_file_name(name).display().to_string(),
            (_, None) => std::env::current_dir().unwrap_or_default().join(name).display().to_string(),
        };
        Self { job, path: Field::new(path), downloads }
    }

    fn names_a_file(&self) -> bool {
        let text = self.path.text.trim();
        !text.is_empty() && !text.ends_with(['/', MAIN_SEPARATOR])
    }
}

impl Dialog for PathDialog {
    fn title(&self) -> &str {
        self.job.title()
    }

    fn width(&self) -> f32 {
        500.0
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        self.path.show(ui, if self.downloads { "File name" } else { "Path of the file" }, "");
        match self.job {
            FileJob::Open => verdict(ui, Ok("You can also drop a file on the window.")),
            FileJob::Save => {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for format in FileJob::FORMATS {
                        let chosen = Format::from_path(self.path.text.trim()) == Some(format);
                        if ui.selectable_label(chosen, capitalised(&format.to_string())).clicked() {
                            self.path.text = with_extension(self.path.text.trim(), format.extension());
                        }
                    }
                });
                verdict(
                    ui,
                    Ok("The extension decides the format. Most programs read RLE; macrocell suits huge patterns."),
                );
            }
            FileJob::Export(_) => {}
        }
    }

    fn confirmation(&self) -> (&str, bool) {
        let label = match self.job {
            FileJob::Open => "Open",
            _ if self.downloads => "Download",
            _ => "Save",
        };
        (label, self.names_a_file())
    }

    fn confirm(&mut self, desk: &mut Desk) {
        let path = self.job.completed(typed_path(&self.path.text));
        let file = if self.downloads {
            Destination::Download(path.display().to_string())
        } else {
            desk.last_typed_path = Some(path.clone());
            Destination::Typed(path)
        };
        desk.act(self.job.command(file));
    }
}

/// Takes the quotes off a path that was copied from a file manager, and reads `~` as a shell does.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = Path::new(unquoted.unwrap_or(text));
    path.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or(path.to_owned())
}

#[cfg(test)]
mod tests {
    use lifewright_session::export::PictureFormat;

    use super::*;

    #[test]
    fn a_typed_path_may_have_quotes_and_a_tilde() {
        assert_eq!(typed_path(" \"my files/a.rle\" "), Path::new("my files/a.rle"));
        assert_eq!(typed_path("~a.rle"), Path::new("~a.rle"));
        assert_eq!(Some(typed_path("~/a.rle")), std::env::home_dir().map(|home| home.join("a.rle")));
    }

    #[test]
    fn a_missing_extension_is_added() {
        let gif = FileJob::Export(Box::new(ExportOptions::new(PictureFormat::Gif)));
        for (job, typed, meant) in [
            (&FileJob::Open, "gun", "gun"),
            (&FileJob::Save, "gun", "gun.rle"),
            (&FileJob::Save, "gun.mc.gz", "gun.mc.gz"),
            (&gif, "gun.GIF", "gun.GIF"),
            (&gif, "gun.rle", "gun.rle.gif"),
        ] {
            assert_eq!(job.completed(typed.into()), Path::new(meant));
        }
    }
}
