//! The player's boat. It lies along x, with its deck at height 0.

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_island::FittingModel;

use super::{
    Shape,
    dyes::{CANVAS, DARK_WOOD, FLAME, GOLD, IRON, NAVY, RED, ROPE, SKIN, TEAL, WOOD},
    items::{barrel, chest},
    primitives::{ball, bead, block, lathe, rod},
};

/// The hull's cross-sections from stern to bow. Each has its place as a share of the length, its
/// width as a share of the beam, and the rise of its gunwale.
const STATIONS: [(f32, f32, f32); 7] = [
    (-0.5, 0.6, 0.3),
    (-0.34, 0.88, 0.12),
    (-0.15, 1.0, 0.0),
    (0.08, 1.0, 0.0),
    (0.26, 0.82, 0.14),
    (0.4, 0.46, 0.35),
    (0.5, 0.0, 0.6),
];

pub fn boat() -> Shape {
    let dark = Colour::hex(DARK_WOOD);
    let mast = rod(vec3(1.7, 0.0, 0.0), vec3(1.7, 5.4, 0.0), [0.13, 0.09], dark);
    let bowsprit = rod(vec3(3.4, 0.7, 0.0), vec3(5.2, 1.3, 0.0), [0.1, 0.05], dark);
    let stay = rod(
        vec3(5.1, 1.3, 0.0),
        vec3(1.7, 5.2, 0.0),
        [0.03, 0.03],
        Colour::hex(ROPE),
    );
    let mut pennant = Shape::default();
    pennant.triangle(
        [Vec3::ZERO, vec3(0.0, 0.5, 0.0), vec3(-1.3, 0.25, 0.2)],
        Colour::hex(RED),
    );
    let stern = block(0.7, 0.4, 1.9, Colour::hex(WOOD).shade(0.8)).at(-3.2, 0.2, 0.0)
        + rod(
            vec3(-3.9, 0.5, 0.0),
            vec3(-3.9, 1.6, 0.0),
            [0.06, 0.06],
            dark,
        )
        + bead(0.22, Colour::hex(GOLD))
            .at(-3.9, 1.7, 0.0)
            .glowing(1.0)
        + barrel().scaled(0.75).at(-2.3, 0.0, 0.65);
    let rigging =
        mast + bowsprit + stay + sail() + pennant.two_sided().swaying(0.2).at(1.7, 5.3, 0.0);
    hull(8.0, 3.3, Colour::hex(WOOD).shade(0.7), Colour::hex(TEAL)) + rigging + stern
}

/// A fitting, in its own place on the boat.
pub fn fitting(model: FittingModel) -> Shape {
    let (iron, wood) = (Colour::hex(IRON), Colour::hex(DARK_WOOD));
    match model {
        FittingModel::Gun => {
            block(0.5, 0.7, 0.5, wood).at(2.5, 0.35, 0.6)
                + rod(
                    vec3(2.1, 0.85, 0.4),
                    vec3(3.3, 1.1, 1.3),
                    [0.27, 0.18],
                    iron,
                )
        }
        FittingModel::Stove => {
            block(0.8, 0.8, 0.7, iron).at(-2.4, 0.4, -0.75)
                + rod(
                    vec3(-2.6, 0.8, -0.8),
                    vec3(-2.6, 2.2, -0.8),
                    [0.12, 0.12],
                    iron,
                )
                + block(0.84, 0.25, 0.74, Colour::hex(FLAME))
                    .at(-2.4, 0.4, -0.75)
                    .glowing(1.0)
        }
        FittingModel::Nest => lathe(
            8,
            &[
                (0.0, 0.0),
                (0.45, 0.0),
                (0.62, 0.6),
                (0.52, 0.6),
                (0.45, 0.15),
            ],
            Colour::hex(WOOD),
        )
        .at(1.7, 4.85, 0.0),
        FittingModel::Coffer => chest(Colour::hex(NAVY)).scaled(0.7).at(-3.2, 0.4, 0.3),
        FittingModel::Anvil => (rod(Vec3::ZERO, Vec3::Y * 0.5, [0.32, 0.3], wood)
            + block(0.6, 0.3, 0.32, iron).at(0.0, 0.65, 0.0)
            + rod(vec3(0.3, 0.7, 0.0), vec3(0.7, 0.75, 0.0), [0.13, 0.0], iron))
        .at(2.4, 0.0, -0.65),
        FittingModel::Figurehead => {
            rod(
                vec3(3.8, -0.2, 0.0),
                vec3(4.5, 0.75, 0.0),
                [0.2, 0.34],
                Colour::hex(TEAL),
            ) + ball(0.3, Colour::hex(SKIN)).at(4.7, 1.15, 0.0)
                + ball(0.32, Colour::hex(GOLD)).at(4.55, 1.25, 0.0)
        }
    }
}

