//! Editing rooms and zones with the mouse.

use std::fs;

use tumbletide_base::files::Name;

use super::*;
use crate::{game::island::on_ground, studio::island::PlayRequest};

impl Studio {
    fn in_workshop(assets: &Path) -> Self {
        let mut studio = Self::with(None, Some(assets), 1.0);
        studio.click("Prefabs");
        studio
    }

    fn draw(&mut self, points: &[[f32; 2]]) -> &mut Self {
        let path: Vec<_> = points
            .iter()
            .map(|&at| self.on_screen(on_ground(at.into())))
            .collect();
        self.drag(&path, PointerButton::Primary)
    }

    fn played(&self) -> PlayRequest {
        let requests = self.get::<Messages<PlayRequest>>();
        requests
            .iter_current_update_messages()
            .last()
            .unwrap()
            .clone()
    }
}

#[test]
fn a_new_room_that_only_the_swamp_uses_is_drawn_proved_played_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::in_workshop(folder.path());
    studio
        .click("New room")
        .click("swamp")
        .slide("weight", &[0.5, 0.6])
        .click("at most");
    assert!(
        studio
            .click("Obstacle")
            .draw(&[[-1.0, 2.0], [1.0, 2.0]])
            .says("the spawn point at [0, 2] can't be reached")
    );
    assert!(
        studio.click("Save").says("It can't be saved")
            && fs::read_dir(folder.path()).unwrap().count() == 0
    );
    assert!(
        studio
            .click("Move")
            .draw(&[[0.0, 2.0], [0.0, 0.0], [-3.0, 0.0]])
            .says("Proved")
    );

    let PlayRequest { island, room, .. } = studio.click("Play this room").played();
    assert!(
        island
            .rooms
            .iter()
            .any(|it| Some(it.hex) == room && it.prefab.as_str() == "my-room")
    );
    studio
        .click("Save")
        .fill(Role::TextInput, "Name", "Reed Bed")
        .click("Rename");
    assert!(
        studio.project().drafts.is_empty() && !folder.path().join("prefabs/my-room.toml").exists()
    );
    let content = studio.get::<Library>().content.clone();
    let uses = |zone: &str| {
        content
            .prefabs_of(&Name::new(zone))
            .find(|it| it.name.as_str() == "reed-bed")
            .cloned()
    };
    assert!(
        uses("jungle").is_none()
            && uses("swamp").is_some_and(|it| it.weight > 4.0 && it.most == Some(1))
    );
}

#[test]
fn the_proof_runs_in_the_middle_of_a_drag_and_saving_keeps_the_comments() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::in_workshop(folder.path());
    let before = studio
        .click("Show fork-glade")
        .get::<Library>()
        .assets
        .clone();
    let (_, before) = before
        .folder("prefabs")
        .find(|it| it.0.as_str() == "fork-glade")
        .unwrap();
    let [from, in_rock, to] =
        [[3.5, -2.5], [7.0, -4.0], [3.0, 1.0]].map(|at| studio.on_screen(on_ground(at.into())));
    studio.0.hover_at(from);
    studio.press(from, PointerButton::Primary, true);
    studio.0.hover_at(in_rock);
    assert!(studio.settle().says("can't be reached"));
    studio.0.hover_at(to);
    studio.press(to, PointerButton::Primary, false);
    assert!(studio.settle().click("Undo").project().drafts.is_empty());
    let path = folder.path().join("prefabs/fork-glade.toml");
    studio.click("Redo").click("Save");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        before.text.replace("key = [3.5, -2.5]", "key = [3.0, 1.0]")
    );

    studio.click("Remove").draw(&[[0.0, 8.4]]);
    fs::write(&path, format!("# Theirs.\n{}", before.text)).unwrap();
    assert!(studio.click("Save").says("holds something else") || studio.says("read again"));
    assert!(fs::read_to_string(&path).unwrap().starts_with("# Theirs."));
}

#[test]
fn a_copy_of_a_challenge_can_be_played_for_a_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::in_workshop(folder.path());
    let name = studio
        .get::<Library>()
        .content
        .all_challenges()
        .next()
        .unwrap()
        .name
        .clone();
    studio
        .click(&format!("Show {name}"))
        .click("Duplicate")
        .click("Point")
        .draw(&[[-4.0, 0.0]]);
    let PlayRequest { island, room, .. } = studio.click("Play this room").played();
    let site = island
        .content
        .site(island.rooms.iter().find(|it| Some(it.hex) == room).unwrap())
        .unwrap();
    assert_eq!(
        site.layout
            .interior
            .challenge
            .as_ref()
            .unwrap()
            .points
            .last(),
        Some(&Vec2::new(-4.0, 0.0))
    );
    assert_eq!(Some(island.keys[0].room), room);
}

#[test]
fn a_new_zone_stores_only_what_differs_from_the_one_that_it_is_like() {
    let folder = tempfile::tempdir().unwrap();
    let mut studio = Studio::in_workshop(folder.path());
    studio
        .click("Zones")
        .click("Show swamp")
        .click("New zone")
        .slide("sun_height", &[0.3, 0.0]);
    studio.click("dead-tree ×").click("Save");
    let text = fs::read_to_string(folder.path().join("zones/my-zone.toml")).unwrap();
    assert!(
        text.contains("like = \"swamp\"") && !text.contains("palette"),
        "{text}"
    );
    let content = studio.get::<Library>().content.clone();
    let [own, swamp] =
        ["my-zone", "swamp"].map(|it| &content.zone(&Name::new(it)).unwrap().habitat);
    assert!(own.light.sun_height.0 < 11.0 && own.light.sun.srgb() == swamp.light.sun.srgb());
    assert_eq!(own.tall_plants, swamp.tall_plants[..2]);
}
