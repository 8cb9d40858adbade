//! The chart's screen: choosing the next island, and fitting out the boat.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Label, RichText, Stroke, Ui},
};
use tumbletide_base::files::shortened;
use tumbletide_island::{
    Difficulty, Friend,
    chart::{Isle, Labels, SeaHex, Trait},
};
use tumbletide_rules::{
    Autoplay,
    voyage::{Fever, Leg, Order, Passage, Shipyard, Voyage, Way},
};
use tumbletide_tables::{capitalised, counted};

use super::{legs::give, parchment};
use crate::game::{
    Screen,
    buttons::Buttons,
    ui::{
        Interface,
        icons::Icon,
        menu::{Cursor, WIDTH_POINTS},
        sea_map::{SeaMap, difficulty_ink},
        theme::RED_INK,
        widgets::{faded, legend, sheet},
    },
};

const SHEET_POINTS: egui::Vec2 = egui::vec2(402.0, 168.0);

pub(super) fn plugin(app: &mut App) {
    let is_afloat = |voyage: Option<Res<Voyage>>| {
        voyage.is_some_and(|voyage| matches!(voyage.leg, Leg::AtSea | Leg::Home))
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
    shipyard: Option<Shipyard>,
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
        prospects.refresh(&voyage);
    }
    let context = contexts.ctx_mut()?;
    let map = parchment::draw(
        context,
        &voyage,
        &prospects.passages,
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

    let foot = |name, anchor, fill: &mut dyn FnMut(&mut Ui)| {
        sheet(context, name, anchor, egui::Vec2::ZERO, |ui| {
            ui.set_min_height(SHEET_POINTS.y);
            ui.spacing_mut().item_spacing.y = 1.0;
            fill(ui);
        });
    };
    foot("boat", Align2::LEFT_BOTTOM, &mut |ui| {
        show_boat(ui, &voyage, prospects.shipyard.as_ref());
    });
    foot("prospect", Align2::RIGHT_BOTTOM, &mut |ui| {
        show_island(ui, &voyage, isle);
    });
    let (rows, mut order, mut step) = (
        orders(&voyage, passage, prospects.shipyard.as_ref()),
        None,
        None,
    );
    let rows: Vec<_> = rows
        .iter()
        .map(|(label, order)| (label.as_str(), *order))
        .collect();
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
    if let Some(order) = order.filter(|_| bot.is_none()) {
        commands.queue(give(order));
    }
    Ok(())
}

impl Prospects {
    /// After a move, the choice starts on the affordable island that is nearest to the guardian.
    fn refresh(&mut self, voyage: &Voyage) {
        (self.passages, self.shipyard) = (voyage.passages(), voyage.shipyard());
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

fn orders(voyage: &Voyage, passage: Passage, yard: Option<&Shipyard>) -> Vec<(String, Order)> {
    let fare = counted(passage.tablets, "tablet");
    let sail = match passage.way {
        _ if passage.tablets > voyage.log.tablets => format!("Too far: {fare}"),
        Way::OpenWater => format!("Set sail: {fare}"),
        Way::Lane => format!("Take the lane: {fare}"),
        Way::Current => format!("Ride the current: {fare}"),
    };
    // A trade that is used up keeps its row, so that one more Enter never buys something else.
    let trades = yard.into_iter().flat_map(|yard| {
        let (more, harbour) = (yard.one_more.as_ref(), voyage.here().digits.harbour);
        let has_frog = voyage.log.friends.contains(&Friend::Frog);
        [
            (
                true,
                Order::AddBerth,
                more.map(|more| more.coins),
                ["Add a berth", "Every berth is fitted"],
            ),
            (
                harbour.is_good(),
                Order::SellTablet,
                yard.tablet_coins,
                ["Sell a tablet", "No tablet to spare"],
            ),
            (
                has_frog,
                Order::BuyHat,
                yard.hat_coins,
                ["A frog's hat", "The frog has its hat"],
            ),
        ]
        .into_iter()
        .filter(|&(is_shown, ..)| is_shown)
        .map(|(_, order, coins, [offer, regret])| {
            match (coins, yard.purse_after(order, voyage.log.coins)) {
                (Some(coins), Some(_)) => (format!("{offer}: {}", counted(coins, "coin")), order),
                (Some(coins), None) => (format!("{offer}: needs {coins}"), order),
                (None, _) => (regret.to_owned(), order),
            }
        })
    });
    [(sail, Order::Sail(passage.to))]
        .into_iter()
        .chain(trades)
        .collect()
}

fn show_boat(ui: &mut Ui, voyage: &Voyage, yard: Option<&Shipyard>) {
    let log = &voyage.log;
    ui.set_width(SHEET_POINTS.x);
    ui.horizontal(|ui| {
        for (icon, count) in [
            (Icon::Tablet { is_held: true }, log.tablets.to_string()),
            (Icon::Coin, log.coins.to_string()),
            (Icon::Crew, format!("{} of {}", log.crew.len(), log.berths)),
            (Icon::Cross, counted(log.treasures.len(), "treasure")),
        ] {
            icon.show(ui);
            ui.label(count);
        }
    });
    let hands = log
        .crew
        .iter()
        .map(|hand| format!("{} ({})", hand.name, hand.role));
    let aboard: Vec<_> = hands
        .chain(log.friends.iter().map(ToString::to_string))
        .collect();
    note(
        ui,
        "Aboard",
        if aboard.is_empty() {
            "only you".to_owned()
        } else {
            aboard.join(", ")
        },
    );
    if log.fever == Fever::Raging {
        ui.label(small("The crew has a fever, and can't work.").color(RED_INK));
    }
    let Some(yard) = yard else {
        return note(
            ui,
            "Shipyard",
            "none here; it takes a harbour of class A to D".to_owned(),
        );
    };
    note(ui, "Fitted with", yard.fitted.in_words());
    if let Some(more) = &yard.one_more {
        note(ui, "One more hand needs", more.in_words());
    }
}

fn show_island(ui: &mut Ui, voyage: &Voyage, isle: &Isle) {
    let (harbour, difficulty) = (isle.digits.harbour, isle.difficulty());
    ui.set_width(SHEET_POINTS.x);
    ui.add(Label::new(RichText::new(&isle.name).size(24.0)).truncate());
    ui.horizontal(|ui| {
        ui.colored_label(difficulty_ink(difficulty), capitalised(difficulty.name()));
        let size = Labels::Sea.meaning_of(Trait::Size, isle.digits);
        ui.label(faded(format!(
            "{}, {size}. Harbour {}: {}.",
            capitalised(isle.zone().name()),
            harbour.letter(),
            harbour.meaning()
        )));
    });
    let gifts = [
        (
            voyage.guardians.contains(&isle.hex),
            "A guardian bars the way east.",
        ),
        (
            difficulty == Difficulty::Hard,
            "Few tablets, but perhaps a treasure.",
        ),
        (
            harbour.is_good(),
            "Fittings at half price, and a market for tablets.",
        ),
        (isle.fort, "Its fort keeps the hunter asleep."),
        (
            isle.lighthouse,
            "Its lighthouse maps it, and lifts more mist.",
        ),
    ];
    let gifts: Vec<_> = gifts
        .into_iter()
        .filter_map(|(holds, words)| holds.then_some(words))
        .collect();
    if !gifts.is_empty() {
        ui.add(Label::new(small(&gifts.join(" "))).wrap());
    }
    for (label, words) in [("Landmark", &isle.landmark), ("In port", &isle.captain)] {
        if let Some(words) = words {
            note(ui, label, words.clone());
        }
    }
}

fn note(ui: &mut Ui, label: &str, words: String) {
    const MOST_LETTERS: usize = 190;
    ui.add(
        Label::new(faded(format!("{label}: {}", shortened(&words, MOST_LETTERS))).size(14.0))
            .wrap(),
    );
}

fn small(words: &str) -> RichText {
    RichText::new(words).size(14.0)
}