/// The casks that are lashed along the hull to carry it all.
pub fn floats(count: u64) -> Shape {
    let float = |place: u8| {
        let side = if place.is_multiple_of(2) { 1.0 } else { -1.0 };
        barrel().rolled(std::f32::consts::FRAC_PI_2).at(
            1.9 - 1.3 * f32::from(place / 2),
            -0.3,
            1.85 * side,
        )
    };
    (0..count.min(8) as u8).map(float).sum()
}

/// A square sail with stripes, braced round so that it shows from any side.
fn sail() -> Shape {
    const PANELS: u8 = 5;
    let point = |panel: u8, row: u8| {
        let (across, down) = (
            f32::from(panel) / f32::from(PANELS) * 2.0 - 1.0,
            f32::from(row) / 3.0,
        );
        let belly = (1.0 - 0.5 * across * across) * (down * 2.6).sin() * 0.75;
        vec3(0.15 + belly, 4.8 - 2.7 * down, across * (1.5 + 0.3 * down))
    };
    let mut cloth = Shape::default();
    for panel in 0..PANELS {
        let colour = Colour::hex(if panel.is_multiple_of(2) { CANVAS } else { RED });
        for row in 0..3 {
            cloth.quad(
                [
                    point(panel, row),
                    point(panel + 1, row),
                    point(panel + 1, row + 1),
                    point(panel, row + 1),
                ],
                colour,
            );
        }
    }
    let yard = rod(
        vec3(0.12, 4.8, -1.75),
        vec3(0.12, 4.8, 1.75),
        [0.08, 0.08],
        Colour::hex(DARK_WOOD),
    );
    (cloth
        .two_sided()
        .glowing(0.3)
        .each(|vertex| vertex.sway = 0.1 * vertex.position.x)
        + yard)
        .yawed(0.5)
        .at(1.7, 0.0, 0.0)
}

pub(super) fn hull(length: f32, beam: f32, planking: Colour, trim: Colour) -> Shape {
    // From the keel, up the side, over the gunwale, and in across the deck.
    let section = |(along, width, rise): (f32, f32, f32)| {
        let (x, z, top) = (along * length, width * beam / 2.0, 0.25 + rise);
        let inner = (z - 0.18).max(0.0);
        let deck = |share: f32| vec3(x, 0.0, inner * share);
        [
            vec3(x * 0.85, -1.2, 0.0),
            vec3(x * 0.92, -0.75, z * 0.75),
            vec3(x, top - 0.4, z),
            vec3(x, top, z),
            vec3(x, top, inner),
            deck(1.0),
            deck(0.6),
            deck(0.2),
            deck(0.0),
        ]
    };
    let deck = Colour::hex(WOOD);
    let bands = [
        planking.shade(0.6),
        planking,
        trim,
        Colour::hex(CANVAS).mix(planking, 0.5),
        planking.shade(0.7),
        deck,
        deck.shade(0.82),
        deck,
    ];
    let mut side = Shape::default();
    for pair in STATIONS.windows(2) {
        let (aft, fore) = (section(pair[0]), section(pair[1]));
        for (band, &colour) in bands.iter().enumerate() {
            side.quad(
                [aft[band], fore[band], fore[band + 1], aft[band + 1]],
                colour,
            );
        }
    }
    let stern = section(STATIONS[0]);
    let mut transom = Shape::default();
    for band in 0..3 {
        transom.triangle(
            [stern[3].with_z(0.0), stern[band], stern[band + 1]],
            planking,
        );
    }
    let quarter = std::f32::consts::FRAC_PI_2;
    (side + transom.two_sided())
        .yawed(quarter)
        .paired()
        .yawed(-quarter)
}
