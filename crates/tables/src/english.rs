//! Articles, plurals and letter case, by the rules that hold for most English words.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Article,
    Plural,
    Upper,
    Lower,
    Capital,
    Title,
}

/// Words whose plural is the same word.
const UNCHANGED: [&str; 14] = [
    "bison", "cod", "deer", "dice", "elk", "moose", "people", "salmon", "series", "species",
    "swine", "trout", "undead", "children",
];

/// Irregular plurals that apply only to a whole word.
const IRREGULAR: [(&str, &str); 24] = [
    ("cactus", "cacti"),
    ("caiman", "caimans"),
    ("die", "dice"),
    ("echo", "echoes"),
    ("fungus", "fungi"),
    ("goose", "geese"),
    ("hero", "heroes"),
    ("human", "humans"),
    ("larva", "larvae"),
    ("life", "lives"),
    ("louse", "lice"),
    ("magus", "magi"),
    ("monarch", "monarchs"),
    ("mosquito", "mosquitoes"),
    ("ottoman", "ottomans"),
    ("ox", "oxen"),
    ("person", "people"),
    ("potato", "potatoes"),
    ("shaman", "shamans"),
    ("self", "selves"),
    ("stomach", "stomachs"),
    ("talisman", "talismans"),
    ("tomato", "tomatoes"),
    ("volcano", "volcanoes"),
];

/// Plurals by ending, so that they apply in a word such as "werewolf". The first that fits is used.
const ENDINGS: [(&str, &str); 33] = [
    ("child", "children"),
    ("fish", "fish"),
    ("folk", "folk"),
    ("foot", "feet"),
    ("man", "men"),
    ("mouse", "mice"),
    ("sheep", "sheep"),
    ("tooth", "teeth"),
    ("knife", "knives"),
    ("wife", "wives"),
    ("alf", "alves"),
    ("arf", "arves"),
    ("eaf", "eaves"),
    ("elf", "elves"),
    ("hoof", "hooves"),
    ("loaf", "loaves"),
    ("thief", "thieves"),
    ("wolf", "wolves"),
    ("ay", "ays"),
    ("ey", "eys"),
    ("oy", "oys"),
    ("uy", "uys"),
    ("y", "ies"),
    ("ch", "ches"),
    ("sh", "shes"),
    ("ss", "sses"),
    ("us", "uses"),
    ("as", "ases"),
    ("is", "ises"),
    // Any other word that ends in s is a plural already.
    ("s", "s"),
    ("quiz", "quizzes"),
    ("x", "xes"),
    ("z", "zes"),
];

/// The noun of a phrase stands before the first of these.
const PREPOSITIONS: [&str; 7] = ["at", "of", "in", "on", "with", "from", "for"];
const SMALL_WORDS: [&str; 6] = ["a", "an", "and", "or", "the", "to"];

impl Form {
    pub fn apply(self, text: &str) -> String {
        match self {
            _ if text.trim().is_empty() => text.to_owned(),
            Self::Article => with_article(text),
            Self::Plural => plural(text),
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
            Self::Capital => capitalised(text),
            Self::Title => title(text),
        }
    }
}

/// As in "a drop" and "an hourglass".
pub fn with_article(text: &str) -> String {
    if begins_with_vowel_sound(text) {
        format!("an {text}")
    } else {
        format!("a {text}")
    }
}

fn begins_with_vowel_sound(text: &str) -> bool {
    let mut words = text.split(|mark: char| !mark.is_alphanumeric());
    let word = words.find(|word| !word.is_empty()).unwrap_or_default();
    let lower = word.to_lowercase();
    let begins = |starts: &[&str]| starts.iter().any(|start| lower.starts_with(start));
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    let is_spelt_out = word.len() == 1
        || (word.bytes()).all(|byte| byte.is_ascii_uppercase() && !b"AEIOUY".contains(&byte));
    if digits > 0 {
        begins(&["8"]) || digits % 3 == 2 && begins(&["11", "18"])
    } else if is_spelt_out {
        lower.starts_with(|letter| "aefhilmnorsx".contains(letter))
    } else if begins(&["heir", "honest", "hono", "hour", "unid", "unim", "unin"]) {
        true
    } else {
        let glides = [
            "eu", "ewe", "ubi", "uku", "uni", "ura", "uri", "usa", "use", "usu", "ute", "uti",
            "uto",
        ];
        lower.starts_with(|letter| "aeiouàáâäæèéêëíîïóôöœúü".contains(letter))
            && !begins(&glides)
            && !matches!(&*lower, "one" | "once")
    }
}

/// As in "potions of healing".
pub fn plural(phrase: &str) -> String {
    let clause = phrase.split([',', '(', '+']).next().unwrap_or_default();
    let spaced = clause.replace('-', " ");
    let breaks = PREPOSITIONS.map(|word| spaced.find(&format!(" {word} ")));
    let head = &clause[..breaks.into_iter().flatten().min().unwrap_or(clause.len())];
    let head = head.trim_end_matches(|mark: char| !mark.is_alphanumeric());
    let before = head.trim_end_matches(char::is_alphanumeric);
    let (noun, after) = (&head[before.len()..], &phrase[head.len()..]);
    format!("{before}{}{after}", plural_noun(noun))
}

/// As in "1 key" and "3 keys".
pub fn counted(count: impl std::fmt::Display, thing: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {thing}"),
        count => format!("{count} {}", plural(thing)),
    }
}

fn plural_noun(noun: &str) -> String {
    let lower = noun.to_ascii_lowercase();
    if noun.is_empty() || UNCHANGED.contains(&&*lower) {
        return noun.to_owned();
    }
    let (old, new) = (IRREGULAR.iter().find(|(word, _)| lower == *word))
        .or_else(|| ENDINGS.iter().find(|(ending, _)| lower.ends_with(ending)))
        .unwrap_or(&("", "s"));
    // The letters that the singular and the plural share keep their case.
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b);
    let shared = shared.count();
    let (kept, added) = (&noun[..noun.len() - old.len() + shared], &new[shared..]);
    if noun.len() > 1 && noun.chars().all(char::is_uppercase) {
        format!("{kept}{}", added.to_uppercase())
    } else {
        format!("{kept}{added}")
    }
}

/// With its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text
        .trim_start_matches(|mark: char| !mark.is_alphanumeric())
        .chars();
    let before = &text[..text.len() - letters.as_str().len()];
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    before.chars().chain(first).chain(letters).collect()
}

fn title(text: &str) -> String {
    let word = |(place, word): (usize, &str)| {
        if place > 0 && (SMALL_WORDS.contains(&word) || PREPOSITIONS.contains(&word)) {
            word.to_owned()
        } else {
            capitalised(word)
        }
    };
    let words: Vec<_> = text.split(' ').enumerate().map(word).collect();
    words.join(" ")
}
