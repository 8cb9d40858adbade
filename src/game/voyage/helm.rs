//! The chart's screen: choosing the next island.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Label, RichText, Stroke, Ui},
};
use tumbletide_base::files::shortened;
use tumbletide_island::chart::{Harbour, Isle, Labels, SeaHex, Trait};
use tumbletide_rules::{
    Autoplay,
    island::FindKind,
    voyage::{Fever, Leg, Order, Passage, Prospect, Voyage, Ware, Way},
};
use tumbletide_tables::{capitalised, counted};

use super::{endings::falls_left, harbour, legs::give, parchment};
use crate::game::{
    Screen,
    buttons::Buttons,
    ui::{
        Interface,
        menu::{Cursor, WIDTH_POINTS},
        sea_map::{SeaMap, difficulty_ink},
        theme::RED_INK,
        widgets::{faded, legend, sheet},
    },
};

const SHEET_POINTS: egui::Vec2 = egui::vec2(402.0, 168.0);

pub(super) fn plugin(app: &mut App) {
    let is_afloat = |voyage: Option<Res<Voyage>>| {
        voyage.is_some_and(|voyage| matches!(voyage.leg, Leg::AtSea | Leg::Lost))
    };
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(is_afloat).in_set(Interface::Game),
    );
}

/// The crossings and trades on offer. They are cached until the voyage changes, since working out a
/// price runs a solver.
#[derive(Default)]
struct Prospects {
    /// From west to east.
    passages: Vec<Passage>,
    wares: Vec<Ware>,
    /// The boat's stores and floats, in words.
    outfit: String,
    /// What the chosen island offers.
    prospect: Option<(SeaHex, Prospect)>,
    is_in_harbour: bool,
    from: Option<SeaHex>,
    chosen: Option<SeaHex>,
}

fn draw(
    mut commands: Commands,
    mut contexts: EguiContexts,
    (voyage, time, screen): (Res<Voyage>, Res<Time<Real>>, Res<State<Screen>>),
    (buttons, bot): (Buttons, Option<Res<Autoplay>>),
    (mut prospects, mut cursor): (Local<Prospects>, Local<Cursor>),
) -> Result {
    if voyage.is_changed() {
        if prospects.from != Some(voyage.here().hex) {
            cursor.reset();
        }
        prospects.refresh(&voyage, bot.is_none());
    }
    let context = contexts.ctx_mut()?;
    let map = parchment::draw(
        context,
        &voyage,
        (&prospects.passages, prospects.chosen),
        time.elapsed_secs_wrapped(),
    );
    let (Screen::Chart, Some(passage)) = (screen.get(), prospects.passage()) else {
        return Ok(());
    };
    let isle = voyage
        .chart
        .isle(passage.to)
        .ok_or("a passage ends at an island")?;
    draw_course(&map, &voyage, isle, passage);
    if prospects.is_in_harbour {
        match harbour::show(
            context,
            &voyage,
            (&prospects.wares, &prospects.outfit),
            &mut cursor,
        ) {
            Some(Some(order)) => commands.queue(give(order)),
            Some(None) => prospects.is_in_harbour = false,
            None => {}
        }
        return Ok(());
    }
    prospects.prospect.take_if(|it| it.0 != isle.hex);
    let (_, prospect) = prospects
        .prospect
        .get_or_insert_with(|| (isle.hex, voyage.prospect(isle)));

    let foot = |name, anchor, fill: &mut dyn FnMut(&mut Ui)| {
        sheet(context, name, anchor, egui::Vec2::ZERO, |ui| {
            ui.set_min_height(SHEET_POINTS.y);
            ui.spacing_mut().item_spacing.y = 1.0;
            fill(ui);
        });
    };
    foot("boat", Align2::LEFT_BOTTOM, &mut |ui| {
        show_boat(ui, &voyage);
    });
    foot("prospect", Align2::RIGHT_BOTTOM, &mut |ui| {
        show_island(ui, &voyage, isle, prospect);
    });
    let (sail, mut order, mut step) = (fare(&voyage, passage), None, None);
    let rows = [
        (sail.as_str(), Some(Order::Sail(passage.to))),
        ("Harbour, crew and charms", None),
    ];
    foot("orders", Align2::CENTER_BOTTOM, &mut |ui| {
        ui.set_width(WIDTH_POINTS);
        (order, step) = (cursor.choose(ui, &rows), cursor.nudge(ui, &rows));
        legend(
            ui,
            &[
                (buttons.either("Left, Right", "D-pad"), "island"),
                (buttons.either("Enter", "A"), "do it"),
            ],
        );
    });

    let clicked = context.input(|input| {
        input
            .pointer
            .interact_pos()
            .filter(|_| input.pointer.primary_clicked())
    });
    prospects.choose(
        clicked.and_then(|point| map.hex_at(point, voyage.chart.size())),
        step.map_or(0, |(_, step)| step),
    );
    match order.filter(|_| bot.is_none()) {
        Some(Some(order)) => commands.queue(give(order)),
        Some(None) => {
            prospects.is_in_harbour = true;
            cursor.reset();
        }
        None => {}
    }
    Ok(())
}

impl Prospects {
    /// After a move, the choice starts on the affordable island that is nearest to the guardian.
    /// The harbour is always shown first, so that the same keys never set sail by mistake.
    fn refresh(&mut self, voyage: &Voyage, is_player: bool) {
        (self.passages, self.wares, self.prospect) = (voyage.passages(), voyage.wares(), None);
        self.outfit = voyage.outfit().unwrap_or_default().in_words();
        if self.from != Some(voyage.here().hex) {
            self.is_in_harbour = is_player;
        }
        self.passages.sort_by_key(|passage| passage.to);
        let best = voyage.most_direct().map(|passage| passage.to);
        self.chosen = self
            .passage()
            .map(|passage| passage.to)
            .filter(|_| self.from == Some(voyage.here().hex))
            .or(best);
        self.from = Some(voyage.here().hex);
    }

