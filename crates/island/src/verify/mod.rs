//! Checks the promises that every island keeps, which `docs/records.md` numbers. It shares no logic
//! with the stages.

mod audit;
mod breach;
mod land;
mod locks;
mod placement;
#[cfg(test)]
mod tests;

use audit::Audit;
pub(super) use audit::verify;
use breach::Breach;
