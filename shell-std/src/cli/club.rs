//! The flags that choose a variant of five in a row, and those of `export`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use tictactoe_core::{BoardSize, Rules, RulesError};

use crate::gomoku::export::Format;
use crate::gomoku::rule::{Assumptions, Rule};

#[derive(Args, Clone, Copy)]
pub struct VariantArguments {
    /// Only a run of just K wins, and a longer one counts for nothing
    #[arg(long)]
    pub exact: bool,

    /// Play renju, in which X may not make a double three, a double four or an overline; unless
    /// other flags say otherwise, with two players on 15 by 15
    #[arg(long, conflicts_with = "exact")]
    pub renju: bool,

    /// Open five in a row with swap2: one player places three marks, and the other takes a side
    #[arg(long)]
    pub swap2: bool,
}

impl VariantArguments {
    /// Whether they ask for five in a row.
    pub const fn has_club_rule(self) -> bool {
        self.renju || self.swap2
    }

    pub fn applied_to(self, rules: Rules) -> Result<Rules, RulesError> {
        let rules = if self.exact { rules.exact() } else { rules };
        rules.with_club_rules(self.renju, self.swap2)
    }

    /// What they say about a record, together with `--size`.
    pub fn assumptions(self, size: Option<BoardSize>) -> Assumptions {
        let rule = self.renju.then_some(Rule::Renju).or(self.exact.then_some(Rule::Standard));
        Assumptions { size, rule, is_swap2: self.swap2 }
    }
}

#[derive(Args)]
pub struct ExportArguments {
    /// A saved game, a record, or a file with a game code in it
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    /// The kind of record
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,

    /// Review the game now, for the comments of an SGF record
    #[arg(long)]
    pub review: bool,

    /// The board's size, if the file is a record that gives none
    #[arg(long, value_name = "N")]
    size: Option<BoardSize>,

    #[command(flatten, next_help_heading = "If the file is a record that does not say")]
    variant: VariantArguments,
}

impl ExportArguments {
    pub fn assumptions(&self) -> Assumptions {
        self.variant.assumptions(self.size)
    }
}
