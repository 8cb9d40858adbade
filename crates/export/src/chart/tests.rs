use tumbletide_island::{
    Content,
    chart::{Chart, Inputs, Labels, Shown},
};

use super::Listing;

fn chart(size: &str) -> Chart {
    Chart::generate(
        5.into(),
        Inputs::of_size(size.parse().unwrap()),
        &Content::built_in(),
    )
    .unwrap()
}

fn listing(chart: &Chart, labels: Labels, lanes: Shown) -> String {
    let (content, mut page) = (&Content::built_in(), Vec::new());
    let listing = Listing {
        chart,
        content,
        labels,
        lanes,
    };
    listing.write(&mut page).unwrap();
    String::from_utf8(page).unwrap()
}

/// The two hexes of each table row whose first two cells each begin with a hex.
fn lanes_in(page: &str) -> Vec<String> {
    let ends = |line: &str| {
        let hex = |cell: &str| {
            Some(
                cell.split_once(' ')?
                    .0
                    .parse::<tumbletide_island::chart::SeaHex>()
                    .ok()?
                    .to_string(),
            )
        };
        let mut cells = line.strip_prefix("| ")?.split(" | ");
        Some(hex(cells.next()?)? + &hex(cells.next()?)?)
    };
    page.lines().filter_map(ends).collect()
}

#[test]
fn a_sheet_lists_its_legible_lanes_in_order_and_counts_the_rest() {
    let chart = chart("8x10");
    let hidden = chart.lane_count() - chart.lanes(Shown::Legible).len();
    for (shown, words) in [
        (Shown::Legible, format!(" {hidden} lanes are hidden")),
        (Shown::All, "No lane is hidden".to_owned()),
    ] {
        let page = listing(&chart, Labels::Sea, shown);
        let expected: Vec<_> = (chart
            .lanes(shown)
            .iter()
            .map(|lane| format!("{}{}", lane.from, lane.to)))
        .collect();
        assert_eq!(lanes_in(&page), expected);
        assert!(page.contains(&words) && !page.contains("## Index"));
    }
}

#[test]
fn several_sheets_have_an_index_rings_and_each_island_keyed_once() {
    let chart = chart("17x11");
    let page = listing(&chart, Labels::Sea, Shown::All);
    let sheets: Vec<_> = page.split("\n## Sheet ").collect();
    assert!(sheets.len() == 7 && sheets[0].contains("| [6](#sheet-6) | 1711 | 1711 |"));
    let map = sheets[2].split("```").nth(1).unwrap();
    assert!(
        ["0801", "0911", "1711"]
            .iter()
            .all(|ring| map.contains(ring))
            && !map.contains("0701")
    );

    for isle in &chart.islands {
        assert_eq!(page.matches(&format!("\n#### {} ", isle.hex)).count(), 1);
        assert!(page.contains(&isle.command(&Content::built_in())));
    }
    let seams = chart
        .lanes(Shown::All)
        .into_iter()
        .filter(|lane| chart.size().sheet_of(lane.from) != chart.size().sheet_of(lane.to));
    assert!(seams.clone().count() > 0);
    assert_eq!(lanes_in(&page).len(), chart.lane_count() + seams.count());
}

#[test]
fn among_the_stars_no_word_of_the_sea_is_left() {
    let mut chart = chart("24x20");
    for isle in &mut chart.islands {
        isle.name = "Nameless".to_owned();
    }
    let page = listing(&chart, Labels::Stars, Shown::Legible).to_lowercase();
    let words: std::collections::BTreeSet<_> = page
        .split(|mark: char| !mark.is_alphabetic())
        .map(|word| word.trim_end_matches('s'))
        .collect();
    for word in [
        "island",
        "harbour",
        "fort",
        "lighthouse",
        "lane",
        "climate",
        "sheet",
    ] {
        assert!(!words.contains(word), "{word}");
    }
    assert!(
        [
            "world",
            "starport",
            "naval base",
            "scout base",
            "jump route",
            "atmosphere",
            "hydrographics"
        ]
        .iter()
        .all(|word| page.contains(word))
    );
}

#[test]
fn names_and_notes_stay_text() {
    let (mut chart, text) = (chart("8x10"), "<script>a|b & *c*\r\n# [d](e)\u{1b}");
    (chart.name, chart.notes) = (Some(text.into()), Some(text.into()));
    (chart.islands[0].name, chart.islands[1].notes) = (text.into(), Some(text.into()));
    let page = listing(&chart, Labels::Sea, Shown::Legible);
    let shown = "&lt;script&gt;a\\|b &amp; \\*c\\*<br>\\# \\[d\\](e)\u{fffd}";
    assert!(page.matches(shown).count() >= 5);
    assert_eq!(page.matches("script").count(), page.matches(shown).count());
}
