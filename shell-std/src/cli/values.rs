//! The values of flags that the core does not parse by itself.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tictactoe_core::dialogue::ParseError;
use tictactoe_core::table::Name;
use tictactoe_core::{Level, Player};

/// Players' symbols, as in `OA` or `O,A`.
#[derive(Clone)]
pub struct Symbols(pub Vec<Player>);

impl FromStr for Symbols {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let symbols: Vec<&str> =
            text.matches(|symbol: char| symbol != ',' && !symbol.is_whitespace()).collect();
        if symbols.is_empty() {
            text.parse::<Player>()?;
        }
        symbols.into_iter().map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

pub type Names = &'static [Option<Name>];

/// Parses a list such as `Mia,Tom`. A player whose place in it is empty has no name.
pub fn names(text: &str) -> Result<Names, String> {
    let mut names: Vec<Option<Name>> = Vec::new();
    for text in text.split(',').map(str::trim) {
        if names.iter().flatten().any(|name| name.as_str().eq_ignore_ascii_case(text)) {
            return Err(format!("two players cannot both be {text}"));
        }
        let name = (!text.is_empty()).then(|| text.parse()).transpose();
        names.push(name.map_err(|error| format!("{text:?} is {error}"))?);
    }
    while names.pop_if(|last| last.is_none()).is_some() {}
    Ok(names.leak())
}

/// Takes a level's number or name, and shows the usual one of the two in the help.
pub fn level_parser() -> impl TypedValueParser<Value = Level> {
    let values = Level::ALL.map(|level| {
        let number = &*level.number().to_string().leak();
        let [shown, other] = if matches!(level, Level::Easy | Level::Normal | Level::Hard) {
            [level.name(), number]
        } else {
            [number, level.name()]
        };
        PossibleValue::new(shown).alias(other)
    });
    let values = values.into_iter().chain([PossibleValue::new("auto")]);
    PossibleValuesParser::new(values).try_map(|name| name.parse::<Level>())
}
