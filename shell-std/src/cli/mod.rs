//! The command line, and the help, completions and man page that are made from it.

mod club;
mod games;
#[cfg(feature = "network")]
mod network;
mod practice;
mod values;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anstream::AutoStream;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{
    ArgGroup, Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint,
};
use tictactoe_core::dialogue::{Options, PlayerSetup, Seeding, ViewWidth};
use tictactoe_core::table::TimeControl;
use tictactoe_core::{BoardSize, Dense, Game, Level, Player, Rules, Seat, Seed, WinLength};

use crate::gomoku::notation::Moves;
use crate::gomoku::rule::Assumptions;
use crate::gomoku::transcript::IllegalMove;
use crate::gomoku::{self, USUAL_SIZE};
use crate::session::fresh_seeding;
use crate::store;
use crate::ui::fullscreen::{BoardStyle, Start};
use crate::ui::terminal;
pub use club::ExportArguments;
use club::VariantArguments;
pub use games::GamesArguments;
use values::{Names, Symbols, level_parser, names};

const EXAMPLES: &str = "\
Examples:
  tictactoe
      Answer a few questions, then play.
  tictactoe menu
      Choose a game on the home screen, with the mouse or the arrow keys.
  tictactoe --players 1 --size 15 --win 5 --level hard --compact
      Five in a row against the computer, with the mouse.
  tictactoe practice --fullscreen
      Solve puzzles, starting with the mistakes from games that you reviewed.
  tictactoe --players 26 --size 999 --win 4 --view 9 --computer OAB
      A crowd on the largest board, three of them the computer.
  tictactoe --moves h8i9g7 --names Mia,Tom
      Five in a row from these moves, for two players with names.
  tictactoe --renju --players 1 --compact --letters
      Renju against the computer, with cells named as in h8.
  tictactoe --resume friday.ttt
      Go on with a saved game.
  tictactoe --continue
      Go on with the game that was interrupted last.
  tictactoe host --players 2 --size 15 --win 5 --clock 5+3
      Play with a friend at another computer, with five minutes each.
  tictactoe serial --pty
      Serve the game to a serial terminal program.

Type ? at any question for help.";

const NEW_GAME_FLAGS: [&str; 7] = ["players", "size", "win", "exact", "renju", "swap2", "moves"];

/// Tic-tac-toe on any board up to 999 by 999, for up to 26 players
#[derive(Parser)]
#[command(name = "tictactoe", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(flatten)]
    pub game: GameArguments,

    /// Make the computer's choices repeatable
    #[arg(long, value_name = "NUMBER", global = true, value_parser = clap::value_parser!(u64).map(Seed))]
    pub seed: Option<Seed>,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args, Clone)]
pub struct GameArguments {
    /// How many play the first game, 1 to 26; 1 is you against the computer
    #[arg(long, value_name = "P")]
    players: Option<PlayerSetup>,

    /// The first game's board size, 1 to 999
    #[arg(long, value_name = "N")]
    size: Option<BoardSize>,

    /// How many in a row win the first game
    #[arg(long, value_name = "K")]
    win: Option<WinLength>,

    #[command(flatten)]
    variant: VariantArguments,

    /// Name the players of the first game, in turn order, as in Mia,Tom
    #[arg(long, value_name = "NAMES", value_parser = names)]
    names: Option<Names>,

    /// Start from these moves in gomoku's notation, as in h8i9g7; unless other flags say otherwise,
    /// with two players, 15 by 15 and five in a row
    #[arg(long, value_name = "MOVES")]
    moves: Option<Moves>,

    /// Start from a saved game, a game code or a record (.psq, SGF, PlayOK's, or a list of moves). For a
    /// record, --size, --exact and --renju supply what it does not say
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "moves")]
    pub resume: Option<PathBuf>,

    /// Start from the newest interrupted game
    #[arg(long, conflicts_with_all = NEW_GAME_FLAGS, conflicts_with = "resume")]
    pub r#continue: bool,

    /// Give these seats of the first game to the computer, as in OA
    #[arg(long, value_name = "SYMBOLS")]
    computer: Option<Symbols>,

    /// How well the computer plays, from 1 to 10; auto follows your results. Levels above 5 search
    /// games of 3 to 10 in a row, and otherwise play as normal [default: normal]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    level: Option<Level>,

    /// Give each person so many minutes, and so many seconds more with each move, as in 5+3
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,

    #[command(flatten)]
    screen: ScreenArguments,
}

