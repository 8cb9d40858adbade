use std::fs;

use super::{Tables, assert_says, listed};

fn gems(csv: &str) -> Result<String, String> {
    let tables = Tables::parse("GEMS.CSV", csv).map_err(|faults| faults.to_string())?;
    Ok(listed(
        &tables
            .prompt("[$g = [gem; where weight < 2]][$g]/[note]")
            .unwrap(),
    ))
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    for csv in [
        "Gem,Weight,Note\nJet,1.5,\"black, \"\"fine\"\"\"\nOpal,3,\n",
        "\u{feff}GEM;WEIGHT;NOTE\r\nJet;1,5;\"black, \"\"fine\"\"\"\r\nOpal;3\r\n",
        "Gem\tWeight\tNote\nJet\t1.5\tblack, \"fine\"\nOpal\t3\t\n",
        "My gems,,\n,,\nGem,Weight,Note\nJet,\"1,5\",\"black, \"\"fine\"\"\"\n\nOpal,3,\n,,\n",
        "Gems, by weight\n\nGem,Weight,Note\nJet,1.5,\"black, \"\"fine\"\"\"\nOpal,3,\n",
        "Gems, by weight\nGem;Weight;Note\nJet;1,5;black, \"fine\"\nOpal;3;\n",
        "sep=;\n\"Gem\";\"Weight\";\"Note\"\n\"Jet\";\"1,5\";\"black,\n\"\"fine\"\"\"\n\"Opal\";3;\"\"",
        " Gem , Weight, Note \t\n Jet, 1.5, \"black, \"\"fine\"\"\" \t\nOpal ,3, \t\n",
        ",Gem,Weight,Note\n0,Jet,1.5,\"black, \"\"fine\"\"\"\n1,Opal,3,",
    ] {
        assert_eq!(gems(csv), Ok("1 Jet/black, \"fine\"".to_owned()), "{csv}");
    }
}

#[test]
fn one_column_keeps_its_commas() {
    for csv in [
        "Gem\nJet, black\nOpal",
        "Gem\n\"Jet, black\"\n\nOpal\t",
        "Gem;;\nJet, black;;\nOpal;;",
    ] {
        let tables = Tables::parse("a.csv", csv).unwrap();
        assert_eq!(
            listed(&tables.prompt("[Gem]").unwrap()),
            "0.5 Jet, black; 0.5 Opal",
            "{csv}"
        );
    }
}

#[test]
fn a_sheet_that_could_be_misread_is_refused() {
    let wide = gems("Gem,Weight\n\nJet,1,5\nOpal,3\n").unwrap_err();
    assert_says(
        &wide,
        "GEMS.CSV:3: this row has 3 cells, and the header on line 1 has 2",
    );
    assert_says(
        &gems("Gem,Weight\n\"Jet,1\nOpal,3\n").unwrap_err(),
        "GEMS.CSV:2: a quote opens here",
    );
    let tables = Tables::parse("a.csv", "Gem;Weight\nJet;1,500").unwrap();
    let roll = tables
        .prompt("[Gem; where weight > 2]")
        .unwrap()
        .roll(0.into());
    assert_says(
        &roll.unwrap_err().to_string(),
        "a.csv:2: the comma in `1,500`",
    );
}

#[test]
fn includes_are_found_beside_their_file_and_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("more")).unwrap();
    fs::write(path("a.txt"), ">>A\n[B]\n>>[include more\\b.txt]\nlast").unwrap();
    fs::write(
        path("more/b.txt"),
        ">>[include ../a.txt] [include c.csv]\n>>B\n[C]",
    )
    .unwrap();
    fs::write(path("more/c.csv"), "C\nc").unwrap();
    let tables = Tables::read([path("a.txt"), path("more/c.csv")]).unwrap();
    assert_eq!(listed(&tables.prompt("[A]").unwrap()), "0.5 c; 0.5 last");

    fs::remove_file(path("more/c.csv")).unwrap();
    assert_says(
        &Tables::read([path("a.txt")]).unwrap_err().to_string(),
        "b.txt:1: can't include",
    );
}

#[test]
fn the_header_is_told_from_a_title_and_from_the_rows() {
    for (csv, first_column) in [
        (
            "Name\nSmith, John\nDoe, Jane",
            "0.5 Smith, John; 0.5 Doe, Jane",
        ),
        ("Price\n1,5\n2,5", "0.5 1,5; 0.5 2,5"),
        (
            "Rumour\nhe ran; she hid\nit fell; we left",
            "0.5 he ran; she hid; 0.5 it fell; we left",
        ),
        ("Beast,,\ntoad,1,x\neel,2,y", "0.5 toad; 0.5 eel"),
        ("Beast,Level\ntoad,none\neel,2", "0.5 toad; 0.5 eel"),
        ("Bestiary\nBeast,Biome\ntoad,a\neel,b", "0.5 toad; 0.5 eel"),
        (
            "My Bestiary,v2,\nBeast,Level,Biome\ntoad,1,a\neel,2,b",
            "0.5 toad; 0.5 eel",
        ),
        (
            "My Bestiary,by Ann\n,\nBeast,Level\ntoad,1\neel,2",
            "0.5 toad; 0.5 eel",
        ),
        (
            "d6,Result\n1-3,a\n4-6,[d2] rats",
            "0.5 a; 0.25 1 rats; 0.25 2 rats",
        ),
    ] {
        let tables = Tables::parse("c.csv", csv).unwrap();
        assert_eq!(
            listed(&tables.prompt("[c]").unwrap()),
            first_column,
            "{csv}"
        );
    }
}

#[test]
fn a_filter_never_guesses_at_a_number() {
    let roll = |csv, prompt| {
        let tables = Tables::parse("c.csv", csv).unwrap();
        let roll = tables.prompt(prompt).unwrap().roll(0.into());
        roll.unwrap_or_else(|faults| faults.to_string())
    };
    assert_eq!(
        roll(
            "A;B\neel;2,5E+03\ntoad;25e-1",
            "[A; where B = 2500] [A; where B = 2.5]"
        ),
        "eel toad"
    );
    assert_eq!(roll("A;B\neel;1,2,3\ntoad;4", "[A; where B = 2]"), "eel");
    assert_says(
        &roll("A;B\nhorse;1.500\nrope;20,5", "[A; where B > 10]"),
        "c.csv:2: this column has decimal commas",
    );
    assert_says(
        &roll("A;B\nhorse;1,500", "[A; where B = 1500]"),
        "c.csv:2: the comma in `1,500`",
    );
}
