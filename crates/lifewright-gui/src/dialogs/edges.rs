//! Choosing the shape of the world.

use eframe::egui::{Atom, Button, TextEdit, Ui, vec2};
use lifewright_core::{Edges, Int, Topology};
use lifewright_session::{Edit, Session, capitalised};

use super::{Dialog, verdict};
use crate::desk::Desk;
use crate::icons::Icon;
use crate::style::GAP;
use crate::widgets::two_lines;

const CHOICES: [(Edges, Icon, &str, &str); 3] = [
    (Edges::Endless, Icon::PAN, "Endless", "The plane goes on for ever in every direction."),
    (Edges::Walls, Icon::WALLS, "Walls", "Nothing lives outside the board."),
    (Edges::Torus, Icon::WRAP, "Wrap-around", "What leaves on one side comes back on the other."),
];

pub(crate) struct EdgesDialog {
    edges: Edges,
    width: String,
    height: String,
}

impl EdgesDialog {
    pub fn new(session: &Session) -> Self {
        let document = session.document();
        let topology = document.rule().topology();
        let [width, height] = if topology.is_endless() {
            // Room for the pattern and some more.
            let sides = document.pattern().bounds().map(|bounds| [bounds.width(), bounds.height()]).unwrap_or_default();
            let roomy = sides.map(|side| side.to_u64().map_or(0, |side| side.saturating_add(20) / 10 * 10));
            [roomy[0].max(80), roomy[1].max(50)]
        } else {
            [topology.width(), topology.height()].map(|side| side.unwrap_or(0))
        };
        Self { edges: topology.edges(), width: width.to_string(), height: height.to_string() }
    }

    fn topology(&self) -> Result<Topology, String> {
        let board = match self.edges {
            Edges::Endless => return Ok(Topology::endless()),
            Edges::Walls => Topology::walls,
            Edges::Torus => Topology::torus,
            _ => return Err("This world has twisted edges. Its size is changed in the rule, after the colon.".into()),
        };
        let side = |text: &str| text.trim().parse::<Int>().ok().and_then(|side| side.to_u64());
        let (width, height) =
            side(&self.width).zip(side(&self.height)).ok_or("The sides must be whole numbers of cells.")?;
        board(width, height).map_err(|error| capitalised(&error.to_string()))
    }
}

impl Dialog for EdgesDialog {
    fn title(&self) -> &str {
        "Choose the edges"
    }

    fn body(&mut self, ui: &mut Ui, _: &mut Desk) {
        for (edges, icon, name, description) in CHOICES {
            let row = Button::new((icon.atom(), two_lines(ui, name, "", description), Atom::grow()));
            let row = row.selected(self.edges == edges).gap(12.0).wrap().min_size(vec2(ui.available_width(), 48.0));
            if ui.add(row).accessible_name(name).clicked() {
                self.edges = edges;
            }
        }
        ui.add_space(GAP / 2.0);
        ui.add_enabled_ui(self.edges != Edges::Endless, |ui| {
            ui.horizontal(|ui| {
                for (label, text) in [("Width", &mut self.width), ("Height", &mut self.height)] {
                    let label = ui.label(label).id;
                    ui.add(TextEdit::singleline(text).desired_width(84.0).return_key(None)).labelled_by(label);
                    ui.add_space(GAP);
                }
            });
        });
        match self.topology() {
            Ok(_) => verdict(ui, Ok("In cells. A side of 0 is endless.")),
            Err(cause) => verdict(ui, Err(&cause)),
        }
    }

    fn confirmation(&self) -> (&str, bool) {
        ("Apply", self.topology().is_ok())
    }

    fn confirm(&mut self, desk: &mut Desk) {
        if let Ok(topology) = self.topology() {
            desk.act(Edit::Edges(topology));
        }
    }
}
