//! The window on a web page. `xtask/page` holds the page.

mod local_storage;

use std::sync::Arc;

use eframe::WebRunner;
use eframe::egui::{DroppedFileHandle, FontData, FontDefinitions, FontFamily};
use js_sys::{Array, Uint8Array};
use lifewright_session::{Edit, File, Host, Source, capitalised};
use local_storage::LocalStorage;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Document, HtmlAnchorElement, HtmlCanvasElement, HtmlInputElement, Url, Window};

use crate::app::App;
use crate::file_purpose::FilePurpose;
use crate::platform::{Inbox, Platform, PlatformEvent};

/// Starts the app on `canvas`. `tab` is the name of the lock that this tab holds, and `other_tabs` those that others hold.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, tab: Option<String>, other_tabs: Vec<String>) -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let document = window.document().ok_or("there is no document")?;
    let page = Page { window, document };
    let host = Host::new(Arc::new(LocalStorage { tab, other_tabs }));

    let runner = WebRunner::new();
    let platform = Box::new(page.clone());
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    let app: eframe::AppCreator = Box::new(|creation| {
        creation.egui_ctx.set_fonts(fonts());
        Ok(Box::new(App::new(&creation.egui_ctx, host, platform, None)))
    });
    runner.start(canvas, options, app).await?;

    // After the first screen, so that a damaged link leaves something to look at.
    page.open_link(&runner);
    page.listen("hashchange", &runner, Page::open_link)?;
    // A phone may discard a hidden page without another event.
    page.listen("visibilitychange", &runner, Page::store_work)?;
    page.listen("pagehide", &runner, Page::store_work)
}

/// One font for all text, which pictures share. egui's own would add a tenth to the download.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("text", lifewright_session::export::FONT), ("icons", epaint_default_fonts::EGUI_ICONS)] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.entry(family).or_default().push(name.into());
        }
    }
    fonts
}

#[derive(Clone)]
struct Page {
    window: Window,
    document: Document,
}

impl Page {
    fn listen(&self, event: &str, runner: &WebRunner, handle: fn(&Self, &WebRunner)) -> Result<(), JsValue> {
        let (page, runner) = (self.clone(), runner.clone());
        let listener = Closure::<dyn Fn()>::new(move || handle(&page, &runner)).into_js_value();
        self.window.add_event_listener_with_callback(event, listener.unchecked_ref())
    }

    fn open_link(&self, runner: &WebRunner) {
        if let Ok(fragment) = self.window.location().hash()
            && !fragment.is_empty()
            && let Some(mut app) = runner.app_mut::<App>()
        {
            app.state.act(File::Open(Source::Link(fragment)));
        }
    }

    fn store_work(&self, runner: &WebRunner) {
        if let Some(mut app) = runner.app_mut::<App>()
            && let Err(cause) = app.state.workspace.close()
        {
            app.state.inbox.post(PlatformEvent::Failure(capitalised(cause)));
        }
    }

    /// A page that came over plain HTTP has no access to it.
    fn clipboard(&self) -> Option<web_sys::Clipboard> {
        self.window.is_secure_context().then(|| self.window.navigator().clipboard())
    }

    fn pick_file(&self, inbox: &Inbox) -> Result<(), JsValue> {
        let input: HtmlInputElement = self.document.create_element("input")?.unchecked_into();
        input.set_type("file");
        let (inbox, chosen) = (inbox.clone(), input.clone());
        let on_change = Closure::once_into_js(move || {
            if let Some(file) = chosen.files().and_then(|files| files.get(0)) {
                spawn_local(open(inbox, file));
            }
        });
        input.set_onchange(Some(on_change.unchecked_ref()));
        input.click();
        Ok(())
    }

