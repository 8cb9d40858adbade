//! An island on one page with its key, and as a map alone.

use bevy::math::{Rect, Vec2};
use tumbletide_island::Class;

use super::{IslandListing, key::room_title, map::Map};
use crate::{
    Paper,
    print::{Book, Cut, Drawing, Keyed, TextLayout, poster},
};

const POINTS_TO_A_METRE: f32 = 3.4;
const LEAST_WIDTH_POINTS: f32 = 500.0;
/// The shares of the page's height to try for the map, until the key fits under it.
const MAP_SHARES: [f32; 5] = [0.66, 0.6, 0.54, 0.48, 0.42];

impl IslandListing<'_> {
    pub fn poster(&self, most_points: f32) -> Drawing {
        let natural = Map::ground(self).size() * POINTS_TO_A_METRE;
        let size = natural * (most_points / natural.max_element()).min(1.0);
        poster(
            [self.title(), &self.subtitle()],
            size.max(Vec2::X * LEAST_WIDTH_POINTS).ceil(),
            |drawing, frame| Map::fitting(self, frame).draw(drawing),
            |text_layout| {
                text_layout.long_name(self.title());
                text_layout.notes("Notes.", self.atlas.island.notes.as_deref());
                for (number, site) in (1_usize..)
                    .zip(&self.sites)
                    .filter(|(_, it)| it.room.notes.is_some())
                {
                    text_layout.notes(&format!("{number}."), site.room.notes.as_deref());
                }
            },
        )
    }

    pub fn book(&self, paper: Paper) -> Book {
        Book::keyed(
            paper,
            [self.title(), &self.subtitle()],
            (&MAP_SHARES, MAP_SHARES[0]),
            self,
        )
    }
}

impl Keyed for IslandListing<'_> {
    fn size_within(&self, most: Vec2) -> Vec2 {
        let ground = Map::ground(self).size();
        ground * (most / ground).min_element()
    }

    fn draw(&self, drawing: &mut Drawing, frame: Rect) -> f32 {
        Map::fitting(self, frame).draw(drawing)
    }

    fn is_whole(&self, frame: Rect) -> bool {
        Map::fitting(self, frame).numbers_every_room()
    }

    fn set(&self, text_layout: &mut TextLayout, frame: Rect) {
        let is_whole = self.is_whole(frame);
        let aim = "Take every tablet, and return to the boat. A key opens each door of its sign.";
        text_layout.paragraph(&[(Cut::Italic, aim)]);
        if !is_whole {
            text_layout.entry(&[(
                Cut::Italic,
                "At this scale, only the rooms of note are keyed.",
            )]);
        }
        text_layout.long_name(self.title());
        text_layout.notes("Notes.", self.atlas.island.notes.as_deref());
        for (number, &site) in (1_usize..).zip(&self.sites) {
            if is_whole || self.is_notable(site) {
                text_layout.entry(&[
                    (Cut::Bold, &format!("{number}. {}. ", room_title(site))),
                    (Cut::Roman, &self.sentences(site, Class::Loot).join(" ")),
                ]);
                text_layout.notes("Notes.", site.room.notes.as_deref());
            }
        }
    }
}
