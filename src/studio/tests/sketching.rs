//! Sketching with the mouse, and the views that explore a sketch.

use hexx::Hex;
use tumbletide_island::{
    Class, Config, Key as DoorKey, Pin, Sketch,
    hexes::centre,
    survey::{Measures, Metric},
};

use super::*;
use crate::{game::island::on_ground, studio::Notice};

impl Studio {
    fn sketch(&self) -> Sketch {
        self.project().config.sketch
    }

    fn pins(&self) -> Vec<Pin> {
        self.sketch().pins().cloned().collect()
    }

    /// Waits until the island is the project's, or has been refused.
    fn made(&mut self) -> &mut Self {
        self.until(|it| {
            it.get::<Made>().order.is_of(it.get()) || it.get::<Made>().conflict().is_some()
        })
    }

    fn over(&self, point: Vec2) -> Pos2 {
        let floor = self
            .get::<Made>()
            .floor(tumbletide_island::hexes::hex_at(point));
        self.on_screen(on_ground(point).with_y(floor))
    }

    fn stroke(&mut self, points: impl IntoIterator<Item = Vec2>) -> &mut Self {
        let path: Vec<_> = points.into_iter().map(|at| self.over(at)).collect();
        self.drag(&path, PointerButton::Primary).made()
    }

    fn key_point(&self, key: DoorKey) -> Vec2 {
        let island = self.island();
        let site = island
            .content
            .site(self.get::<Made>().room(key.room).unwrap().1)
            .unwrap();
        site.to_world(site.layout.interior.spots.key)
    }

    #[track_caller]
    fn assert_keeps(&mut self, sketch: &Sketch) {
        let island = self.made().island();
        assert_eq!((&self.sketch(), &island.inputs.sketch), (sketch, sketch));
        assert_eq!(sketch.pins().find(|pin| !pin.holds_on(&island)), None);
    }
}

#[test]
fn a_painted_shape_a_dock_and_a_dragged_key_outlive_rerolls_undo_restarts_and_presets() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::with(Some(folder.path()), None, 1.0);
    let corners = [[3, -3], [0, -3], [-3, 0], [-3, 3], [0, 3], [2, 1]].map(Hex::from_array);
    studio
        .fill(Role::TextInput, "Seed", "7")
        .key(Key::Enter)
        .click("Start from open sea")
        .made();
    studio.stroke(corners.map(centre));
    assert_eq!((studio.island().rooms.len(), studio.pins().len()), (15, 16));

    let dock = studio.click("Move").island().dock.unwrap();
    let boat = crate::studio::island::boat(dock).unwrap();
    studio.stroke([boat, Vec2::ZERO, centre(Hex::new(-1, 0))]);
    let dock = studio.island().dock.unwrap();
    assert!(studio.sketch().has(&Pin::Dock(dock.room)));
    assert!(
        (dock.room + dock.side().unwrap().step() * 2).ulength() <= 1,
        "the boat lies inside the hook"
    );

    let (key, eye) = (studio.island().keys[0], studio.on_screen(Vec3::X * 30.0));
    let room = *studio.island().critical_path[..3]
        .iter()
        .rfind(|&&it| it != key.room)
        .unwrap();
    studio.stroke([studio.key_point(key), Vec2::ZERO, centre(room)]);
    assert!(studio.sketch().has(&Pin::Key(DoorKey { room, ..key })));
    assert_eq!(
        studio.on_screen(Vec3::X * 30.0),
        eye,
        "dragging a key leaves the view alone"
    );

    let sketch = studio.sketch();
    studio.assert_keeps(&sketch);
    studio.click("Re-roll").assert_keeps(&sketch);
    assert_eq!(studio.click("Undo").click("Undo").pins().len(), 18);
    studio.click("Redo").assert_keeps(&sketch);

    let copied = studio.click("Copy command").get::<Notice>().text.clone();
    assert_eq!(
        copied
            .split('\'')
            .nth(1)
            .unwrap()
            .parse::<Config>()
            .unwrap()
            .sketch,
        sketch
    );
    let preset = folder.path().join("hook.toml");
    assert_eq!(
        studio.file("Save preset", &preset).click("Lift all").pins(),
        []
    );
    studio.file("Open", &preset).assert_keeps(&sketch);
    let island = studio.island();
    drop(studio);
    let mut studio = Studio::with(Some(folder.path()), None, 1.0);
    studio.assert_keeps(&sketch);
    assert!(studio.island() == island);
}

