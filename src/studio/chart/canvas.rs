//! Draws the chart, and takes the pointer's strokes, hovers and clicks.

use bevy::prelude::{Local, Res, ResMut};
use bevy_egui::egui::{
    CentralPanel, Color32, Mesh, PointerButton, Pos2, Rect, Response, RichText, Sense, Stroke, Ui,
    Vec2, WidgetInfo, WidgetType, vec2,
};
use tumbletide_island::chart::{
    Chart, Dm, Inputs, Isle, Labels, Patch, SeaHex, Shown, Size, Trait,
};
use tumbletide_tables::capitalised;

use super::{
    Plotted,
    controls::{Brush, Tools},
    plotted::Plot,
};
use crate::{
    game::ui::{
        icons::fan,
        sea_map::{COAST_POINTS, NAME_POINTS, SeaMap},
        theme::{INK, PAPER, RED_INK, SEA_INK},
        widgets::faded,
    },
    studio::{Library, Project, Sheet, Tab},
};

const MOST_PITCH_POINTS: f32 = 160.0;
const ZOOM_PER_POINT: f32 = 0.003;

/// How the view differs from the one that fits the whole chart.
#[derive(Default)]
pub(super) struct Lens {
    /// The natural logarithm of the magnification.
    zoom: f32,
    shift: Vec2,
    /// The hexes between which a stroke has been dragged so far.
    stroke: Option<[SeaHex; 2]>,
}

pub(super) fn show(
    (mut sheet, mut project, mut tab): (ResMut<Sheet>, ResMut<Project>, ResMut<Tab>),
    (plotted, tools, library): (Res<Plotted>, Res<Tools>, Res<Library>),
    mut lens: Local<Lens>,
) {
    CentralPanel::default().show(&mut sheet, |ui| {
        let Some(plot) = &plotted.latest else { return };
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "The chart"));
        let size = plot.chart.size();
        let mut map = SeaMap::fitted(painter, &library.content, size, response.rect);
        lens.look(&mut map, &response, tools.brush);
        draw(&map, plot, &project.chart.inputs, tools.lanes);

        let at = response.interact_pointer_pos().or(response.hover_pos());
        let hovered = at.and_then(|point| map.hex_at(point, size));
        if let Brush::Paint(dm) = tools.brush {
            if let Some(patch) = lens.follow_stroke(&map, &response, hovered, size) {
                project.chart.inputs.paint(patch, dm);
            }
        } else if let Some(isle) = hovered.and_then(|hex| plot.chart.isle(hex)) {
            map.outline(isle.hex, Stroke::new(2.0, RED_INK));
            if response.clicked() {
                project.adopt(isle.config(&library.content));
                *tab = Tab::Island;
            }
            response.on_hover_ui_at_pointer(|ui| describe(ui, &plot.chart, isle, tools.labels));
        }
    });
}

impl Lens {
    fn look(&mut self, map: &mut SeaMap, response: &Response, brush: Brush) {
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged() && brush == Brush::Pointer
        {
            self.shift += response.drag_delta();
        }
        let middle = response.rect.center();
        let scroll =
            response.ctx.input(|input| input.smooth_scroll_delta.y) * f32::from(response.hovered());
        let zoom = (self.zoom + scroll * ZOOM_PER_POINT)
            .clamp(0.0, (MOST_PITCH_POINTS / map.pitch).ln().max(0.0));
        // What is under the pointer stays there.
        let pivot = response.hover_pos().unwrap_or(middle) - middle;
        self.shift = pivot + (self.shift - pivot) * (zoom - self.zoom).exp();
        self.zoom = zoom;
        let slack = response.rect.size() * zoom.exp_m1() / 2.0;
        self.shift = self.shift.clamp(-slack, slack);
        map.origin = middle + (map.origin - middle) * zoom.exp() + self.shift;
        map.pitch *= zoom.exp();
    }

    /// Follows a drag of the brush, and returns the patch of hexes when the button is let go.
    fn follow_stroke(
        &mut self,
        map: &SeaMap,
        response: &Response,
        hovered: Option<SeaHex>,
        size: Size,
    ) -> Option<Patch> {
        let pressed_at = response.ctx.input(|input| {
            input
                .pointer
                .press_origin()
                .filter(|_| input.pointer.primary_down())
        });
        if let Some(point) = pressed_at.filter(|_| response.is_pointer_button_down_on()) {
            let first = self
                .stroke
                .map(|[first, _]| first)
                .or(map.hex_at(point, size))
                .or(hovered);
            self.stroke = first.zip(hovered).map(Into::into).or(self.stroke);
            let [first, last] = self.stroke?;
            wash(
                map,
                Patch::between(first, last),
                size,
                RED_INK.gamma_multiply(0.3),
            );
            return None;
        }
        let tapped = hovered.filter(|_| response.clicked()).map(|hex| [hex; 2]);
        let [first, last] = self.stroke.take().or(tapped)?;
        Some(Patch::between(first, hovered.unwrap_or(last)))
    }
}

