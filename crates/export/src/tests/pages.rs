//! Maps and pages, as they are laid out.

use bevy::math::{Rect, Vec2, vec2};
use tumbletide_island::chart::{Labels, Shown};

use super::*;
use crate::print::{Drawing, lacking};

fn listing<'a>(chart: &'a Chart, content: &'a Content) -> chart::Listing<'a> {
    chart::Listing {
        chart,
        content,
        labels: Labels::Sea,
        lanes: Shown::All,
    }
}

fn words_of<'a>(pages: impl IntoIterator<Item = &'a Drawing>) -> Vec<&'a str> {
    let runs = pages.into_iter().flat_map(Drawing::runs);
    runs.flat_map(|run| run.text.split_whitespace()).collect()
}

#[track_caller]
fn assert_legible<'a>(pages: impl IntoIterator<Item = &'a Drawing>) {
    for page in pages {
        let space = |run: &'a _| -> (Rect, &'a str) {
            let print::Run { at, text, font, .. } = run;
            let corner = *at - vec2(0.0, font.ascent());
            (
                Rect::from_corners(corner, corner + font.extent(text.trim_end())).inflate(-0.05),
                text,
            )
        };
        let mut labels: Vec<_> = page.runs().map(space).collect();
        labels.sort_by(|a, b| a.0.min.y.total_cmp(&b.0.min.y));
        for (index, &(space, text)) in labels.iter().enumerate() {
            assert!(
                space.min.cmpgt(Vec2::ZERO).all() && space.max.cmplt(page.size).all(),
                "{text} is off the page"
            );
            for (other, words) in labels[index + 1..]
                .iter()
                .take_while(|it| it.0.min.y < space.max.y)
            {
                assert!(
                    other.intersect(space).is_empty(),
                    "`{text}` covers `{words}`"
                );
            }
        }
        assert_eq!(lacking([page]), [].into());
    }
}

#[test]
fn a_usual_island_fits_one_page_and_every_room_is_numbered_and_keyed() {
    for seed in 0..15 {
        let atlas = an_island(seed, None);
        let key = island::IslandListing::of(&atlas);
        let (book, poster) = (key.book(Paper::ALL[seed as usize % 2]), key.poster(3600.0));
        assert_eq!(
            book.pages.len(),
            1,
            "seed {seed}, of {} rooms",
            atlas.island.rooms.len()
        );
        assert_legible([&book.pages[0], &poster]);
        let (on_page, on_poster) = (words_of(&book.pages), words_of([&poster]));
        for number in (1..=atlas.island.rooms.len()).map(|number| number.to_string()) {
            assert!(
                on_poster.contains(&&*number) && on_page.contains(&&*number),
                "seed {seed}: {number}"
            );
            assert!(on_page.contains(&&*format!("{number}.")));
        }
    }
}

#[test]
fn a_key_runs_on_before_its_map_shrinks_too_far_to_number_every_room() {
    let atlas = an_island(3, Some(200));
    let book = island::IslandListing::of(&atlas).book(Paper::A4);
    let words = words_of(&book.pages);
    for number in 1..=200 {
        assert!(words.contains(&&*format!("{number}.")), "{number}");
    }
}

#[test]
fn a_door_has_the_article_that_its_sign_takes() {
    let key = text_of(
        &Record::Island(an_island(3, Some(3000)).into(), Models::default()),
        Medium::Markdown,
    );
    for door in ["A star door", "An arrow door", "An hourglass door"] {
        assert!(key.contains(door), "{door}");
    }
}

#[test]
fn labels_stay_apart_on_islands_of_every_size() {
    for rooms in [7, 300, 6000] {
        let atlas = an_island(4, Some(rooms));
        let key = island::IslandListing::of(&atlas);
        assert_legible(
            key.book(Paper::A4)
                .numbered()
                .pages
                .iter()
                .chain([&key.poster(3600.0)]),
        );
    }
}

