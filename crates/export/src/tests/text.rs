//! Users' text, in every format.

use super::*;

const HOSTILE: &str = "<script>a|b & \"c\" 'd' ]]>\n=1+1";

fn records(text: &str) -> [(Record, &'static [Medium]); 3] {
    let (mut atlas, mut design, mut chart) = (
        an_island(0, Some(7)),
        a_dungeon(0, Some(4), false),
        a_chart("3x3"),
    );
    let slots = [
        &mut atlas.island.name,
        &mut atlas.island.notes,
        &mut atlas.island.rooms[2].notes,
        &mut design.notes,
        &mut design.layout.rooms[1].notes,
        &mut chart.name,
        &mut chart.notes,
        &mut chart.islands[0].notes,
    ];
    for slot in slots {
        *slot = Some(text.to_owned());
    }
    (design.layout.title, chart.islands[0].name) = (text.to_owned(), text.to_owned());
    [
        (Record::Island(atlas.into(), Models::default()), Medium::ALL),
        (
            Record::Dungeon(design.into(), reachability),
            Record::DUNGEON_MEDIA,
        ),
        (
            Record::Chart(chart.into(), Content::built_in()),
            Record::CHART_MEDIA,
        ),
    ]
}

#[test]
fn names_and_notes_come_out_as_the_characters_that_were_typed() {
    for (record, media) in records(HOSTILE) {
        let page = text_of(&record, Medium::Markdown);
        assert!(
            !page.contains("<script") && page.matches(r"&lt;script&gt;a\|b &amp;").count() >= 3
        );

        let svg = text_of(&record, Medium::Svg);
        let svg = roxmltree::Document::parse(&svg).unwrap();
        for line in HOSTILE.lines() {
            let holds = |node: &roxmltree::Node| {
                node.has_tag_name("text") && node.text().unwrap().contains(line)
            };
            assert!(svg.descendants().filter(holds).count() >= 3, "{line}");
        }
        if media.contains(&Medium::Tmx) {
            let tmx = text_of(&record, Medium::Tmx);
            let tmx = roxmltree::Document::parse(&tmx).unwrap();
            assert_eq!(
                tmx.descendants()
                    .filter(|node| node.attribute("value") == Some(HOSTILE))
                    .count(),
                3
            );
        }
        if media.contains(&Medium::Glb) {
            let json = json_of_glb(&rendered(&record, Medium::Glb).0);
            let nodes = json["nodes"].as_array().unwrap();
            assert_eq!(
                nodes
                    .iter()
                    .filter(|node| node["extras"]["notes"] == HOSTILE)
                    .count(),
                2
            );
            assert_eq!(nodes[0]["extras"]["name"], HOSTILE);
        }
    }
}

#[test]
fn the_same_record_gives_the_same_bytes_and_only_a_lacking_character_is_warned_of() {
    for ((record, media), (again, _)) in records("Ærø, Łódź, Ωμέγα, Остров 島\u{7}")
        .into_iter()
        .zip(records("Ærø, Łódź, Ωμέγα, Остров 島\u{7}"))
    {
        for &medium in media {
            let (bytes, warning) = rendered(&record, medium);
            assert!(bytes == rendered(&again, medium).0, "{medium}");
            let expected = matches!(medium, Medium::Pdf | Medium::Png)
                .then_some("the font lacks \\u{7} (U+0007), 島 (U+5CF6)");
            assert_eq!(
                warning.as_deref().and_then(|words| words.split(';').next()),
                expected
            );
        }
    }
}
