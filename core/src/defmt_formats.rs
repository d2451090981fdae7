//! `defmt::Format` for the values whose fields would mean nothing in a log.

use defmt::{Display2Format, Format, Formatter, write};

use crate::coach::{Chart, Shapes};
use crate::dialogue::ParseError;
use crate::name::Name;
use crate::opponent::Suggestion;
use crate::player::Player;

impl Format for Player {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=char}", self.symbol());
    }
}

impl Format for Name {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=str}", self.as_str());
    }
}

impl Format for ParseError {
    fn format(&self, f: Formatter<'_>) {
        Display2Format(self).format(f);
    }
}

impl Format for Suggestion {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Suggestion {{ line: {=[?]} }}", self.line());
    }
}

impl Format for Chart {
    fn format(&self, f: Formatter<'_>) {
        self.scale().format(f);
    }
}

impl Format for Shapes {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Shapes");
    }
}
