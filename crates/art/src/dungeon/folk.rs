//! The people of a temporal dungeon. They are met at arm's length, so each has a face and hands.

use std::f32::consts::FRAC_PI_2;

use bevy::math::{Vec3, vec3};
use tumbletide_base::Colour;
use tumbletide_dungeon::plan::DenizenKind;

use super::ornaments::hoop;
use crate::{
    Shape,
    dyes::{
        BONE, CANVAS, DARK_SKIN, DARK_WOOD, GOLD, GREEN, INK, IRON, NAVY, RED, SKIN, STEEL, STRAW,
        TEAL,
    },
    primitives::{block, bough, lathe, orb, rod},
};

const HEAD: Vec3 = vec3(0.0, 1.6, 0.01);
/// The left arm. The right one is its mirror image.
const SHOULDER: Vec3 = vec3(0.2, 1.37, 0.0);
const ELBOW: Vec3 = vec3(0.29, 1.1, -0.02);
const WRIST: Vec3 = vec3(0.25, 1.0, 0.24);

struct Outfit {
    skin: Colour,
    hair: Colour,
    coat: Colour,
    trim: Colour,
    /// The height of the coat's hem, in metres.
    hem: f32,
    /// About the middle of the head.
    headgear: Shape,
    /// Upright, about the right hand.
    tool: Shape,
}

/// With the feet at the origin, facing +z. A beast is no person.
pub(super) fn person(kind: DenizenKind) -> Option<Shape> {
    let outfit = outfit(kind)?;
    let left = arm(&outfit);
    let grip = WRIST.with_x(-WRIST.x) + vec3(0.03, 0.0, 0.08);
    let head = head(outfit.skin, outfit.hair) + outfit.headgear.clone();
    Some(body(&outfit) + left.paired() + head.moved(HEAD) + outfit.tool.moved(grip))
}

fn outfit(kind: DenizenKind) -> Option<Outfit> {
    let hex = Colour::hex;
    let staff = |below: f32, above: f32, srgb| {
        rod(Vec3::NEG_Y * below, Vec3::Y * above, [0.02; 2], hex(srgb))
    };
    let cap = |srgb| {
        let crown = [(0.135, 0.06), (0.125, 0.13), (0.07, 0.18), (0.0, 0.19)];
        lathe(12, &crown, hex(srgb)).pitched(-0.15)
    };
    let beard = |srgb, metres: f32| {
        lathe(8, &[(0.0, -metres), (0.075, -0.03), (0.06, 0.0)], hex(srgb)).at(0.0, -0.1, 0.06)
    };
    let (colours, hem, headgear, tool) = match kind {
        DenizenKind::Architect => (
            [DARK_SKIN, INK, NAVY, GOLD],
            0.15,
            cap(INK)
                + block(0.34, 0.02, 0.34, hex(INK))
                    .yawed(0.78)
                    .at(0.0, 0.19, -0.02),
            lathe(8, &[(0.0, -0.2), (0.035, -0.2), (0.035, 0.25)], hex(CANVAS)),
        ),
        DenizenKind::Worker => (
            [SKIN, DARK_WOOD, STRAW, DARK_WOOD],
            0.72,
            cap(GOLD) + beard(DARK_WOOD, 0.08),
            staff(0.15, 0.4, DARK_WOOD) + block(0.1, 0.1, 0.22, hex(IRON)).at(0.0, 0.42, 0.0),
        ),
        DenizenKind::Resident => (
            [SKIN, 0xa0_50_28, TEAL, GOLD],
            0.1,
            orb(0.07, hex(0xa0_50_28)).at(0.0, 0.12, -0.12),
            staff(0.06, 0.14, BONE) + orb(0.022, hex(GOLD)).glowing(1.0).at(0.0, 0.17, 0.0),
        ),
        DenizenKind::Hermit => (
            [DARK_SKIN, BONE, GREEN, STRAW],
            0.25,
            beard(BONE, 0.26),
            staff(1.0, 0.75, DARK_WOOD) + orb(0.045, hex(DARK_WOOD)).at(0.0, 0.77, 0.0),
        ),
        DenizenKind::Bandit => (
            [SKIN, INK, 0x48_3c_48, RED],
            0.7,
            cap(RED) + beard(INK, 0.05),
            staff(0.07, 0.07, DARK_WOOD)
                + block(0.04, 0.025, 0.18, hex(GOLD)).at(0.0, 0.08, 0.0)
                + lathe(4, &[(0.04, 0.08), (0.035, 0.6), (0.0, 0.72)], hex(STEEL))
                    .stretched(0.25, 1.0, 1.0)
                    .glowing(0.5),
        ),
        DenizenKind::Beast => return None,
    };
    let [skin, hair, coat, trim] = colours.map(hex);
    Some(Outfit {
        skin,
        hair,
        coat,
        trim,
        hem,
        headgear,
        tool,
    })
}

