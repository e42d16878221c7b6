//! Edits of the whole board: a new one, its rule and its edges.

use std::sync::Arc;

use lifewright_core::{Document, Int, Pattern, Rect, Rule, Topology};

use super::Session;
use super::work::Work;
use crate::geometry::{self, Piece};
use crate::words::{self, capitalised, sentence};
use crate::{Level, Play, Speed, Theme};

/// With more cells than this, a random board is made in the background.
const QUICK_RANDOM: u64 = 1 << 22;
/// A larger world is filled only where it is in view.
const MAX_RANDOM_WORLD: u64 = 1 << 30;
/// The least and the most cells along a side of a random patch that is sized by the view.
const PATCH_SIDES: (u32, u32) = (48, 4096);
/// Taking states out goes cell by cell: at once up to the first number of cells, and not at all past the second.
const RESTATE_CELLS: (u64, u64) = (20_000, 1 << 26);

impl Session {
    pub(super) fn clear(&mut self) {
        self.pause();
        let wiped = self.work().origin.clone();
        self.start_afresh("clearing the board", Pattern::empty(), self.present().rule.clone());
        // Whoever wipes the board does not want it offered back at the next start. Undo brings its draft back too.
        let mut wiped = wiped.borrow_mut();
        if std::mem::take(&mut wiped.has_draft) {
            self.discard_draft(wiped.id.clone());
        }
    }

    pub(super) fn randomise(&mut self) {
        let rule = self.present().rule.clone();
        let board = rule.topology().rect().filter(|board| board.width() * board.height() <= MAX_RANDOM_WORLD);
        let rect = board.unwrap_or_else(|| self.patch_in_view());
        self.with_random_cells(rect.clone(), move |session, cells| {
            session.start_afresh("the random board", cells, rule);
            if !geometry::encloses(&session.camera.view().rect(), &rect) || session.camera.scale() < 1.0 {
                session.fit();
            }
        });
    }

    fn patch_in_view(&self) -> Rect {
        let view = self.camera.view().rect();
        let side = |cells: Int| ((cells * 3) >> 2).clamp(PATCH_SIDES.0.into(), PATCH_SIDES.1.into());
        let patch = Rect::new(0, 0, side(view.width()), side(view.height()));
        let centred = |(x, y): (Int, Int)| patch.translate(x - (patch.width() >> 1), y - (patch.height() >> 1));
        let in_view = centred(geometry::centre(&view));
        match geometry::world(&self.present().rule) {
            Some(world) if !geometry::encloses(&world, &in_view) => centred((Int::ZERO, Int::ZERO)),
            _ => in_view,
        }
    }

    pub(super) fn classroom(&mut self) {
        // A 64×24 board whose outer ring stays dead.
        let Ok(rule) = Topology::walls(62, 22).and_then(|walls| Rule::default().with_topology(walls)) else { return };
        let Some(board) = rule.topology().rect() else { return };
        self.with_random_cells(board, |session, cells| {
            session.start_afresh("the classroom board", cells, rule);
            session.preset_theme = Some(Theme::Classroom);
            session.following = false;
            session.fit();
            session.play(Play::Speed(Speed::per_second(10)));
            session.play(Play::Run);
        });
    }

    fn start_afresh(&mut self, action: &'static str, cells: Pattern, rule: Rule) {
        self.cancel_fetch();
        let document = Document::new(rule.topology().crop(&cells), rule);
        self.replace_work(action, Work::new(document, self.host.memory));
    }

    pub(super) fn with_random_cells(&mut self, rect: Rect, then: impl FnOnce(&mut Self, Pattern) + 'static) {
        // A step of Knuth's generator, so that one board is not the last one shifted along.
        self.host.seed = self.host.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (density, seed) = (self.settings.density, self.host.seed);
        let slow = (rect.width() * rect.height() > QUICK_RANDOM).then_some("Making a random board");
        let make = move || {
            let [width, height] = [rect.width(), rect.height()].map(|side| side.to_u64().unwrap_or(u64::MAX));
            let cells = Pattern::random(width, height, density, seed).map_err(|error| sentence(&error.to_string()))?;
            Ok(cells.translate(rect.x(), rect.y()))
        };
        self.compute(slow, make, then);
    }

