use super::{assert_says, fault, listed, odds, tables};

const GEMS: &str = ">>Gem\nCarnelian^3\nJet\nGlass^0\n";

#[test]
fn the_older_format_keeps_its_meaning() {
    for (text, prompt, outcomes) in [
        (GEMS, "[Gem]", "0.75 Carnelian; 0.25 Jet"),
        (
            GEMS,
            "a 0.2*[gem]!",
            "0.8 a !; 0.15 a Carnelian!; 0.05 a Jet!",
        ),
        (GEMS, "0,5*[d1]1*[d1]0*[d1]", "0.5 11; 0.5 1"),
        (GEMS, "[2d2]", "0.5 3; 0.25 2; 0.25 4"),
        (GEMS, "[3-4][4–3]", "0.25 33; 0.25 34; 0.25 43; 0.25 44"),
        ("A title\n  >> Two words \n\n# x \n", "[Two words]", "1 # x"),
        (">>A\n[B]\n>>B\nb\n>>b\nsmall", "[A] [b]", "1 b small"),
        (">>A\nx\n>>A\ny", "[A]", "0.5 x; 0.5 y"),
        (">>A\n^3\nx ^ 1", "[A]", "0.75 ; 0.25 x"),
        (GEMS, "[[d1]d1]", "1 1"),
    ] {
        assert_eq!(odds(text, prompt), outcomes, "{prompt}");
    }
}

#[test]
fn a_name_that_looks_like_syntax_is_still_a_name() {
    for name in [
        "d6",
        "1-3",
        "a|b",
        "Gem; rare",
        "if only",
        "$x = 1",
        "#1",
        "^up",
        r"\x",
        "7",
        "?",
    ] {
        assert_eq!(
            odds(&format!(">>{name}\nfound"), &format!("[{name}]")),
            "1 found",
            "{name}"
        );
    }
}

#[test]
fn text_that_only_looks_like_syntax_stays_text() {
    for text in [
        "^_^",
        "x^",
        "x^y",
        "2^3 men",
        "10^-3",
        "x^2.",
        "a ] b [ c",
        "[]",
        "[ ] box",
        "[...]",
        "see [1]",
        "sword [+1]",
        "0.5*x",
        "a|b; c",
        "$5",
        "{x}",
        r"a\n",
        "// x",
        "a >> b",
        r"[\",
    ] {
        assert_eq!(odds(&format!(">>A\n{text}"), "[A]"), format!("1 {text}"));
    }
    assert_eq!(odds(">>A\n2^[d1]\n3*[d1]", "[A]"), "0.5 2^1; 0.5 3*1");
}

#[test]
fn each_newer_bracket_does_what_it_says() {
    for (prompt, outcomes) in [
        ("[a^0.5|b^1,5]", "0.75 b; 0.25 a"),
        ("[ a | ]", "0.5 a; 0.5 "),
        ("[he ran; she hid|no]", "0.5 he ran; she hid; 0.5 no"),
        (
            "[(d2+1)*10-5] [7/2] [-7/2] [0.1*3] [2x3]",
            "0.5 15 3 -4 0.3 6; 0.5 25 3 -4 0.3 6",
        ),
        (r"[\[]Gem[\]] [\^]3 [a[\|]b|a[\|]b]", "1 [Gem] ^3 a|b"),
        ("a [# not [Shown]] b [# end]", "1 a b"),
        (
            "[$g = [Gem]] [$g] and [$G]",
            "0.75 Carnelian and Carnelian; 0.25 Jet and Jet",
        ),
        (
            "[$n = d2][$n*10] [cat|cat; plural $n]",
            "0.5 10 cat; 0.5 20 cats",
        ),
        ("[$t = gem][[$t]; upper]", "0.75 CARNELIAN; 0.25 JET"),
        ("[if d4 > 1 and 2 = 2.0: y | n]", "0.75 y; 0.25 n"),
        ("[if $unset = a or A != a: y][if $unset: y | n]", "1 n"),
        (
            "[d1; times 3] [d1; times 2; join \"; \"] [d1; times 0].",
            "1 1, 1 and 1 1; 1 .",
        ),
        (
            "[Gem; times 2; unique; join /]",
            "0.75 Carnelian/Jet; 0.25 Jet/Carnelian",
        ),
        ("[|; else none; capital]", "1 None"),
        (
            "[a|b^0|c|d; neighbours]",
            "0.333333333333 d, a or c; 0.333333333333 a, c or d; 0.333333333333 c, d or a",
        ),
        (
            "[Gem; neighbours]",
            "0.75 Carnelian or Jet; 0.25 Jet or Carnelian",
        ),
    ] {
        assert_eq!(odds(GEMS, prompt), outcomes, "{prompt}");
    }
}