    fn save_file(&self, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
        let address = Url::create_object_url_with_blob(&blob)?;
        let anchor: HtmlAnchorElement = self.document.create_element("a")?.unchecked_into();
        anchor.set_href(&address);
        anchor.set_download(name);
        anchor.click();
        // Some browsers start to read it only after the user has answered a question.
        let free = Closure::once_into_js(move || Url::revoke_object_url(&address));
        self.window.set_timeout_with_callback_and_timeout_and_arguments_0(free.unchecked_ref(), 60_000).map(drop)
    }
}

impl Platform for Page {
    fn choose_file(&self, inbox: &Inbox, purpose: FilePurpose, _name: String) {
        match purpose {
            FilePurpose::Open => report_failure(inbox, "Cannot choose a file", self.pick_file(inbox)),
            _ => inbox.post(PlatformEvent::NoDialog(purpose)),
        }
    }

    fn open_dropped(&self, inbox: &Inbox, file: DroppedFileHandle) {
        if let Some(file) = file.web_file() {
            spawn_local(open(inbox.clone(), file.clone()));
        }
    }

    fn copy(&self, inbox: &Inbox, text: String) {
        let is_link = self.page_address().is_some_and(|page| text.starts_with(&page));
        let (inbox, written) = (inbox.clone(), self.clipboard().map(|clipboard| clipboard.write_text(&text)));
        spawn_local(async move {
            if outcome(written).await.is_none() {
                let advice =
                    if is_link { "Copy the link from the address bar." } else { "Edit > Paste still works here." };
                inbox.post(PlatformEvent::Failure(format!(
                    "The browser does not let this page use the clipboard. {advice}"
                )));
            }
        });
    }

    fn paste(&self, inbox: &Inbox) {
        let (inbox, read) = (inbox.clone(), self.clipboard().map(|clipboard| clipboard.read_text()));
        spawn_local(async move {
            let text = outcome(read).await.and_then(|text| text.as_string());
            inbox.command(text.map_or(Edit::PasteCopied, Edit::Paste));
        });
    }

    fn page_address(&self) -> Option<String> {
        self.window.location().href().ok()?.split('#').next().map(str::to_owned)
    }

    fn set_address(&self, inbox: &Inbox, fragment: Option<String>) {
        let address = self.page_address().into_iter().chain(fragment).collect::<Vec<_>>().join("#");
        let set = |history: web_sys::History| history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
        report_failure(inbox, "Cannot change the address", self.window.history().and_then(set));
    }

    fn download(&self, inbox: &Inbox, name: &str, bytes: &[u8]) {
        report_failure(inbox, &format!("Cannot download {name}"), self.save_file(name, bytes));
    }

    fn announce(&mut self, status: &str) {
        if let Some(element) = self.document.get_element_by_id("status")
            && element.text_content().as_deref() != Some(status)
        {
            element.set_text_content(Some(status));
        }
    }
}

/// The value of a promise, if there is one and it resolves.
async fn outcome(promise: Option<js_sys::Promise>) -> Option<JsValue> {
    JsFuture::from(promise?).await.ok()
}

async fn open(inbox: Inbox, file: web_sys::File) {
    /// While it is read, the page holds a file twice, in at most 4 GiB of memory.
    const LARGEST: f64 = (1 << 30) as f64;
    let name = file.name();
    if file.size() > LARGEST {
        return inbox
            .post(PlatformEvent::Failure(format!("Cannot open {name}: the most that a browser can take is 1 GiB.")));
    }
    let read = JsFuture::from(file.array_buffer()).await.map(|buffer| {
        inbox
            .command(File::Open(Source::Bytes { name: name.clone(), bytes: Uint8Array::new(&buffer).to_vec().into() }));
    });
    report_failure(&inbox, &format!("Cannot read {name}"), read);
}

fn report_failure(inbox: &Inbox, what: &str, result: Result<(), JsValue>) {
    if let Err(error) = result {
        inbox.post(PlatformEvent::Failure(format!("{what}: {}", describe(&error))));
    }
}

fn describe(error: &JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |error| error.message().into())
}
