//! From each [`Command`] to the code that carries it out.

use lifewright_core::Pattern;

use super::Workspace;
use super::job_types::{Change, Target};
use crate::command::{Command, Edit, File, Look, Setting};
use crate::files::read::Purpose;
use crate::frame::{Level, UndoAction};
use crate::store::Overwrite;

impl Workspace {
    pub fn apply(&mut self, command: impl Into<Command>) {
        let layer = self.layers.current_mut();
        match command.into() {
            Command::Play(play) => layer.play(play),
            Command::Look(Look::Resize(width, height)) => self.layers.resize(width, height),
            Command::Look(look) => layer.look(look),
            Command::Pointer(pointer) => layer.point(pointer),
            Command::Inspect(inspect) => layer.inspect(inspect),
            Command::Undo => layer.undo(),
            Command::Redo => layer.redo(),
            Command::Edit(edit) => self.edit(edit),
            Command::File(file) => self.file(file),
            Command::Set(setting) => self.set(setting),
            Command::Layers(change) => self.change_layers(change),
            Command::Escape => self.escape(),
            Command::Cancel => self.cancel(),
            Command::Answer(yes) => self.answer(yes.then_some(0)),
            Command::Choose(index) => self.answer(Some(index)),
            Command::DismissMessage => self.messages.dismiss(),
        }
        self.collect_notices_and_drafts();
    }

    fn edit(&mut self, edit: Edit) {
        if matches!(edit, Edit::Clear | Edit::Random | Edit::Classroom) {
            self.cancel_opening(self.layer().id());
        }
        let (layer, density) = (self.layers.current_mut(), self.settings.density);
        match edit {
            Edit::Clear => layer.clear(),
            Edit::Random => layer.random_board(density),
            Edit::Classroom => layer.classroom_board(density),
            Edit::RandomFill => layer.fill_selection(density),
            Edit::Rule(rule) => layer.set_rule(rule),
            Edit::Edges(topology) => layer.set_edges(topology),
            Edit::SelectAll => layer.select_all(),
            Edit::Deselect => layer.select(None),
            Edit::Transform(transform) => layer.transform(transform),
            Edit::Move(dx, dy) => layer.move_by(dx, dy),
            Edit::ClearInside => layer.edit_selection(UndoAction::ClearInside, Pattern::erase),
            Edit::ClearOutside => layer.edit_selection(UndoAction::ClearOutside, Pattern::crop),
            Edit::Phase(steps) => layer.step_stamp(steps),
            Edit::PasteMode(mode) => layer.set_paste_mode(Some(mode)),
            Edit::NextPasteMode => layer.set_paste_mode(None),
            Edit::LineUp => layer.line_up(),
            Edit::AdvanceInside => layer.advance_part(true),
            Edit::AdvanceOutside => layer.advance_part(false),
            Edit::Replace => layer.replace(),
            Edit::Copy => _ = self.copy(None, "Copied"),
            Edit::Cut => self.cut(),
            Edit::Paste(text) => self.paste(text),
            Edit::PasteCopied => self.paste_copied(),
            Edit::Stamp(source) => self.open(source, Purpose::Stamp),
        }
    }

    fn file(&mut self, file: File) {
        match file {
            File::Open(source) => self.open(source, Purpose::Open),
            File::Save => self.save(),
            File::SaveAs(destination) => self.save_as(destination),
            File::SaveToMyPatterns(name) => self.choose_generation(Target::MyPatterns(name)),
            File::Rename { from, to } => {
                self.start_change(self.layer().id(), Change::Rename { from, to }, Overwrite::No)
            }
            File::Delete(name) => self.delete_from_my_patterns(name),
            File::CopyAs(format) => _ = self.copy(Some(format), "Copied"),
            File::Export(options, destination) => self.export(options, destination),
            File::CopyLink(page) => self.copy_link(&page),
            File::Restore(id) => self.restore(id),
            File::Discard(id) => self.discard(Some(id)),
            File::DiscardAll => self.discard(None),
            File::ClearRecent => self.settings.recent.clear(),
        }
    }

    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => (self.settings.theme, self.layers.current_mut().preset_theme) = (theme, None),
            Setting::NextTheme => self.set(Setting::Theme(self.theme().next())),
            Setting::Grid(grid) => self.settings.grid = grid,
            Setting::ToggleGrid => self.settings.grid ^= true,
            Setting::Labels(labels) => self.settings.labels = labels,
            Setting::ToggleLabels => self.settings.labels ^= true,
            Setting::ReducedFlashing(reduced) => self.settings.reduced_flashing = reduced,
            Setting::StopAtCycle(stop) => self.settings.stop_at_cycle = stop,
            Setting::Density(density) if density.is_nan() => {}
            Setting::Density(density) => self.settings.density = density.clamp(0.0, 1.0),
        }
    }

    fn escape(&mut self) {
        if self.prompt.is_some() {
            self.answer(None);
        } else if self.busy().is_some() || self.layer().is_identifying() {
            self.cancel();
        } else if !self.layers.current_mut().escape() {
            self.messages.dismiss();
        }
    }

    fn cancel(&mut self) {
        if self.cancel_job() || self.layers.current_mut().cancel() {
            self.notify(Level::Info, "Cancelled.");
        }
    }
}
