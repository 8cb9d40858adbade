//! Ink on paper. A map or a page is made once, as a [`Drawing`], and written as SVG, PNG or PDF.

mod book;
mod drawing;
mod font;
mod labeller;
mod legend;
pub(super) mod pdf;
pub(super) mod png;
pub(super) mod svg;
mod symbol;
mod text_layout;
mod trace;

pub use book::Paper;
pub(super) use book::{Book, GUTTER_POINTS, Keyed, poster};
#[cfg(test)]
pub(super) use drawing::Run;
pub(super) use drawing::{Drawing, Ink, Mark, Style};
pub(super) use font::{Cut, Font, lacking};
pub(super) use labeller::{Labeller, Reach};
pub(super) use legend::{Legend, Scale};
pub(super) use symbol::{Dashes, Symbol};
pub(super) use text_layout::{Span, TextLayout};
pub(super) use trace::{Trace, bearing};
