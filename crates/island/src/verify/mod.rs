//! Checks the promises that every island keeps, which `docs/records.md` numbers. It shares no logic
//! with the stages.

mod audit;
mod breach;
mod land;
mod locks;
mod passages;
mod placement;
#[cfg(test)]
mod route_tests;
#[cfg(test)]
mod tests;
mod traps;

use audit::Audit;
pub(super) use audit::verify;
pub(super) use breach::Breach;
pub(super) use passages::HIGHEST_LEVEL;
