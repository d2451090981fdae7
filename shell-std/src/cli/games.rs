//! The flags of `games`.

use clap::Args;

#[derive(Args)]
#[group(multiple = false)]
pub struct GamesArguments {
    /// Open the game that has this number in the list
    pub number: Option<usize>,

    /// List only the games whose line has all these words, as in "mia won"
    #[arg(long, value_name = "WORDS")]
    pub filter: Option<String>,

    /// Count your wins, ties and losses against each level
    #[arg(long)]
    pub progress: bool,

    /// Print that game as a .psq record or, if no record can hold it, as a game code
    #[arg(long, value_name = "NUMBER")]
    pub export: Option<usize>,

    /// Delete that game, after a question
    #[arg(long, value_name = "NUMBER")]
    pub delete: Option<usize>,
}
