//! The window, driven as a person would drive it but with no display. Every repaint also checks that each control has
//! a name and each character a glyph.

mod board;
mod building;
mod files;
mod input;
mod panels;
mod playback;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use eframe::egui::{Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use lifewright_core::{Document, Pattern};
use lifewright_session::store::MemoryStorage;
use lifewright_session::{Clock, Host, Source, Status, Workspace};

use crate::app::App;
use crate::platform::{Inbox, Platform};

const DESKTOP: Vec2 = vec2(1280.0, 800.0);
const PHONE: Vec2 = vec2(360.0, 640.0);
/// How far the clock moves with each repaint.
const REPAINT: Duration = Duration::from_millis(50);
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

struct NoDialogs;
impl Platform for NoDialogs {}

/// A browser that keeps what it is given to download.
#[derive(Clone, Default)]
struct FakeBrowser(Arc<Mutex<Vec<Download>>>);

/// A file's name and its bytes.
type Download = (String, Vec<u8>);

impl Platform for FakeBrowser {
    fn page_address(&self) -> Option<String> {
        Some("https://example.org/life/".into())
    }

    fn download(&self, _: &Inbox, name: &str, bytes: &[u8]) {
        self.0.lock().unwrap().push((name.into(), bytes.into()));
    }
}

struct Window {
    harness: Harness<'static, Option<App>>,
    clipboard: String,
}

impl Window {
    fn start(size: Vec2, storage: &MemoryStorage, platform: impl Platform + 'static, first: Option<Source>) -> Self {
        let clock = Clock::manual();
        let mut parts = Some((Host::deterministic(Arc::new(storage.clone()), &clock), platform, first));
        let harness =
            Harness::builder().with_size(size).with_step_dt(REPAINT.as_secs_f32()).with_max_steps(8).build_ui_state(
                move |ui, app: &mut Option<App>| {
                    if let Some((host, platform, first)) = parts.take() {
                        *app = Some(App::new(ui, host, Box::new(platform), first));
                        ui.reset_style();
                    }
                    clock.advance(REPAINT);
                    app.as_mut().unwrap().show(ui);
                },
                None,
            );
        let mut window = Self { harness, clipboard: String::new() };
        window.settle();
        window
    }

    fn first_screen(size: Vec2) -> Self {
        Self::start(size, &MemoryStorage::default(), NoDialogs, None)
    }

    /// Paused on the pattern of `text`.
    fn with(text: &str) -> Self {
        let document = Source::Document(Box::new(Document::parse(text).unwrap()), None);
        Self::start(DESKTOP, &MemoryStorage::default(), NoDialogs, Some(document))
    }

    fn empty() -> Self {
        let mut window = Self::with(GLIDER);
        window.click("Clear");
        window
    }

    /// Repaints until the input so far has had its whole effect.
    fn settle(&mut self) {
        for _ in 0..3 {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
            self.workspace().finish_work();
        }
    }

    fn workspace(&mut self) -> &mut Workspace {
        &mut self.harness.state_mut().as_mut().unwrap().state.workspace
    }

    fn status(&mut self) -> Status {
        self.workspace().status()
    }

    /// The live cells, with their top-left corner at the origin.
    fn shape(&mut self) -> Pattern {
        at_origin(self.workspace().layer().document().pattern())
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The control with this name. If there are two, the later one, which is in a menu or a dialog.
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        self.harness.query_all_by_label(name).last().unwrap_or_else(|| panic!("there is no control named {name:?}"))
    }

    /// Makes the next click one by itself, as a moment's wait would.
    fn pause(&mut self) {
        self.harness.input_mut().time = Some(self.harness.ctx.input(|input| input.time) + 1.0);
    }

    fn click(&mut self, name: &str) {
        self.pause();
        self.control(name).click();
        self.settle();
    }

    fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    /// Sends events that all come within one repaint.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.key_with(Modifiers::NONE, key);
    }

    fn key_with(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn type_text(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
    }

    /// Replaces the text of the field with this name.
    fn fill(&mut self, name: &str, text: &str) {
        self.harness.get_by_role_and_label(Role::TextInput, name).focus();
        self.settle();
        self.key_with(Modifiers::COMMAND, Key::A);
        self.type_text(text);
    }

    fn centre(&self) -> Pos2 {
        self.control("Board").rect().center()
    }

    fn cell_side(&mut self) -> f32 {
        self.workspace().frame().scale as f32
    }

    fn drag(&mut self, button: PointerButton, path: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.pause();
        self.send([Event::PointerMoved(path[0]), press(path[0], true)]);
        self.send(path[1..].iter().map(|&point| Event::PointerMoved(point)));
        self.send([press(path[path.len() - 1], false)]);
    }

    fn click_at(&mut self, point: Pos2) {
        self.drag(PointerButton::Primary, &[point]);
    }
}

fn at_origin(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or(Pattern::empty(), |bounds| pattern.translate(-bounds.x(), -bounds.y()))
}

fn shape(text: &str) -> Pattern {
    at_origin(Document::parse(text).unwrap().pattern())
}
