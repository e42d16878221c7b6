//! Dialogs that ask one thing.

use eframe::egui::Ui;
use lifewright_core::Int;
use lifewright_session::{File, Play, Request, capitalised, short_number};

use super::{Dialog, Field, verdict};
use crate::desk::Desk;
use crate::side::Tab;

pub(crate) struct GoToDialog(Field);

impl GoToDialog {
    pub fn new() -> Self {
        Self(Field::new(""))
    }

    fn generation(&self) -> Result<Int, String> {
        match self.0.text.trim().parse::<Int>() {
            Ok(generation) if generation < 0 => Err("A generation cannot be negative".into()),
            parsed => parsed.map_err(|error| capitalised(&error.to_string())),
        }
    }
}

impl Dialog for GoToDialog {
    fn title(&self) -> &str {
        "Go to generation"
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        self.0.show(ui, "Generation number", "");
        match self.generation() {
            _ if self.0.text.trim().is_empty() => verdict(ui, Ok("Of any size, such as 1000, 1e12 or 2^64.")),
            Ok(generation) => verdict(ui, Ok(&format!("That is {}.", short_number(&generation)))),
            Err(cause) => verdict(ui, Err(&cause)),
        }
    }

    fn confirmation(&self) -> (&str, bool) {
        ("Go there", self.generation().is_ok())
    }

    fn confirm(&mut self, desk: &mut Desk) {
        if let Ok(generation) = self.generation() {
            desk.act(Play::GoTo(generation));
        }
    }
}

/// Asks for a name in My patterns: for the board, or a new one for a pattern that is there.
pub(crate) struct NameDialog {
    name: Field,
    renames: Option<String>,
}

impl NameDialog {
    pub fn keep(suggestion: &str) -> Self {
        Self { name: Field::new(suggestion), renames: None }
    }

    pub fn rename(name: &str) -> Self {
        Self { name: Field::new(name), renames: Some(name.to_owned()) }
    }
}

impl Dialog for NameDialog {
    fn title(&self) -> &str {
        if self.renames.is_some() { "Rename a pattern" } else { "Save to My patterns" }
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        self.name.show(ui, "Name", "");
        verdict(ui, Ok("My patterns stand at the top of the library."));
    }

    fn confirmation(&self) -> (&str, bool) {
        (if self.renames.is_some() { "Rename" } else { "Save" }, !self.name.text.trim().is_empty())
    }

    fn confirm(&mut self, desk: &mut Desk) {
        let name = self.name.text.trim().to_owned();
        desk.act(match self.renames.take() {
            Some(from) => File::Rename { from, to: name },
            None => File::Keep(name),
        });
        desk.side = desk.side.and(Some(Tab::Library));
    }
}

/// Says why closing the window would lose work.
pub(crate) struct LastWarning(pub String);

impl Dialog for LastWarning {
    fn title(&self) -> &str {
        "Your work could not be kept"
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        verdict(ui, Err(&self.0));
        ui.label("Cancel, and save the pattern somewhere else, if you want it later.");
    }

    fn confirmation(&self) -> (&str, bool) {
        ("Quit anyway", true)
    }

    fn confirm(&mut self, desk: &mut Desk) {
        desk.may_lose_work = true;
        desk.act(Request::Quit);
    }
}
