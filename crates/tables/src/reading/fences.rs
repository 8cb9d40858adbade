//! Tables that were copied out of Markdown, with their code fences.

use crate::ambiguity::Ambiguity;

const FENCE: &str = "```";

/// The lines of `text`, with fences and any prose after a closing fence replaced by empty lines.
pub(super) fn unfenced<'a>(text: &'a str, doubts: &mut Vec<(u32, Ambiguity)>) -> Vec<&'a str> {
    let (mut is_open, mut is_prose, mut is_told) = (false, false, false);
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let language = line
            .trim()
            .strip_prefix(FENCE)
            .map(|rest| rest.trim_start_matches('`'));
        // A spreadsheet pads a fence with separators, as it does any row.
        let is_fence =
            language.is_some_and(|it| !it.trim_end_matches([',', ';']).contains(['`', ',', ';']));
        if is_fence {
            (is_prose, is_told) = (is_open, false);
            is_open = !is_open;
        } else if line.trim_start().starts_with(">>") {
            is_prose = false;
        } else if is_prose && !line.trim().is_empty() && !std::mem::replace(&mut is_told, true) {
            doubts.push((number, Ambiguity::AfterFence));
        }
        lines.push(if is_fence || is_prose { "" } else { line });
    }
    lines
}
