//! The web page round the game, which `web/page.js` runs. Nothing here is called on a desktop.

use wasm_bindgen::prelude::*;

pub(crate) const IS_IN_PAGE: bool = cfg!(target_family = "wasm");

#[wasm_bindgen(js_namespace = tumbletidePage)]
extern "C" {
    /// The part of the address after its `?`.
    pub(crate) fn query() -> String;
    /// The page's own address, with this query.
    #[wasm_bindgen(js_name = linkTo)]
    pub(crate) fn link_to(query: &str) -> String;
    /// Changes the address, and loads nothing.
    #[wasm_bindgen(js_name = showQuery)]
    pub(crate) fn show_query(query: &str);
    /// Loads the page afresh.
    pub(crate) fn open(query: &str);
    /// Covers the game with a message.
    pub(crate) fn fail(text: &str);
    #[wasm_bindgen(js_name = lockPointer)]
    pub(crate) fn lock_pointer(is_wanted: bool);
    #[wasm_bindgen(js_name = askForFile)]
    pub(crate) fn ask_for_file();
    /// The path at which the file that the user has chosen can be read.
    #[wasm_bindgen(js_name = takeFile)]
    pub(crate) fn take_file() -> Option<String>;
}