    fn passage(&self) -> Option<Passage> {
        self.passages
            .iter()
            .copied()
            .find(|passage| Some(passage.to) == self.chosen)
    }

    fn choose(&mut self, clicked: Option<SeaHex>, step: isize) {
        let place_of = |hex| {
            self.passages
                .iter()
                .position(|passage| Some(passage.to) == hex)
        };
        if let Some(place) = place_of(clicked).or(place_of(self.chosen)) {
            let count = self.passages.len() as isize;
            self.chosen =
                Some(self.passages[(place as isize + step).rem_euclid(count) as usize].to);
        }
    }
}

fn draw_course(map: &SeaMap, voyage: &Voyage, isle: &Isle, passage: Passage) {
    // The current may lead to an island that the mist still hides.
    if !voyage.is_seen(isle.hex) {
        map.island(isle);
        map.marks(isle);
    }
    let [from, to] = [voyage.here().hex, passage.to].map(|hex| map.point(hex));
    let gap = (to - from).normalized() * 0.36 * map.pitch;
    map.painter
        .line_segment([from + gap, to - gap], Stroke::new(3.0, RED_INK));
    map.outline(passage.to, Stroke::new(3.0, RED_INK));
}

fn fare(voyage: &Voyage, passage: Passage) -> String {
    let fare = counted(passage.tablets, "tablet");
    match passage.way {
        _ if passage.tablets > voyage.log.tablets => format!("Too far: {fare}"),
        Way::OpenWater => format!("Set sail: {fare}"),
        Way::Lane => format!("Take the lane: {fare}"),
        Way::Current => format!("Ride the current: {fare}"),
    }
}

fn show_boat(ui: &mut Ui, voyage: &Voyage) {
    let log = &voyage.log;
    ui.set_width(SHEET_POINTS.x);
    harbour::show_purse(ui, voyage);
    if let Some(lives) = voyage.lives() {
        ui.label(small(&falls_left(lives)));
    }
    if log.fever == Fever::Raging {
        ui.label(small("The crew has a fever, and their traits do nothing.").color(RED_INK));
    }
    let hands: Vec<_> = log.crew.iter().map(|hand| hand.name.clone()).collect();
    let friends: Vec<_> = log.friends.iter().map(ToString::to_string).collect();
    for (label, names) in [("Crew", hands), ("Friends", friends)]
        .into_iter()
        .filter(|it| !it.1.is_empty())
    {
        note(ui, label, &names.join(", "));
    }
}

fn show_island(ui: &mut Ui, voyage: &Voyage, isle: &Isle, prospect: &Prospect) {
    let (harbour, difficulty) = (isle.digits.harbour, isle.difficulty());
    ui.set_width(SHEET_POINTS.x);
    ui.add(Label::new(RichText::new(&isle.name).size(24.0)).truncate());
    ui.horizontal(|ui| {
        ui.colored_label(difficulty_ink(difficulty), capitalised(difficulty.name()));
        let size = Labels::Sea.meaning_of(Trait::Size, isle.digits);
        ui.label(faded(format!(
            "{}, {size}: {} rooms",
            capitalised(isle.zone().name()),
            prospect.rooms
        )));
    });
    let has = |kind| prospect.finds.contains(&kind);
    let is_guarded = voyage.guardians.contains(&isle.hex);
    let gifts = [
        (is_guarded, "a guardian"),
        (has(FindKind::Shrine), "a shrine's gift"),
        (has(FindKind::Treasure), "a treasure"),
        (has(FindKind::Friend), "a friend"),
        (has(FindKind::Hatch), "a dungeon"),
        (isle.fort && !is_guarded, "no hunter"),
        (isle.lighthouse, "a lighthouse to lift the mist"),
        (prospect.is_mapped, "a map"),
    ];
    let gifts = gifts
        .into_iter()
        .filter(|it| it.0)
        .map(|it| it.1.to_owned());
    let gifts: Vec<_> = [counted(prospect.tablets, "tablet")]
        .into_iter()
        .chain(gifts)
        .collect();
    ui.add(Label::new(RichText::new(capitalised(&gifts.join(", "))).size(17.0)).wrap());
    let openers: Vec<_> = prospect
        .finds
        .iter()
        .filter_map(|it| Some(it.opener()?.name()))
        .collect();
    let stock = match harbour {
        _ if harbour.is_good() => "a move, the largest stock, cheap berths, buys tablets",
        _ if harbour <= Harbour::D => "charms, a fitting, berths",
        _ => "a pedlar",
    };
    note(ui, &format!("Harbour {}", harbour.letter()), stock);
    for (label, words) in [
        ("Caches for", openers.join(", ")),
        ("Landmarks", prospect.sights.join(", ")),
    ] {
        if !words.is_empty() {
            note(ui, label, &words);
        }
    }
}

fn note(ui: &mut Ui, label: &str, words: &str) {
    const MOST_LETTERS: usize = 190;
    ui.add(
        Label::new(faded(format!("{label}: {}", shortened(words, MOST_LETTERS))).size(14.0)).wrap(),
    );
}

fn small(words: &str) -> RichText {
    RichText::new(words).size(14.0)
}
