//! The window's layout, and the order of one repaint.

use eframe::egui::{self, CentralPanel, Context, Frame, Panel, Popup, Ui, ViewportCommand};
use lifewright_session::{File, Host, Source};

use crate::board::Board;
use crate::desk::Desk;
use crate::dialogs::{self, LastWarning};
use crate::keyboard::Keyboard;
use crate::platform::Platform;
use crate::side::SidePanel;
use crate::style::{self, Room};
use crate::{bars, notices};

pub(crate) struct App {
    pub desk: Desk,
    keyboard: Keyboard,
    board: Board,
    side: SidePanel,
}

impl App {
    /// Shows `first`, or else the first screen.
    pub fn new(ctx: &Context, host: Host, platform: Box<dyn Platform>, first: Option<Source>) -> Self {
        style::install(ctx);
        let mut desk = Desk::new(ctx, host, platform);
        match first {
            Some(source) => desk.act(File::Open(source)),
            None => desk.session.welcome(),
        }
        Self { desk, keyboard: Keyboard::default(), board: Board::default(), side: SidePanel::default() }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Self { desk, keyboard, board, side } = self;
        // A click that closes a menu must not also draw.
        let covered = dialogs::is_open(desk) || Popup::is_any_open(ui);
        keyboard.read(ui, desk, covered);
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
            desk.platform.open_dropped(&desk.inbox, file);
        }
        // Another copy of the app may have changed My patterns.
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            desk.session.refresh_shelf();
        }
        desk.advance();
        follow_theme(ui, desk);
        style::suit_fingers(ui);

        Panel::top("menus").frame(style::bar(ui, 4)).show(ui, |ui| bars::menus(ui, desk));

        Panel::bottom("status").frame(style::bar(ui, 4)).show(ui, |ui| bars::status(ui, desk));

        let side_frame = style::bar(ui, 6);
        if desk.side.is_some() && desk.room == Room::Phone {
            let area = CentralPanel::no_frame().frame(side_frame).show(ui, |ui| side.show(ui, desk)).response.rect;
            notices::show(ui, desk, area);
        } else {
            Panel::top("playback").frame(style::bar(ui, 8)).show(ui, |ui| bars::playback(ui, desk));
            if desk.side.is_some() {
                let width = if desk.room == Room::Wide { 310.0 } else { 256.0 };
                Panel::left("side")
                    .resizable(false)
                    .exact_size(width)
                    .frame(side_frame)
                    .show(ui, |ui| side.show(ui, desk));
            }
            Panel::top("tools").frame(style::bar(ui, 6)).show(ui, |ui| bars::tools(ui, desk));
            Panel::bottom("timeline").frame(style::bar(ui, 6)).show(ui, |ui| bars::timeline(ui, desk));
            let area = CentralPanel::no_frame().frame(Frame::NONE).show(ui, |ui| board.show(ui, desk, covered)).inner;
            bars::selection(ui, desk, area);
            notices::show(ui, desk, area);
        }
        dialogs::show(ui, desk);
    }

    /// Keeps the unsaved work before the window closes, and holds the window open if that fails.
    fn guard_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && let Err(cause) = self.desk.session.close()
            && !self.desk.may_lose_work
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.desk.open(LastWarning(cause));
        }
    }
}

fn follow_theme(ui: &mut Ui, desk: &Desk) {
    let theme = egui::Theme::from_dark_mode(desk.session.theme().is_dark());
    if ui.options(|options| options.theme_preference != theme.into()) {
        ui.set_theme(theme);
        ui.send_viewport_cmd(ViewportCommand::SetTheme(if theme == egui::Theme::Dark {
            egui::SystemTheme::Dark
        } else {
            egui::SystemTheme::Light
        }));
        ui.reset_style();
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.guard_closing(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.desk.platform.prepare(ui);
        self.show(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    #[cfg(target_arch = "wasm32")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
