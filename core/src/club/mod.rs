//! The rules of five in a row as clubs play it. Each has a module of its own.
//!
//! The rest of the core reaches them only after [`Rules::is_renju`] or [`Rules::is_swap2`] has said
//! yes. Without the feature `club` both are always false, so the compiler leaves all of this out.

#![cfg_attr(not(feature = "club"), allow(dead_code, reason = "nothing turns these rules on"))]

pub(crate) mod renju;
pub(crate) mod swap2;

#[cfg(doc)]
use crate::rules::Rules;

/// The club rules that a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct ClubRules {
    pub(crate) is_renju: bool,
    pub(crate) is_swap2: bool,
}

impl ClubRules {
    pub(crate) const NONE: Self = Self { is_renju: false, is_swap2: false };
}