fn body(
    &Outfit {
        skin,
        coat,
        trim,
        hem,
        ..
    }: &Outfit,
) -> Shape {
    let flare = 0.3 - 0.08 * hem;
    let profile = [
        (0.0, hem),
        (flare, hem),
        (0.175, 1.02),
        (0.21, 1.28),
        (0.19, 1.39),
        (0.07, 1.46),
    ];
    let band = |radius: f32, height: f32| {
        hoop(radius, 0.025, 12)
            .each(|vertex| vertex.colour = trim)
            .at(0.0, height, 0.0)
    };
    let button = |rank: u8| {
        let rank = f32::from(rank);
        orb(0.014, trim).at(0.0, 1.12 + 0.08 * rank, 0.142 + 0.007 * rank)
    };
    let leather = Colour::hex(DARK_WOOD);
    let leg = lathe(
        8,
        &[(0.055, 0.05), (0.07, 0.4), (0.09, 0.8)],
        leather.shade(0.6),
    ) + orb(0.07, leather)
        .stretched(0.95, 0.75, 1.9)
        .at(0.0, 0.05, 0.05);
    (lathe(12, &profile, coat) + band(flare, hem) + band(0.178, 1.02) + band(0.085, 1.45))
        .stretched(1.0, 1.0, 0.75)
        + (0..3).map(button).sum()
        + lathe(8, &[(0.05, 1.44), (0.045, 1.53)], skin)
        + leg.at(0.1, 0.0, 0.0).paired()
}

/// It is bent at the elbow, and the fingers curl as if round a staff.
fn arm(
    &Outfit {
        skin, coat, trim, ..
    }: &Outfit,
) -> Shape {
    let finger = |rank: u8| {
        let bends = [
            vec3(0.0, 0.0, 0.075),
            vec3(-0.012, 0.0, 0.115),
            vec3(-0.05, 0.0, 0.115),
        ];
        bough(&bends, [0.014, 0.011], skin).at(0.0, 0.03 - 0.021 * f32::from(rank), 0.0)
    };
    let thumb = [
        vec3(-0.01, 0.025, 0.02),
        vec3(-0.045, 0.045, 0.05),
        vec3(-0.05, 0.045, 0.085),
    ];
    let hand = orb(0.046, skin)
        .stretched(0.45, 1.0, 1.15)
        .at(0.0, 0.0, 0.04)
        + (0..4).map(finger).sum()
        + bough(&thumb, [0.016, 0.012], skin);
    let cuff = hoop(0.045, 0.016, 8).each(|vertex| vertex.colour = trim);
    orb(0.075, coat).moved(SHOULDER)
        + orb(0.06, coat).moved(ELBOW)
        + bough(&[SHOULDER, ELBOW, WRIST], [0.095, 0.05], coat)
        + (hand + cuff.pitched(FRAC_PI_2)).moved(WRIST)
}

fn head(skin: Colour, hair: Colour) -> Shape {
    let skull = [
        (0.0, -0.14),
        (0.05, -0.13),
        (0.095, -0.07),
        (0.115, 0.01),
        (0.108, 0.08),
        (0.06, 0.135),
    ];
    let eye = orb(0.02, Colour::hex(CANVAS)).stretched(1.2, 0.8, 0.6)
        + orb(0.011, Colour::hex(INK)).at(0.0, 0.0, 0.006)
        + block(0.05, 0.011, 0.016, hair)
            .rolled(-0.12)
            .at(0.0, 0.032, 0.002);
    let ear = orb(0.028, skin.shade(0.9)).stretched(0.4, 1.0, 0.7);
    let nose = lathe(
        5,
        &[(0.0, -0.022), (0.022, -0.014), (0.006, 0.04)],
        skin.shade(0.92),
    );
    let lip = block(
        0.03,
        0.009,
        0.012,
        skin.mix(Colour::hex(RED), 0.35).shade(0.5),
    )
    .rolled(0.15);
    lathe(12, &skull, skin)
        + orb(0.125, hair).at(0.0, 0.04, -0.03)
        + nose.at(0.0, -0.015, 0.113)
        + (eye.yawed(0.35).at(0.043, 0.018, 0.1)
            + ear.at(0.114, 0.0, 0.0)
            + lip.at(0.014, -0.068, 0.092))
        .paired()
}
