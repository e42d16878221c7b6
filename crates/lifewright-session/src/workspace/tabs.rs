//! Adding, closing and choosing layers, and having them all again at the next start.

use super::Workspace;
use crate::command::{LayerId, Layers, Play};
use crate::document::{DocumentState, Place};
use crate::files::tabs::{Restored, RestoredTab, StoredTab, TabList};
use crate::frame::{Level, Tab};
use crate::layer::Layer;
use crate::text::sentence;

impl Workspace {
    pub fn tabs(&self) -> Vec<Tab> {
        let tab = |layer: &Layer| Tab {
            id: layer.id(),
            title: layer.state().title(),
            unsaved: layer.state().unsaved_edit().is_some(),
            running: layer.is_running(),
            is_current: layer.id() == self.layer().id(),
        };
        self.layers().iter().map(tab).collect()
    }

    /// The current tab's number from 1, and how many there are, if there are several.
    pub fn tab_number(&self) -> Option<(usize, usize)> {
        let index = self.layers().iter().position(|layer| layer.id() == self.layer().id())?;
        (self.layers().len() > 1).then_some((index + 1, self.layers().len()))
    }

    /// Whether [`Layers::Reopen`] has a layer to bring back.
    pub fn has_closed_tab(&self) -> bool {
        !self.layers.closed.is_empty()
    }

    pub(super) fn change_layers(&mut self, change: Layers) {
        match change {
            Layers::Add => self.layers.add(&self.host),
            Layers::Duplicate => self.duplicate(),
            Layers::Select(id) => self.layers.select(id),
            Layers::SelectAt(index) => {
                self.layers().get(index).map(Layer::id).into_iter().for_each(|id| self.layers.select(id))
            }
            Layers::Compare(other) => self.compare(other),
            Layers::ToggleCompare => self.toggle_compare(),
            Layers::Close(id) => self.close_layer(id),
            Layers::CloseCurrent => self.close_layer(self.layer().id()),
            Layers::Reopen if self.layers.reopen() => {}
            Layers::Reopen => self.notify(Level::Info, "No tab has been closed."),
        }
        self.review_comparison();
    }

    fn duplicate(&mut self) {
        let (mut state, view) = (DocumentState::new(self.layer().document().clone()), self.layer().view_rect());
        state.origin.title = Some(format!("{} copy", self.layer().state().title()));
        // It may outlive the work that it is a copy of.
        if self.layer().state().unsaved_edit().is_some() {
            state.origin.stored.clear();
        }
        self.layers.add(&self.host);
        self.layers.current_mut().open(state, Some(&view));
    }

    fn close_layer(&mut self, id: LayerId) {
        if let Some(state) = self.layers.get(id).map(Layer::state).filter(|state| state.unsaved_edit().is_some()) {
            self.notify(
                Level::Info,
                format!("{} has unsaved work. It is kept, and the tab can be reopened.", state.title()),
            );
        }
        self.cancel_opening(id);
        self.layers.close(id, &self.host);
    }

    /// Queues what has changed about the tabs. A lone one is not kept, so that the first screen stays as it is.
    /// The generation and the view of one that is running are noted only at the end.
    pub(super) fn note_tabs(&mut self, is_closing: bool) {
        let layers = Some(&self.layers.all[..]).filter(|all| all.len() > 1).unwrap_or_default();
        let ids = self.autosave.keep_patterns(layers.iter().map(Layer::state));
        let tabs = layers.iter().zip(ids).map(|(layer, pattern)| {
            let is_moving = (layer.is_running() || layer.is_seeking()) && !is_closing;
            let noted = self.autosave.noted_tab(&pattern).filter(|_| is_moving).cloned();
            noted.unwrap_or_else(|| {
                let view = layer.view_rect();
                StoredTab {
                    pattern,
                    // JSON cannot hold a path that is not Unicode.
                    path: layer.state().origin.path.clone().filter(|path| path.to_str().is_some()),
                    generation: layer.present().generation.to_string(),
                    view: [view.x(), view.y(), view.width(), view.height()].map(|number| number.to_string()),
                }
            })
        });
        let current = layers.iter().position(|layer| layer.id() == self.layer().id());
        let list =
            current.map(|current| TabList { tabs: tabs.collect(), current, owner: self.host.storage.running_as() });
        self.autosave.keep_tabs(list);
    }

    /// The tabs come before the layers that are open already. The first screen gives way to them, and a pattern that
    /// was asked for stays in front.
    pub(super) fn finish_restoring_tabs(&mut self, Restored { tabs, lists, errors }: Restored) {
        errors
            .into_iter()
            .for_each(|error| self.notify(Level::Warning, sentence(format!("a tab did not come back: {error}"))));
        lists.into_iter().for_each(|id| self.autosave.discard(id));
        let (first, mut wanted) = (self.layer().id(), self.layer().id());
        let is_alone =
            self.layers().len() == 1 && self.layer().state().unsaved_edit().is_none() && !self.is_opening(first);
        let shown = is_alone.then(|| self.layer().state().clone());
        let is_first_screen = shown.as_ref().is_some_and(|state| self.first_screen.as_ref() == Some(&state.origin.id));

        for (index, RestoredTab { stored, draft, is_current }) in tabs.into_iter().enumerate() {
            let mut state = draft.into_state();
            state.origin.path = stored.path.clone();
            if !stored.is_unsaved() {
                state.origin.stored =
                    [state.history().start(), state.last_edit()].map(|kept| (Place::Elsewhere, kept.id)).into();
            }
            // A link that is reloaded, or a file that is named again, gets no second tab.
            let is_shown = shown.as_ref().is_some_and(|shown| {
                shown.title() == state.title()
                    && shown.base().pattern == state.last_edit().pattern
                    && shown.base().rule == state.last_edit().rule
            });
            self.layers.insert(index, &self.host);
            let is_wanted = if is_first_screen { is_current || wanted == first } else { is_shown };
            if is_wanted {
                wanted = self.layer().id();
            }
            let layer = self.layers.current_mut();
            layer.open(state, stored.view().as_ref());
            if let Some(generation) = stored.generation().filter(|generation| *generation != layer.present().generation)
            {
                layer.play(Play::GoTo(generation));
            }
            // The pattern has a new id, and so gets a new file in place of this one.
            self.autosave.discard(stored.pattern);
        }
        self.layers.select(wanted);
        if wanted != first {
            self.layers.close(first, &self.host);
            self.layers.closed.clear();
        }
    }
}