impl GameArguments {
    const fn changes_seats(&self) -> bool {
        self.computer.is_some()
            || self.level.is_some()
            || self.names.is_some()
            || self.clock.is_some()
    }

    const fn sets_rules(&self) -> bool {
        self.players.is_some()
            || self.size.is_some()
            || self.win.is_some()
            || self.variant.exact
            || self.variant.has_club_rule()
    }

    /// What is wrong with the flags that set the rules, if anything is.
    fn check_rules(&self) -> Option<String> {
        let is_five_for_two = self.win.is_none_or(|win| win.get() == 5)
            && !matches!(self.players, Some(PlayerSetup::Seats(seats)) if seats.get() != 2);
        let suits_record = is_five_for_two && self.players != Some(PlayerSetup::AgainstComputer);
        match &self.resume {
            Some(path) if self.sets_rules() && !(suits_record && store::is_record(path)) => Some(
                "--resume cannot be used with flags that set the rules, except to supply the size \
                 or the rule of a record"
                    .into(),
            ),
            _ if self.variant.has_club_rule() && !is_five_for_two => {
                Some("--renju and --swap2 are for two players and five in a row".into())
            }
            _ => None,
        }
    }
}

/// The flags that concern only this terminal, and so are for guests too.
#[derive(Args, Clone)]
pub struct ScreenArguments {
    /// Draw only W by W cells round the last move
    #[arg(long, value_name = "W")]
    view: Option<ViewWidth>,

    /// When to use colour; auto honours NO_COLOR and TERM=dumb
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    color: ColorChoice,

    /// Play on the whole screen, with the mouse or the arrow keys
    #[arg(long)]
    fullscreen: bool,

    /// Full screen, with one line a row, so that 15 by 15 fits a small terminal
    #[arg(long)]
    compact: bool,

    /// In full screen, name cells as in h8: columns from a, and rows from the bottom
    #[arg(long)]
    letters: bool,