fn draw(map: &SeaMap, plot: &Plot, inputs: &Inputs, shown: Shown) {
    let (chart, size) = (&plot.chart, plot.chart.size());
    let visible = map.visible(size);
    let areas = inputs
        .areas()
        .iter()
        .map(|area| (area.patch, Some(area.dm)));
    for (patch, dm) in [(size.whole(), None)].into_iter().chain(areas) {
        let (tint, share) = match dm {
            Some(Dm::Sparse) => (Color32::from_rgb(90, 140, 230), 0.45),
            Some(Dm::Even) => (Color32::WHITE, 0.55),
            Some(Dm::Dense) => (Color32::from_rgb(255, 184, 80), 0.45),
            None => (PAPER, 0.0),
        };
        for column in patch.columns() {
            let strip = Patch::between(
                SeaHex::new(column, patch.first.row),
                SeaHex::new(column, patch.last.row),
            );
            wash(
                map,
                strip,
                size,
                map.water(strip.first.zone()).lerp_to_gamma(tint, share),
            );
        }
    }
    if map.pitch < COAST_POINTS {
        let mut dots = Mesh::default();
        for isle in chart.within(visible) {
            let dot = Rect::from_center_size(map.point(isle.hex), Vec2::splat(0.6 * map.pitch));
            dots.add_colored_rect(dot, map.land(isle.zone()).lerp_to_gamma(INK, 0.45));
        }
        map.painter.add(dots);
        return;
    }
    (visible.hexes())
        .for_each(|hex| map.outline(hex, Stroke::new(1.0, SEA_INK.gamma_multiply(0.15))));
    let (near, all) = (
        visible.grown(4, size),
        (shown == Shown::All).then(|| chart.lanes(shown)),
    );
    let lanes = all.as_ref().unwrap_or(&plot.legible).iter();
    lanes
        .filter(|lane| near.contains(lane.from))
        .for_each(|&lane| map.lane(lane));
    chart.within(visible).for_each(|isle| map.island(isle));
    for isle in chart.within(visible).filter(|_| map.pitch >= NAME_POINTS) {
        map.marks(isle);
        map.name(isle, INK);
    }
}

/// Tints a patch of hexes. When zoomed far out, the patch is drawn as a plain rectangle.
fn wash(map: &SeaMap, patch: Patch, size: Size, colour: Color32) {
    let Some(patch) = patch.overlap(map.visible(size)) else {
        return;
    };
    if map.pitch >= COAST_POINTS {
        return (patch.hexes()).for_each(|hex| _ = map.painter.add(fan(&map.corners(hex), colour)));
    }
    let corner = |hex: SeaHex| {
        Pos2::new(
            map.point(hex).x,
            map.point(SeaHex::new(1, hex.row)).y + 0.25 * map.pitch,
        )
    };
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(
        Rect::from_two_pos(corner(patch.first), corner(patch.last))
            .expand2(vec2(0.433, 0.5) * map.pitch),
        colour,
    );
    map.painter.add(mesh);
}

fn describe(ui: &mut Ui, chart: &Chart, isle: &Isle, labels: Labels) {
    let (nouns, harbour) = (labels.nouns(), isle.digits.harbour);
    ui.set_max_width(320.0);
    ui.label(RichText::new(format!("{} {}", chart.label(isle.hex), isle.name)).size(16.0));
    ui.label(format!(
        "{}: {}, {}",
        isle.digits,
        isle.zone(),
        isle.difficulty()
    ));
    ui.label(faded(format!(
        "{} {}: {}",
        capitalised(nouns.harbour),
        harbour.letter(),
        harbour.meaning()
    )));
    for of in Trait::ALL {
        let (name, meaning) = (
            capitalised(labels.name_of(of)),
            labels.meaning_of(of, isle.digits),
        );
        ui.label(faded(format!("{name} {}: {meaning}", isle.digits[of])));
    }
    let buildings = [(isle.fort, nouns.fort), (isle.lighthouse, nouns.lighthouse)];
    let buildings = buildings
        .into_iter()
        .filter_map(|(stands, name)| stands.then_some(name));
    let words = [
        &isle.landmark,
        &isle.people,
        &isle.captain,
        &isle.treasure,
        &isle.notes,
    ];
    for line in buildings.chain(words.into_iter().flatten().map(String::as_str)) {
        ui.label(capitalised(&tumbletide_base::files::shortened(line, 400)));
    }
}