#[test]
fn a_refused_edit_names_its_hexes_and_leaves_the_last_island_until_its_pin_is_lifted() {
    let mut studio = Studio::new();
    let [dock, next] = [0, 1].map(|step| studio.island().critical_path[step]);
    studio
        .click_at(studio.over(centre(dock) + Vec2::new(4.0, 4.0)))
        .click("Dock here")
        .made();
    let between = centre(dock).lerp(centre(next), 0.42);
    studio.click("Wall").stroke([between]);
    assert!(studio.sketch().has(&Pin::Shut([dock, next])));
    let before = studio.stroke([between]).island();
    studio
        .click("Height")
        .click("level 4")
        .stroke([centre(next)]);
    let conflict = studio.get::<Made>().conflict().unwrap().clone();
    assert!(conflict.hexes.contains(&dock) && conflict.hexes.contains(&next));
    assert!(studio.says("would climb more than one level") && studio.island() == before);
    studio
        .click(&format!("Lift {}", Pin::Level(next, 4)))
        .made();
    assert!(!studio.says("would climb") && studio.island() == before);
}

#[test]
fn a_record_is_edited_as_a_generated_island_is_and_keeps_its_own_edits() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let (mut record, path) = (studio.island(), folder.path().join("edited.json"));
    record.spawns.retain(|it| it.class() != Class::Critter);
    record.name = Some("Mine".to_owned());
    std::fs::write(&path, serde_json::to_string(&record).unwrap()).unwrap();
    let critters = |studio: &Studio| {
        let spawns = studio.island().spawns.into_iter();
        spawns
            .filter(|it| it.class() == Class::Critter)
            .map(|it| it.place)
            .collect::<Vec<_>>()
    };
    let [first, second] = [2, 3].map(|step| record.critical_path[step]);
    studio
        .file("Open", &path)
        .click("Critter")
        .stroke([centre(first)]);
    assert_eq!(
        critters(&studio)
            .iter()
            .map(|it| it.hex())
            .collect::<Vec<_>>(),
        [first]
    );
    let at = critters(&studio)[0].in_world();
    studio
        .click("Move")
        .stroke([at, Vec2::ZERO, centre(second)]);
    assert_eq!(
        critters(&studio)
            .iter()
            .map(|it| it.hex())
            .collect::<Vec<_>>(),
        [second]
    );
    let at = critters(&studio)[0].in_world();
    assert_eq!(critters(studio.click("Remove").stroke([at])), []);
    assert_eq!(
        (studio.island().name, studio.island().rooms),
        (record.name, record.rooms)
    );
}

#[test]
fn a_variation_keeps_the_pins_and_can_be_starred_and_named() {
    let mut studio = Studio::new();
    let sketch = studio
        .click("Land")
        .stroke([Hex::new(-4, 0), Hex::new(4, 0)].map(centre))
        .sketch();
    studio.click("Explore").until(|it| it.says("Variation 0"));
    assert_eq!(studio.0.query_all_by_label_contains("Star of").count(), 20);
    studio
        .click("Star of Variation 0")
        .fill(Role::TextInput, "Star of Variation 0", "Long Bar");
    assert_eq!(studio.project().starred[0].name, "Long Bar");
    studio
        .until(|it| it.says("Star of Starred 0"))
        .click("Starred 0")
        .assert_keeps(&sketch);
    assert_eq!(studio.island().seed, 0.into());
}

#[test]
fn the_gallery_and_the_heat_map_hand_over_their_settings() {
    let mut studio = Studio::new();
    let usual = Measures::of(&studio.island());
    studio
        .click("Explore")
        .click("Gallery")
        .until(|it| !it.get::<Unready>().0);
    let cells = (0..7)
        .rev()
        .flat_map(|row| (0..9).map(move |column| format!("Cell {column} {row}")));
    let most_loops = cells.into_iter().find(|name| studio.says(name)).unwrap();
    let taken = Measures::of(&studio.click(&most_loops).made().island());
    assert!(
        taken[Metric::Loops] > usual[Metric::Loops]
            && studio.project().config.changes.iter().count() > 0
    );
    studio
        .click("Undo")
        .click("Explore")
        .click("Two settings")
        .until(|it| !it.get::<Unready>().0);
    let settings = studio
        .click("extra_openings 0.5, lock_rate 2.5")
        .made()
        .island()
        .inputs
        .settings;
    assert_eq!(
        [settings.extra_openings, settings.lock_rate].map(f64::to_bits),
        [0.5, 2.5].map(f64::to_bits)
    );
}

#[test]
fn the_bots_walk_is_played_and_told() {
    Studio::new()
        .click("Bot's walk")
        .until(|it| it.says("The bot sailed away after"));
}
