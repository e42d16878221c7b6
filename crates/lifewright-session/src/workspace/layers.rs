//! The open layers, of which one is the current one.

use std::rc::Rc;

use crate::command::{LayerId, Look, Pointer};
use crate::document::DocumentState;
use crate::host::Host;
use crate::layer::Layer;

/// So many closed layers can be reopened.
const MAX_CLOSED: usize = 8;

/// Never empty.
pub(super) struct LayerList {
    pub(super) all: Vec<Layer>,
    /// The latest is the last.
    pub(super) closed: Vec<Layer>,
    current: usize,
    /// The layer that was the current one before.
    previous: Option<LayerId>,
    /// How many layers there have been. An id is never used twice.
    created: u64,
    /// The size of the frame, once a front end has given it. All layers have the same.
    frame_size: Option<(u32, u32)>,
}

impl LayerList {
    pub(super) fn new(host: &Rc<Host>) -> Self {
        Self {
            all: vec![Layer::new(LayerId(0), host)],
            closed: Vec::new(),
            current: 0,
            previous: None,
            created: 1,
            frame_size: None,
        }
    }

    pub(super) fn current(&self) -> &Layer {
        &self.all[self.current]
    }

    pub(super) fn current_mut(&mut self) -> &mut Layer {
        &mut self.all[self.current]
    }

    pub(super) fn get(&self, id: LayerId) -> Option<&Layer> {
        self.all.iter().find(|layer| layer.id() == id)
    }

    /// The layer that was the current one before, or else any other.
    pub(super) fn previous(&self) -> Option<LayerId> {
        let others = self.previous.into_iter().chain(self.all.iter().map(Layer::id));
        others.into_iter().find(|&id| id != self.current().id() && self.get(id).is_some())
    }

    /// `None` if the layer has been closed.
    pub(super) fn get_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.all.iter_mut().find(|layer| layer.id() == id)
    }

    pub(super) fn states_mut(&mut self) -> impl Iterator<Item = &mut DocumentState> {
        self.all.iter_mut().chain(&mut self.closed).flat_map(|layer| layer.document.states_mut())
    }

    pub(super) fn resize(&mut self, width: u32, height: u32) {
        self.frame_size = Some((width, height));
        self.all.iter_mut().for_each(|layer| layer.look(Look::Resize(width, height)));
    }

    pub(super) fn add(&mut self, host: &Rc<Host>) {
        self.insert(self.all.len(), host);
    }

    /// Puts an empty layer at this index, and makes it the current one.
    pub(super) fn insert(&mut self, index: usize, host: &Rc<Host>) {
        self.created += 1;
        self.show(index, Layer::new(LayerId(self.created - 1), host));
    }

    /// Returns whether there was a closed layer.
    pub(super) fn reopen(&mut self) -> bool {
        self.closed.pop().map(|layer| self.show(self.all.len(), layer)).is_some()
    }

    fn show(&mut self, index: usize, layer: Layer) {
        let id = layer.id();
        self.all.insert(index, layer);
        self.current += usize::from(self.current >= index);
        self.select(id);
        if let Some((width, height)) = self.frame_size {
            self.resize(width, height);
        }
    }

    pub(super) fn select(&mut self, id: LayerId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.current) {
            self.current_mut().point(Pointer::Release);
            self.current_mut().point(Pointer::Leave);
            (self.previous, self.current) = (Some(self.current().id()), index);
        }
    }

    pub(super) fn close(&mut self, id: LayerId, host: &Rc<Host>) {
        let Some(index) = self.index_of(id) else { return };
        if self.all.len() == 1 {
            self.add(host);
        }
        let mut layer = self.all.remove(index);
        layer.pause();
        layer.release_engine();
        layer.document.clear_cache();
        self.closed.push(layer);
        self.closed.drain(..self.closed.len().saturating_sub(MAX_CLOSED));
        self.current -= usize::from(self.current > index || self.current == self.all.len());
    }

    fn index_of(&self, id: LayerId) -> Option<usize> {
        self.all.iter().position(|layer| layer.id() == id)
    }
}