#[test]
fn a_usual_dungeon_is_run_from_one_page_and_has_a_cube_for_each_room() {
    for (seed, temporal) in [(0, false), (1, false), (2, false), (0, true), (1, true)] {
        let design = a_dungeon(seed, None, temporal);
        let key = dungeon::DungeonListing::of(&design, reachability).unwrap();
        let book = key.book(Paper::ALL[seed as usize % 2]).numbered();
        assert_eq!(
            book.bookmarks[1].1, 1,
            "seed {seed}: the model is not on the second page"
        );
        assert_legible(book.pages.iter().chain([&key.poster()]));
        let faces = words_of(&book.pages[1..])
            .into_iter()
            .filter(|&word| word == "U");
        assert_eq!(faces.count(), design.layout.rooms.len());
    }
    let key = dungeon::DungeonListing::of(&a_dungeon(0, Some(60), false), reachability).unwrap();
    assert_legible(key.book(Paper::A4).pages.iter().chain([&key.poster()]));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_dungeons_page_tells_what_is_floor_wall_and_ceiling_and_which_ways_are_open() {
    let key = dungeon::DungeonListing::of(
        &tumbletide_dungeon::Dungeon::built_in("clockwork").design,
        reachability,
    )
    .unwrap();
    for &paper in Paper::ALL {
        let book = key.book(paper);
        assert_eq!(book.bookmarks[1].1, 1);
        assert_legible(book.pages.iter().chain([&key.poster()]));
    }
    let mut page = Vec::new();
    key.write_markdown(&mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    let row = |words: &str| page.lines().find(|line| line.contains(words)).unwrap();
    assert!(row("in state").ends_with("| D | E | U | W | S | N |"));
    assert!(row("an anvil").ends_with("| floor | wall | ceiling | wall | wall | wall |"));
    assert!(row("A fresco").ends_with("| wall | ceiling | wall | floor | wall | wall |"));
    assert!(
        row("Way S, to 4").contains("| open | shut |"),
        "the spheres lie in their sockets only in D"
    );
    assert!(row(", outside").ends_with("| open | shut | shut | shut | shut | shut |"));
}

#[test]
#[ignore = "takes seconds; scripts/test runs it"]
fn a_machines_page_tells_of_the_winding_key_and_gives_the_shortest_win() {
    let design = tumbletide_dungeon::Dungeon::alchemist().design;
    let key = dungeon::DungeonListing::of(&design, reachability).unwrap();
    assert_legible(&key.book(Paper::Letter).pages);
    let mut page = Vec::new();
    key.write_markdown(&mut page).unwrap();
    let page = String::from_utf8(page).unwrap();
    let (rules, win) = page.split_once("## The shortest win").unwrap();
    assert!(rules.contains("they call each turn"));
    assert!(
        win.contains("In the Brass Library, pin the great plaque."),
        "{win}"
    );
}

#[test]
fn the_booklet_of_a_large_chart_has_every_island_on_a_map_in_a_roster_and_in_the_key() {
    let (chart, content) = (a_chart("32x40"), Content::built_in());
    let book = listing(&chart, &content).booklet(Paper::Letter).numbered();
    assert_legible(&book.pages);
    let runs: Vec<_> = book
        .pages
        .iter()
        .flat_map(Drawing::runs)
        .map(|run| &*run.text)
        .collect();
    for isle in &chart.islands {
        let hex = chart.label(isle.hex).to_string();
        assert!(
            runs.iter().filter(|&&text| text == hex).count() >= 2,
            "{hex}"
        );
        assert!(runs.contains(&&*format!("{hex} {}", isle.name)), "{hex}");
    }
    for size in ["1x1", "8x10", "3x30", "120x9"] {
        let chart = a_chart(size);
        let listing = listing(&chart, &content);
        assert_legible(
            listing
                .booklet(Paper::A4)
                .pages
                .iter()
                .chain([&listing.poster(3600.0)]),
        );
    }
}

#[test]
fn long_notes_wrap_and_flow_on_with_no_word_lost() {
    let words: Vec<_> = (0..6000).map(|number| format!("w{number}")).collect();
    let notes = Some(format!("{}\n\n{}", words.join(" "), "x".repeat(3000)));
    let (mut atlas, mut design, mut chart) = (
        an_island(0, None),
        a_dungeon(0, Some(4), false),
        a_chart("8x10"),
    );
    for slot in [
        &mut atlas.island.rooms[3].notes,
        &mut design.layout.rooms[1].notes,
        &mut chart.islands[2].notes,
    ] {
        slot.clone_from(&notes);
    }
    let (isle, content) = (island::IslandListing::of(&atlas), Content::built_in());
    let (below, sea) = (
        dungeon::DungeonListing::of(&design, reachability).unwrap(),
        listing(&chart, &content),
    );
    let books = [
        isle.book(Paper::A4),
        below.book(Paper::A4),
        sea.booklet(Paper::A4),
    ];
    let posters =
        [isle.poster(3600.0), below.poster(), sea.poster(3600.0)].map(|poster| vec![poster]);
    for pages in books.map(|book| book.pages).iter().chain(&posters) {
        assert_legible(pages);
        let found = words_of(pages);
        let numbered = found.iter().filter(|word| {
            word.strip_prefix('w')
                .is_some_and(|it| it.parse::<u32>().is_ok())
        });
        assert!(numbered.eq(words.iter()));
        let long = found.iter().filter(|word| word.starts_with("xx"));
        assert!((2999..=3000).contains(&long.map(|word| word.len()).sum::<usize>()));
    }
}
