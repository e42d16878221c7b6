//! The options of a picture.

use eframe::egui::{Button, DragValue, Ui};
use lifewright_core::Int;
use lifewright_session::export::{ExportOptions, PictureFormat, Size};
use lifewright_session::{Destination, Theme, Workspace, capitalised};

use super::{ConfirmButton, Dialog, feedback};
use crate::file_purpose::FilePurpose;
use crate::state::AppState;
use crate::widgets::{form_row, section_heading, text_field};

pub(crate) struct ExportDialog(ExportOptions);

impl ExportDialog {
    pub fn new(workspace: &Workspace) -> Self {
        Self(ExportOptions {
            theme: workspace.theme(),
            grid: workspace.settings().grid,
            ..ExportOptions::new(PictureFormat::Png)
        })
    }

    /// Without what was chosen for an animation, if the picture is a still one.
    fn options(&self) -> ExportOptions {
        match self.0.format {
            PictureFormat::Gif => self.0.clone(),
            _ => ExportOptions {
                frames: None,
                every: None,
                fps: None,
                follow: false,
                shows_graph: false,
                ..self.0.clone()
            },
        }
    }

    fn size(&mut self, ui: &mut Ui) {
        let size = &mut self.0.size;
        form_row(ui, "Size", |ui| {
            for (label, usual) in [
                ("Automatic", Size::Auto),
                ("In pixels", Size::Pixels { width: 1280, height: 720 }),
                ("By cell", Size::Cell(8)),
            ] {
                let chosen = std::mem::discriminant(size) == std::mem::discriminant(&usual);
                if ui.add(Button::new(label).selected(chosen)).clicked() && !chosen {
                    *size = usual;
                }
            }
        });
        match size {
            Size::Auto => {}
            Size::Pixels { width, height } => form_row(ui, "", |ui| {
                ui.add(DragValue::new(width).suffix(" wide")).accessible_name("Width");
                ui.add(DragValue::new(height).suffix(" high")).accessible_name("Height");
            }),
            Size::Cell(pixels) => form_row(ui, "", |ui| {
                ui.add(DragValue::new(pixels).speed(0.1).suffix(" pixels a cell")).accessible_name("Pixels a cell");
            }),
        }
    }

    fn animation(&mut self, ui: &mut Ui) {
        section_heading(ui, "Animation");
        optional(ui, "Frames", &mut self.0.frames, 100, " frames");
        let mut every = self.0.every.as_ref().and_then(Int::to_u64);
        optional(ui, "Every", &mut every, 1, " generations");
        self.0.every = every.map(Int::from);
        optional(ui, "Speed", &mut self.0.fps, 15.0, " frames a second");
        form_row(ui, "", |ui| {
            ui.checkbox(&mut self.0.follow, "Follow the pattern");
            ui.checkbox(&mut self.0.shows_graph, "Population graph");
        });
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> &str {
        "Export a picture"
    }

    fn width(&self) -> f32 {
        420.0
    }

    fn body(&mut self, ui: &mut Ui, app: &mut AppState) {
        let formats = [(PictureFormat::Png, "PNG"), (PictureFormat::Svg, "SVG"), (PictureFormat::Gif, "Animated GIF")];
        form_row(ui, "Format", |ui| choice(ui, &mut self.0.format, formats));
        form_row(ui, "Theme", |ui| choice(ui, &mut self.0.theme, Theme::ALL.map(|theme| (theme, theme.label()))));
        self.size(ui);
        let mut caption = self.0.caption.take().unwrap_or_default();
        form_row(ui, "Caption", |ui| drop(ui.add(text_field(&mut caption, "None")).accessible_name("Caption")));
        self.0.caption = Some(caption).filter(|caption| !caption.is_empty());
        form_row(ui, "", |ui| {
            ui.checkbox(&mut self.0.grid, "Grid lines");
            ui.checkbox(&mut self.0.shows_generation, "Show the generation");
        });
        let animated = self.0.format == PictureFormat::Gif;
        if animated {
            self.animation(ui);
        }
        let subject = if app.status.selection.is_some() { "the selection by itself" } else { "the whole pattern" };
        let looping = if animated { " A pattern that repeats gives a loop with no jump." } else { "" };
        match self.options().check() {
            Ok(()) => feedback(ui, Ok(&format!("The picture shows {subject}.{looping}"))),
            Err(error) => feedback(ui, Err(&capitalised(error))),
        }
    }

    fn confirmation(&self) -> Option<ConfirmButton> {
        Some(ConfirmButton { label: "Export", enabled: self.options().check().is_ok() })
    }

    fn confirm(&mut self, app: &mut AppState) {
        let purpose = FilePurpose::Export(Box::new(self.options()));
        if app.in_browser() {
            app.act(purpose.command(Destination::Download(purpose.suggested_name(&app.workspace))));
        } else {
            app.choose_file(purpose);
        }
    }
}

fn choice<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: impl IntoIterator<Item = (T, &'static str)>) {
    for (choice, label) in choices {
        if ui.add(Button::new(label).selected(*value == choice)).clicked() {
            *value = choice;
        }
    }
}

/// A number that is chosen for the user unless they give one.
fn optional<T: eframe::emath::Numeric>(ui: &mut Ui, name: &str, value: &mut Option<T>, usual: T, unit: &str) {
    form_row(ui, name, |ui| {
        let mut automatic = value.is_none();
        if ui.checkbox(&mut automatic, "Automatic").accessible_name(format!("{name}: automatic")).changed() {
            *value = (!automatic).then_some(usual);
        }
        if let Some(number) = value {
            ui.add(DragValue::new(number).speed(0.2).suffix(unit)).accessible_name(name);
        }
    });
}
