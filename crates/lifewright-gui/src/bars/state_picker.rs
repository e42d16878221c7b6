//! Choosing the state to draw, in a rule that has more than two.

use eframe::egui::{
    Atom, Button, Mesh, Popup, Rect, ScrollArea, Shape, Stroke, StrokeKind, Ui, Vec2, emath::GuiRounding, vec2,
};
use lifewright_core::Rule;
use lifewright_session::keys::shortcut;
use lifewright_session::{Pointer, Theme, arrowhead, state_without_ant};

use crate::focus;
use crate::state::AppState;
use crate::style::color;
use crate::widgets::tooltip;

const SWATCH: f32 = 18.0;

pub(super) fn state_picker(ui: &mut Ui, app: &mut AppState) {
    let (theme, rule, pen) = (app.workspace.theme(), app.workspace.layer().document().rule().clone(), app.status.pen);
    let button = ui.button((swatch(theme, &rule, pen), pen.to_string())).accessible_name("State to draw");
    let tip = rule.state_name(pen).map_or("The state to draw".into(), |name| format!("The state to draw: {name}"));
    Popup::menu(&tooltip(button, &tip, || shortcut(Pointer::NextPen))).show(|ui| {
        focus::scroll(ScrollArea::vertical().max_height(320.0), ui, false, |ui| {
            let states: Vec<u8> = (1..=u8::MAX).take_while(|&state| u16::from(state) < rule.states()).collect();
            let has_names = states.iter().any(|&state| rule.state_name(state).is_some());
            for row in states.chunks(if has_names { 1 } else { 5 }) {
                ui.horizontal(|ui| {
                    for &state in row {
                        let label = rule.state_name(state).map_or(state.to_string(), |name| format!("{state}  {name}"));
                        let choice = Button::selectable(state == pen, (swatch(theme, &rule, state), &label));
                        if ui.add(choice.min_size(vec2(54.0, 28.0))).accessible_name(format!("State {label}")).clicked()
                        {
                            app.act(Pointer::Pen(state));
                        }
                    }
                });
            }
        });
    });
}

/// A cell in this state, as it looks on the board.
fn swatch(theme: Theme, rule: &Rule, state: u8) -> Atom<'static> {
    let rule = rule.clone();
    Atom::paint(Vec2::splat(SWATCH), move |ui, args| {
        let (rect, pixel) = (args.rect.round_to_pixels(ui.pixels_per_point()), 1.0 / ui.pixels_per_point());
        let side = (SWATCH / pixel) as usize;
        if let Some(icon) = theme.icon(&rule, state, side) {
            let mut mesh = Mesh::default();
            for (at, &ink) in icon.iter().enumerate() {
                let corner = rect.min + vec2((at % side) as f32, (at / side) as f32) * pixel;
                mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(pixel)), color(ink));
            }
            ui.painter().add(mesh);
            return;
        }
        let fill = color(theme.state_color(&rule, state_without_ant(&rule, state)));
        ui.painter().rect(rect, 3, fill, Stroke::new(1.0, ui.visuals().weak_text_color()), StrokeKind::Inside);
        if let Some(corners) = arrowhead(&rule, state) {
            let corners = corners.map(|(x, y)| rect.center() + vec2(x as f32, y as f32) * 0.7 * SWATCH);
            ui.painter().add(Shape::convex_polygon(
                corners.into(),
                color(theme.state_color(&rule, state)),
                Stroke::NONE,
            ));
        }
    })
}