    /// In full screen, show each mark as the number of its move
    #[arg(long)]
    numbers: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start at the home screen
    Menu(ScreenArguments),
    /// List the games that you have played, or open, export or delete one
    Games {
        #[command(flatten)]
        games: GamesArguments,
        #[command(flatten)]
        screen: ScreenArguments,
    },
    /// Solve puzzles: your own mistakes from reviewed games, and then new ones
    Practice {
        #[command(flatten)]
        practice: practice::PracticeArguments,
        #[command(flatten)]
        screen: ScreenArguments,
    },
    /// Play with others over the network, who join by an invitation
    #[cfg(feature = "network")]
    Host {
        #[command(flatten)]
        host: network::HostArguments,
        #[command(flatten)]
        game: Box<GameArguments>,
    },
    /// Play or watch the game that an invitation is for
    #[cfg(feature = "network")]
    Join {
        #[command(flatten)]
        join: network::JoinArguments,
        #[command(flatten)]
        screen: ScreenArguments,
    },
    /// Serve the game on a serial port
    Serial(SerialArguments),
    /// Play five in a row for a tournament manager, by the Gomocup protocol
    Brain,
    /// Print a game of five in a row as a Piskvork .psq record, or as SGF
    Export(ExportArguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
#[command(group = ArgGroup::new("line").required(true).args(["port", "pty"]))]
pub struct SerialArguments {
    /// The port, such as /dev/ttyUSB0 or COM3
    pub port: Option<PathBuf>,

    /// Make a pseudo-terminal instead, and print its path
    #[arg(long)]
    pty: bool,

    /// The port's speed; the rest is 8 data bits, no parity, 1 stop bit
    #[arg(long, value_name = "RATE", default_value_t = 115_200, value_parser = clap::value_parser!(u32).range(1..))]
    pub baud: u32,

    /// The one folder that games are saved in and loaded from
    #[arg(long, value_name = "DIR", default_value = ".", value_hint = ValueHint::DirPath)]
    pub saves: PathBuf,
}

impl Cli {
    /// Exits with status 2 if the arguments are wrong, alone or together.
    pub fn from_arguments() -> Self {
        let mut command = Self::command();
        let matches = command.get_matches_mut();
        let cli = Self::from_arg_matches(&matches)
            .unwrap_or_else(|error| error.exit())
            .with_subcommand_flags();
        let game_flags = GameArguments::augment_args(clap::Command::default());
        let mut ids = game_flags.get_arguments().map(|flag| flag.get_id().as_str());
        let given = ids.find(|id| matches.value_source(id) == Some(ValueSource::CommandLine));
        let conflict = if let (Some(name), Some(flag)) = (matches.subcommand_name(), given) {
            let advice = if matches!(name, "host" | "join" | "menu" | "games" | "practice") {
                "; its flags go after it"
            } else {
                ""
            };
            Some(format!("--{flag} cannot be used with '{name}'{advice}"))
        } else if matches.subcommand_name() == Some("host")
            && cli.game.r#continue
            && cli.game.changes_seats()
        {
            Some("'host --continue' keeps the seats, names and clocks that the table had".into())
        } else if cli.full_screen_start().is_some() && !terminal::is_capable() {
            let flag = match cli.command {
                Some(Command::Menu(_)) => "'menu'",
                _ if cli.game.screen.compact => "--compact",
                _ => "--fullscreen",
            };
            Some(format!(
                "{flag} needs a terminal for both input and output, and TERM must not be dumb, emacs or cons25"
            ))
        } else if let Some(error) = cli.game.check_rules() {
            Some(error)
        } else if let Some(Err(error)) = cli.practice_config() {
            Some(error)
        } else if let Err(error) = cli.options().check() {
            let flag =
                if cli.options_without_names().check().is_ok() { "--names" } else { "--computer" };
            Some(format!("{flag} does not suit --players: {error}"))
        } else {
            cli.game_from_moves()
                .err()
                .map(|error| format!("--moves does not suit the rules: {error}"))
        };
        conflict.map_or(cli, |message| command.error(ErrorKind::ArgumentConflict, message).exit())
    }

    /// Moves the flags that follow a subcommand to where those of a local game are.
    fn with_subcommand_flags(mut self) -> Self {
        match &self.command {
            #[cfg(feature = "network")]
            Some(Command::Host { game, .. }) => self.game.clone_from(game),
            #[cfg(feature = "network")]
            Some(Command::Join { screen, .. }) => self.game.screen = screen.clone(),
            Some(
                Command::Menu(screen)
                | Command::Games { screen, .. }
                | Command::Practice { screen, .. },
            ) => self.game.screen = screen.clone(),
            _ => {}
        }
        self
    }

    /// The game to host or join, if it is a network game.
    #[cfg(feature = "network")]
    pub fn network_config(&self) -> Option<crate::net::Config> {
        use crate::net::Config;

        match self.command.as_ref()? {
            Command::Host { host, game } => {
                Some(Config::Host(host.config(game.r#continue, self.seed)))
            }
            Command::Join { join, .. } => Some(Config::Join(join.config())),
            _ => None,
        }
    }

    /// The puzzles to set, if the command is `practice`.
    pub fn practice_config(&self) -> Option<Result<crate::practice::Config, String>> {
        let Some(Command::Practice { practice, .. }) = &self.command else { return None };
        Some(practice.config(self.seed))
    }

    pub fn has_color(&self) -> bool {
        // Making this stream turns escape sequences on in a Windows console, whatever NO_COLOR says.
        AutoStream::always_ansi(io::stdout());
        let suits =
            AutoStream::auto(io::stdout()).current_choice() == anstream::ColorChoice::AlwaysAnsi;
        match self.game.screen.color {
            ColorChoice::Auto => suits && io::stdout().is_terminal(),
            choice => choice == ColorChoice::Always,
        }
    }

    /// What the full screen shows first, if it is wanted.
    pub fn full_screen_start(&self) -> Option<Start> {
        let GameArguments { moves, resume, r#continue, screen, .. } = &self.game;
        let opens_game = moves.is_some() || resume.is_some() || *r#continue;
        match self.command {
            Some(Command::Menu(_)) => Some(Start::Home),
            _ if !screen.fullscreen && !screen.compact => None,
            _ if let Some(Ok(config)) = self.practice_config() => Some(Start::Practice(config)),
            None if !self.game.sets_rules() && !opens_game && !self.game.changes_seats() => {
                Some(Start::Home)
            }
            _ => Some(Start::Game),
        }
    }

    pub fn board_style(&self) -> BoardStyle {
        let ScreenArguments { compact, letters, numbers, .. } = self.game.screen;
        BoardStyle {
            wants_compact: compact.then_some(true),
            has_letters: letters,
            has_numbers: numbers,
        }
    }

    /// What the flags say about a record that is loaded.
    pub fn assumptions(&self) -> Assumptions {
        self.game.variant.assumptions(self.game.size)
    }

    /// The dialogue's options, except for `resume`: its path must first be made into text.
    pub fn options(&self) -> Options<'_> {
        let mut options = self.options_without_names();
        options.names = self.game.names.unwrap_or_default();
        options
    }

    /// The game that `--moves` makes. If its rules cannot be won, the dialogue says so.
    pub fn game_from_moves(&self) -> Result<Option<Game<Dense>>, IllegalMove> {
        let Options { players: Some(setup), size: Some(size), win: Some(win), seeding, .. } =
            self.options()
        else {
            return Ok(None);
        };
        let players = if let PlayerSetup::Seats(players) = setup {
            players
        } else {
            Rules::CLASSIC.players()
        };
        let rules = Rules::new(players, size, win).and_then(|it| self.game.variant.applied_to(it));
        let (Some(moves), Ok(rules)) = (&self.game.moves, rules) else {
            return Ok(None);
        };
        let mut game = moves.play(rules)?;
        if let Seeding::Varied(seed) | Seeding::Fixed(seed) = seeding {
            game.set_seed(seed);
        }
        if setup == PlayerSetup::AgainstComputer && self.game.computer.is_none() {
            // X stays with a person.
            let _ = game.set_seat(Player::O, Seat::Computer(self.game.level.unwrap_or_default()));
        }
        Ok(Some(game))
    }

    fn options_without_names(&self) -> Options<'_> {
        let (mut options, variant) = (plain_options(self.seed), self.game.variant);
        let usual = gomoku::five_in_a_row(USUAL_SIZE)
            .ok()
            .filter(|_| self.game.moves.is_some() || variant.has_club_rule());
        options.players =
            self.game.players.or(usual.map(|rules| PlayerSetup::Seats(rules.players())));
        options.size = self.game.size.or(usual.map(Rules::size));
        options.win = self.game.win.or(usual.map(Rules::win_length));
        (options.exact, options.renju, options.swap2) =
            (variant.exact, variant.renju, variant.swap2);
        options.continues = self.game.r#continue;
        options.view = self.game.screen.view;
        options.computer = self.game.computer.as_ref().map_or(&[], |symbols| &symbols.0);
        options.level = self.game.level;
        options.clock = self.game.clock;
        options
    }
}

/// Options that ask every question, with `seed` or else a fresh one.
pub fn plain_options(seed: Option<Seed>) -> Options<'static> {
    let mut options = Options::default();
    options.seeding = seed.map_or_else(fresh_seeding, Seeding::Fixed);
    options
}

pub fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tictactoe", &mut script);
    io::stdout().write_all(&script)
}

pub fn print_man_page() -> io::Result<()> {
    clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())
}
