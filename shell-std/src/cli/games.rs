//! The flags of `games`.

use clap::{ArgGroup, Args};

use crate::gomoku::export::Format;

#[derive(Args)]
#[command(group = ArgGroup::new("action").args(["number", "filter", "progress", "export", "delete"]))]
pub struct GamesArguments {
    /// Open the game that has this number in the list
    pub number: Option<usize>,

    /// List only the games whose line has all these words, as in "mia won"
    #[arg(long, value_name = "WORDS")]
    pub filter: Option<String>,

    /// Count your wins, ties and losses against each level
    #[arg(long)]
    pub progress: bool,

    /// Print that game as a record or, if no record can hold it, as a game code
    #[arg(long, value_name = "NUMBER")]
    pub export: Option<usize>,

    /// The kind of record to export, if it can hold the game [default: psq]
    #[arg(long, value_enum, ignore_case = true, requires = "export")]
    pub format: Option<Format>,

    /// Delete that game, after a question
    #[arg(long, value_name = "NUMBER")]
    pub delete: Option<usize>,
}
