use std::fs;

use tumbletide_island::{
    Content,
    chart::{Chart, Inputs, SeaHex, Size},
};

use super::*;
use crate::{game::ui::sea_map::SeaMap, studio::chart::Plotted};

impl Studio {
    pub(super) fn chart(&mut self) -> Chart {
        let plotted = |studio: &Self| studio.get::<Plotted>().record(&studio.project().chart);
        plotted(self.until(|studio| plotted(studio).is_some())).unwrap()
    }

    fn on_chart(&mut self, hex: SeaHex) -> Pos2 {
        let (size, content) = (self.chart().size(), Content::built_in());
        let frame = self.0.get_by_label("The chart").rect();
        SeaMap::fitted(self.0.ctx.debug_painter(), &content, size, frame).point(hex)
    }
}

#[test]
fn a_stroke_paints_an_area_that_the_command_gives_and_undo_takes_back() {
    let mut studio = Studio::new();
    let before = studio.click("Chart").chart();
    let stroke = ["0209", "0405", "0702"].map(|hex| studio.on_chart(hex.parse().unwrap()));
    studio
        .click("Paint a thin sea (-1)")
        .drag(&stroke, PointerButton::Primary);
    assert!(studio.chart().islands.len() < before.islands.len());
    assert!(
        studio
            .click("Copy command")
            .says("tumbletide chart --seed 1 --occurrence-area -1@0202-0709")
    );
    assert_eq!(studio.click("Undo").chart(), before);
}

#[test]
fn an_island_tells_its_details_on_hover_and_opens_on_a_click() {
    let mut studio = Studio::new();
    let isle = studio.click("Chart").chart().islands.swap_remove(9);
    let at = studio.on_chart(isle.hex);
    studio.0.hover_at(at);
    studio.until(|studio| studio.says(&isle.digits.to_string()));
    studio.click_at(at);
    assert_eq!(
        (*studio.get::<Tab>(), studio.island().name),
        (Tab::Island, Some(isle.name))
    );
}

#[test]
fn a_record_is_saved_as_it_was_opened_and_a_drowned_islands_note_is_kept() {
    let (folder, mut studio) = (tempfile::tempdir().unwrap(), Studio::new());
    let mut chart =
        Chart::generate(5.into(), Inputs::of_size(Size::SHEET), &Content::built_in()).unwrap();
    chart.islands[0].name = "Renamed".to_owned();
    chart.islands.last_mut().unwrap().notes = Some("Mind the goats".to_owned());
    let [opened, saved] = ["opened.json", "saved.json"].map(|name| folder.path().join(name));
    chart
        .write(&mut fs::File::create(&opened).unwrap())
        .unwrap();
    studio.file("Open", &opened).file("Save record", &saved);
    assert!(fs::read(opened).unwrap() == fs::read(saved).unwrap());

    studio
        .fill(Role::SpinButton, "Columns", "4")
        .key(Key::Enter);
    assert!(studio.chart().notes.unwrap().ends_with(": Mind the goats"));
}
