//! Rewords serde's error messages for someone who edits a file and knows no Rust.

use super::UnknownName;

const EXPECTED: &str = ", expected ";

pub fn reworded(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    if let Some(given) = quoted
        .next()
        .filter(|_| message.starts_with("unknown field"))
    {
        return UnknownName::new("key", given, quoted).to_string();
    }
    let plainly = message
        .rsplit_once(EXPECTED)
        .and_then(|(found, wanted)| Some(format!("{found}{EXPECTED}{}", described(wanted)?)));
    plainly.unwrap_or_else(|| message.to_owned())
}

/// What a value of one of Rust's types looks like in a file.
fn described(rust_type: &str) -> Option<&'static str> {
    Some(match rust_type {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65,535",
        "u32" => "a whole number from 0 to 4,294,967,295",
        "u64" | "usize" => "a whole number from 0 up",
        "i8" => "a whole number from -128 to 127",
        "i16" => "a whole number from -32,768 to 32,767",
        "i32" | "i64" => "a whole number",
        "f32" | "f64" => "a number",
        "a sequence" => "a list",
        "a boolean" => "true or false",
        _ if rust_type.starts_with("struct ") => "a group of keys",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use crate::files::TextFile;

    #[derive(Debug, Deserialize)]
    #[expect(dead_code, reason = "only its faults are read")]
    struct Sample {
        count: Option<u32>,
        metres: Option<f32>,
        inner: Option<Box<Sample>>,
    }

    #[test]
    fn a_value_of_the_wrong_kind_is_explained_without_the_name_of_a_type() {
        for (text, ending) in [
            ("count = -1", "a whole number from 0 to 4,294,967,295"),
            ("metres = 'far, expected u8'", "expected a number"),
            ("inner = 3", "expected a group of keys"),
        ] {
            let file = TextFile::decode("sample.toml", text.into()).unwrap();
            let fault = file.parse_toml::<Sample>().unwrap_err().to_string();
            assert!(fault.ends_with(ending), "{fault}");
        }
    }
}