    /// Reads a rule as it is typed: any notation or well-known name, or that of a `.rule` file.
    pub fn check_rule(&self, text: &str) -> Result<Rule, String> {
        let present = &self.present().rule;
        // The present rule may have come inside a file, where nothing else would find it.
        if text.trim() == present.to_string() {
            return Ok(present.clone());
        }
        Rule::parse_in(text, &self.host.rule_sources).map_err(|error| capitalised(&error.to_string()))
    }

    pub(super) fn set_rule(&mut self, rule: Rule) {
        let in_this_world = rule.with_topology(self.present().rule.topology()).ok();
        let rule = in_this_world.filter(|_| rule.topology().is_endless()).unwrap_or(rule);
        self.move_to_world(Some("the change of rule"), rule);
    }

    pub(super) fn set_edges(&mut self, topology: Topology) {
        match self.present().rule.with_topology(topology) {
            Ok(rule) => self.move_to_world(Some("the change of edges"), rule),
            Err(error) => self.notify(Level::Error, sentence(&error.to_string())),
        }
    }

    /// Changes the rule, as `action` or as part of the one that has been begun, and makes the cells fit it.
    pub(super) fn move_to_world(&mut self, action: Option<&'static str>, rule: Rule) {
        let present = self.present().clone();
        if rule == present.rule {
            return;
        }
        let loses_states = u16::from(present.pattern.highest_state()) >= rule.states();
        let slow = (loses_states && present.population > RESTATE_CELLS.0).then_some("Changing the rule");
        if slow.is_some() {
            self.pause();
        }
        let (cells, states) = (present.pattern.clone(), rule.states());
        let make = move || if loses_states { without_states_from(states, &cells) } else { Ok(cells) };
        self.compute(slow, make, move |session, cells| {
            if !Arc::ptr_eq(&present, session.present()) {
                return session.notify(Level::Warning, "The rule is as it was, because the pattern changed meanwhile.");
            }
            action.into_iter().for_each(|action| session.desk.begin(action));
            session.change(brought_inside(cells, &rule), rule.clone());
            if rule.topology() != present.rule.topology() {
                session.select(None);
                session.fit();
            }
            let lost = &present.population - &session.present().population;
            if lost > 0 {
                let reason = if loses_states { "in states that this rule lacks" } else { "outside the new edges" };
                session.notify(
                    Level::Warning,
                    format!("Left out {} {reason}. Undo brings them back.", words::cells(&lost)),
                );
            }
        });
    }
}

/// The cells where they are if they all lie in `rule`'s world, and else at its centre.
fn brought_inside(cells: Pattern, rule: &Rule) -> Pattern {
    match geometry::world(rule).zip(Piece::whole(&cells)) {
        Some((world, piece)) if !geometry::encloses(&world, &piece.rect) => {
            piece.centred_on(&(Int::ZERO, Int::ZERO)).cells
        }
        _ => cells,
    }
}

fn without_states_from(states: u16, pattern: &Pattern) -> Result<Pattern, String> {
    let small =
        |bounds: &Rect| bounds.width().max(bounds.height()) < i64::MAX && pattern.population() <= RESTATE_CELLS.1;
    let bounds = pattern
        .bounds()
        .filter(small)
        .ok_or("The pattern has states that this rule lacks, and is too large to convert.")?;
    let (x, y) = (bounds.x(), bounds.y());
    let kept = pattern.cells().filter(|cell| u16::from(cell.state) < states);
    let placed = kept.filter_map(|cell| Some(((&cell.x - &x).to_i64()?, (&cell.y - &y).to_i64()?, cell.state)));
    Ok(Pattern::from_states(placed).translate(&x, &y))
}
