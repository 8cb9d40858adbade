use tumbletide_island::survey::Metric;

use super::*;

fn is_idle(studio: &Studio) -> bool {
    !studio.says("Cancel")
}

fn means(studio: &Studio) -> Vec<String> {
    studio
        .0
        .get_all_by_label_contains("mean ")
        .filter_map(|node| node.value())
        .collect()
}

#[test]
fn the_range_follows_the_sliders_and_a_pinned_one_stays_to_compare() {
    let mut studio = Studio::new();
    let before = means(
        studio
            .click("Range")
            .until(|studio| studio.says("2000 islands.")),
    );
    assert_eq!(before.len(), Metric::ALL.len());
    studio.click("Pin").slide("extra_openings", &[0.9]);
    let after = means(studio.until(|studio| is_idle(studio) && means(studio) != before));
    let loops = |means: &[String]| means[Metric::Loops as usize][5..].parse::<f64>().unwrap();
    assert!(after[0] == before[0] && loops(&after) > 3.0 * loops(&before));
    assert!(
        studio
            .0
            .query_by_label(&before[Metric::Loops as usize][5..])
            .is_some()
    );
}

#[test]
fn a_click_on_a_cell_opens_an_island_that_has_the_cells_values() {
    let mut studio = Studio::new();
    studio
        .click("Range")
        .choose("Across", "junctions")
        .until(|studio| studio.says("2000 islands."));
    let at = Pos2::new(600.0, 440.0);
    studio.0.hover_at(at);
    let tip = studio
        .until(|studio| studio.says(", critical_path "))
        .0
        .get_by_label_contains(", critical_path ")
        .value()
        .unwrap();
    let measures = studio.click_at(at).get::<Made>().measures;
    let cell = format!(
        "junctions {}, critical_path {}\n",
        measures[Metric::Junctions],
        measures[Metric::Path]
    );
    assert!(
        tip.starts_with(&cell) && *studio.get::<Tab>() == Tab::Island,
        "{tip} {cell}"
    );
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_sweep_plots_a_metric_against_a_setting_and_a_click_takes_a_value() {
    let mut studio = Studio::new();
    studio
        .click("Sweep")
        .choose("Plot", "tablets")
        .choose("against", "tablets")
        .until(is_idle);
    let at = Pos2::new(700.0, 400.0);
    studio.0.hover_at(at);
    let tip = studio
        .until(|studio| studio.says(": mean tablets"))
        .0
        .get_by_label_contains(": mean tablets")
        .value()
        .unwrap();
    let tablets = studio.click_at(at).island().tablets.len();
    assert_eq!(tip, format!("tablets {tablets}: mean tablets {tablets}.00"));
}

#[test]
fn a_search_shows_the_islands_that_meet_its_condition() {
    let mut studio = Studio::new();
    studio
        .click("Search")
        .fill(Role::TextInput, "Find islands where", "lops >= 5");
    assert!(studio.says("the nearest is `loops`"));
    studio
        .fill(Role::TextInput, "Find islands where", "loops >= 5")
        .key(Key::Enter)
        .until(|studio| studio.says("24 islands in"));
    let cards = studio.0.get_all_by_label_contains("Seed ").count();
    studio
        .0
        .get_all_by_label_contains("Seed ")
        .nth(5)
        .unwrap()
        .click();
    assert!(cards == 24 && studio.settle().get::<Made>().measures[Metric::Loops] >= 5.0);
}

#[test]
fn a_search_that_can_find_nothing_shows_progress_and_can_be_cancelled() {
    let mut studio = Studio::new();
    studio
        .click("Search")
        .fill(Role::TextInput, "Find islands where", "locks > 12")
        .click("Find");
    studio
        .until(|studio| studio.says("0 islands in"))
        .0
        .get_by_role(Role::ProgressIndicator);
    assert!(is_idle(studio.click("Cancel")));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn auto_tune_reports_how_near_it_came_and_applies_its_settings() {
    let mut studio = Studio::new();
    studio
        .click("Tune")
        .click("Find settings")
        .until(|studio| studio.says("Reached"));
    assert!(studio.says("SEEDS THAT IT DID NOT TUNE ON"));
    assert!(
        studio
            .click("Apply")
            .project()
            .config
            .changes
            .iter()
            .next()
            .is_some()
    );
    studio
        .fill(Role::SpinButton, "mean", "90")
        .key(Key::Enter)
        .click("Find settings")
        .until(|studio| studio.says("Out of reach"));
}

#[test]
fn a_condition_and_a_target_come_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let reopened = || Studio::with(Some(folder.path()), None, 1.0);
    reopened()
        .click("Tune")
        .fill(Role::SpinButton, "mean", "90")
        .key(Key::Enter)
        .click("Search")
        .fill(Role::TextInput, "Find islands where", "lops >= 5");
    let mut studio = reopened();
    assert!(studio.settle().says("the nearest is `loops`"));
    let tune = studio.click("Tune");
    let mean = tune.0.get_by_role_and_label(Role::SpinButton, "mean");
    assert_eq!(mean.value().unwrap().parse(), Ok(90.0));
}
