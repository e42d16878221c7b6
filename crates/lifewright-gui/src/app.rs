//! The window's layout, and the order of one repaint.

use eframe::egui::{self, CentralPanel, Context, Frame, Panel, Popup, Ui, ViewportCommand};
use lifewright_session::{Host, Source};

use crate::board::Board;
use crate::dialogs::Dialogs;
use crate::double_click::{DoubleClickGuard, Mode};
use crate::keyboard::Keyboard;
use crate::platform::Platform;
use crate::side::SidePanel;
use crate::state::{AppState, DialogKind};
use crate::style::{self, Breakpoint};
use crate::{bars, focus, notices};

pub(crate) struct App {
    pub state: AppState,
    keyboard: Keyboard,
    board: Board,
    side: SidePanel,
    dialogs: Dialogs,
}

impl App {
    /// Shows `first`, or else the first screen.
    pub fn new(ctx: &Context, host: Host, platform: Box<dyn Platform>, first: Option<Source>) -> Self {
        style::install(ctx);
        ctx.add_plugin(DoubleClickGuard::default());
        let state = AppState::new(ctx, host, platform, first);
        Self {
            state,
            keyboard: Keyboard::default(),
            board: Board::default(),
            side: SidePanel::default(),
            dialogs: Dialogs::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let Self { state: app, keyboard, board, side, dialogs } = self;
        // A click that closes a menu must not also draw.
        let covered = app.has_dialog() || Popup::is_any_open(ui);
        keyboard.read(ui, app, covered);
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
            app.platform.open_dropped(&app.inbox, file);
        }
        // Another copy of the app may have changed My patterns.
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            app.workspace.refresh_library();
        }
        app.tick();
        apply_theme(ui, app);
        style::enlarge_for_touch(ui, app.uses_fingers());

        Panel::top("menus").frame(style::bar(ui, 4)).show(ui, |ui| bars::menus(ui, app));

        Panel::bottom("status").frame(style::bar(ui, 4)).show(ui, |ui| bars::status(ui, app));

        let side_frame = style::bar(ui, 6);
        if app.is_board_hidden() {
            let area = CentralPanel::no_frame().frame(side_frame).show(ui, |ui| side.show(ui, app)).response.rect;
            notices::show(ui, app, area);
        } else {
            Panel::top("playback").frame(style::bar(ui, 8)).show(ui, |ui| bars::playback(ui, app));
            if app.side.is_some() {
                let width = if app.breakpoint == Breakpoint::Wide { 310.0 } else { 256.0 };
                Panel::left("side")
                    .resizable(false)
                    .exact_size(width)
                    .frame(side_frame)
                    .show(ui, |ui| side.show(ui, app));
            }
            if app.workspace.layers().len() > 1 {
                Panel::top("tabs").frame(style::bar(ui, 4)).show(ui, |ui| bars::tabs(ui, app));
            }
            Panel::top("tools").frame(style::bar(ui, 6)).show(ui, |ui| bars::tools(ui, app));
            Panel::bottom("timeline").frame(style::bar(ui, 6)).show(ui, |ui| bars::timeline(ui, app));
            let area = CentralPanel::no_frame().frame(Frame::NONE).show(ui, |ui| board.show(ui, app, covered)).inner;
            bars::selection(ui, app, area);
            notices::show(ui, app, area);
        }
        dialogs.show(ui, app);
        focus::paint_ring(ui);
        let mode = Mode {
            is_stamping: app.workspace.status().stamping(),
            is_board_hidden: app.is_board_hidden(),
            offers: app.workspace.unsaved_work().len(),
            tabs: app.workspace.layers().len(),
        };
        ui.with_plugin(|guard: &mut DoubleClickGuard| guard.mode = mode);
    }

    /// Stores the unsaved work before the window closes, and holds the window open if that fails.
    fn store_before_closing(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested())
            && let Err(cause) = self.state.workspace.close()
            && !self.state.quit_confirmed
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.state.open(DialogKind::QuitWarning(cause));
        }
    }
}

fn apply_theme(ui: &mut Ui, app: &AppState) {
    let theme = egui::Theme::from_dark_mode(app.workspace.theme().is_dark());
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
        self.store_before_closing(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.state.platform.prepare(ui);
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
