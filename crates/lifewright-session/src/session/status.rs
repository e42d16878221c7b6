//! What the status line and the controls show.

use lifewright_core::{Edges, Rule, Topology};

use super::Session;
use crate::{Status, words};

impl Session {
    pub fn status(&self) -> Status {
        let (work, present) = (self.work(), self.present());
        Status {
            title: work.title(),
            unsaved: work.unsaved_edit().is_some(),
            running: self.player.is_running(),
            generation: present.generation.clone(),
            population: present.population.clone(),
            speed: self.player.speed(),
            actual_speed: self.player.actual_speed(),
            rule: rule_name(&present.rule),
            edges: edges_name(present.rule.topology()),
            pointer: self.pointed_cell(),
            fate: self.fate(),
            busy: self.busy(),
            tool: self.hand.tool(),
            pen: self.hand.pen(),
            selection: work.selection.clone(),
            stamping: self.hand.stamp.is_some(),
            following: self.following,
            zoom: words::zoom(self.camera.scale()),
            undo: self.desk.undo.next_undo(),
            redo: self.desk.undo.next_redo(),
            can_step_back: present.generation > *work.history.first(),
        }
    }
}

fn rule_name(rule: &Rule) -> String {
    let plain = rule.with_topology(Topology::endless()).unwrap_or_else(|_| rule.clone());
    plain.known_as().map_or_else(|| plain.to_string(), |known| known.name().into())
}

fn edges_name(topology: Topology) -> String {
    let kind = match topology.edges() {
        Edges::Endless => return "endless".into(),
        Edges::Walls => "walls",
        Edges::Torus => "wrap-around",
        Edges::KleinBottle => "Klein bottle",
        Edges::CrossSurface => "cross-surface",
        Edges::Sphere => "sphere",
        _ => return topology.to_string(),
    };
    let side = |cells: Option<u64>| cells.map_or_else(|| "endless".into(), |cells| cells.to_string());
    format!("{kind} {}×{}", side(topology.width()), side(topology.height()))
}