#[test]
fn words_take_their_english_forms() {
    for (word, step, form) in [
        ("owl", "a", "an owl"),
        ("unicorn", "a", "a unicorn"),
        ("hour", "a", "an hour"),
        ("18 ton bell", "a", "an 18 ton bell"),
        ("one-eyed cat", "a", "a one-eyed cat"),
        ("X mark", "an", "an X mark"),
        ("Ruby", "plural", "Rubies"),
        ("key", "plural", "keys"),
        ("Werewolf", "plural", "Werewolves"),
        ("potion of luck", "plural", "potions of luck"),
        ("TORCH", "plural", "TORCHES"),
        ("sheep", "plural", "sheep"),
        ("Goose (wild)", "plural", "Geese (wild)"),
        ("human", "plural", "humans"),
        ("boots", "plural", "boots"),
        ("glass", "plural", "glasses"),
        ("sword +1", "plural", "swords +1"),
        ("man-at-arms", "plural", "men-at-arms"),
        ("été", "plural; capital", "Étés"),
        ("owl", "a; capital", "An owl"),
        ("the eye of a storm", "title", "The Eye of a Storm"),
        ("AB", "lower", "ab"),
    ] {
        assert_eq!(
            odds(&format!(">>W\n{word}"), &format!("[W; {step}]")),
            format!("1 {form}")
        );
    }
}

#[test]
fn a_weight_follows_an_input_a_default_or_an_earlier_roll() {
    let text = ">>[$zone = swamp]\n>>Foe\ntoad^3 [^if $zone = swamp]\n[# no entry]\nrat [# always]\nbat [^$bats * 2]";
    let tables = tables(text);
    let prompt = tables.prompt("[Foe]").unwrap().with("bats", "0");
    assert_eq!(listed(&prompt), "0.75 toad; 0.25 rat");
    assert_eq!(
        listed(&prompt.with("Zone", "desert").with("bats", "1.5")),
        "0.75 bat; 0.25 rat"
    );
    assert_eq!(
        odds(text, "[$zone = x][$bats = [0|0.5]][Foe]"),
        "0.75 rat; 0.25 bat"
    );
}

#[test]
fn an_input_is_only_ever_text_on_one_line() {
    let tables = tables(GEMS);
    let prompt = tables.prompt("[$x]").unwrap().with("x", "[Gem]^2\nmore");
    assert_eq!(prompt.roll(0.into()).unwrap(), "[Gem]^2 more");
}

#[test]
fn a_row_keeps_its_columns_together_and_can_be_filtered() {
    for (prompt, outcomes) in [
        (
            "[$b = [name]][$b]:[$b.hit points]",
            "0.5 eel:; 0.25 wolf:9; 0.125 toad:1; 0.125 toad:2",
        ),
        (
            "[beasts; where biome = SWAMP]",
            "0.666666666667 eel; 0.333333333333 toad",
        ),
        (
            "[beasts.name; where level >= 2 and biome != swamp]",
            "1 wolf",
        ),
        (
            "[$n = 2][Name; where level < $n or name = wolf]",
            "0.5 toad; 0.5 wolf",
        ),
        ("[$b = [Name; where level = 3]][$b.level * 2]", "1 6"),
        ("[Name; where biome = moon; else nobody]", "1 nobody"),
        (
            "[Name; where level > 9; neighbours; else no one; upper]",
            "1 NO ONE",
        ),
        (
            "[$n = [Level; where name = wolf]][$b = [[Name; where name = eel] [^$n]|]][if $b: [$b.level]]",
            "0.75 2.5; 0.25 ",
        ),
        ("[Hit Points]", "0.5 9; 0.25 1; 0.25 2"),
    ] {
        assert_eq!(odds(GEMS, prompt), outcomes, "{prompt}");
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (text, prompt, words) in [
        (
            ">>A\nx\n[Gme]\n>>Gem\nJet",
            "[A]",
            "t.txt:3: unknown table `Gme`; the nearest is `Gem`",
        ),
        (">>A\nx^1,000", "[A]", "t.txt:2: the comma in `1,000`"),
        (
            ">>A\nx^0",
            "[A]",
            "t.txt:1: the weights of `A` add to nothing",
        ),
        (">>A\nx [^-1]", "[A]", "t.txt:2: a weight must be from 0"),
        (
            GEMS,
            "[Gem; plurl]",
            "unknown step `plurl`; the nearest is `plural`",
        ),
        (GEMS, "[d0]", "at least one side"),
        (GEMS, "[d6/0]", "divides by zero"),
        (GEMS, "[$zone]", "--set zone=VALUE"),
        (
            GEMS,
            "[if $a = x or y: z]",
            "`y` is a test with nothing to compare",
        ),
        (
            GEMS,
            "[Name; where bime = x]",
            "unknown column `bime`; the nearest is `biome`",
        ),
        (
            GEMS,
            "[Name; where biome = moon]",
            "no entry of `Name` fits",
        ),
        (GEMS, "[Name; where biome = swmap]", "did you mean `swamp`?"),
        (GEMS, "[Gem; where biome = moon]", "not from a CSV file"),
        (GEMS, "[$x = [Gem]][$x + 1]", "is not a number"),
    ] {
        assert_says(&fault(text, prompt), words);
    }
}

#[test]
fn a_fault_spoils_only_the_prompts_that_can_reach_it() {
    assert_eq!(odds(">>A\nx\n[Gone]^0\n>>B\n[Gone]", "[A]"), "1 x");
}
