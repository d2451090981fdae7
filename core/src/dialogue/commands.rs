//! The table of commands: how each is spelled, where it works, its help, and who may use it in a
//! network game. To add a command, start here: `ARCHITECTURE.md` has the steps.

use core::fmt;

use super::arguments::Arguments;
use super::options::ViewWidth;
use super::parse::{self, Keyword, first_word};
use super::parse_error::{BadInput, ParseError, Problem, Remedy};
use crate::cell::Cell;
use crate::features::{HAS_CODES, HAS_LEVELS, HAS_LISTS, text_if};
#[cfg(feature = "remote")]
use crate::player::Player;
use crate::seat::{Level, Seat};
use crate::table::Command;

/// A move or a command, as a value. Each does what the word of that name does when it is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Request<'a> {
    /// A move, `undo`, or anything else that changes the table.
    Table(Command),
    /// Explains the question. It works at every question.
    Help,
    /// Suggests the move that `why` gives or, with no memory for a search, that of `normal`.
    Hint,
    /// Searches for the best move and gives the reason: now, or after this many moves.
    Why(Option<usize>),
    /// Says what a move on this cell would lead to, as `why 7 7` does.
    Judge(Cell),
    /// Lists the game's mistakes.
    Review,
    /// Draws X's chances through the game.
    Chart,
    /// Counts the results of the series.
    Score,
    /// Lists the moves.
    Moves,
    /// Draws the board as it stood after this many moves.
    Show(usize),
    /// Draws the board, centred on this cell if there is one.
    Board(Option<Cell>),
    /// Sets the window, or takes it away.
    View(Option<ViewWidth>),
    /// Prints the game as text.
    Code,
    /// Saves under this name, or asks for one.
    Save(Option<&'a str>),
    /// Asks whether to delete this save, or lists the saves.
    Delete(Option<&'a str>),
    /// Sets up another game.
    New,
    /// Saves and quits. A guest in a network game just leaves.
    Quit,
    /// Answers with the save at this index of the list that was last shown.
    Pick(usize),
    /// A command that only network games have.
    #[cfg(feature = "remote")]
    Network(NetworkRequest<'a>),
}

/// A command that only network games have.
#[cfg(feature = "remote")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum NetworkRequest<'a> {
    /// Sends this text to the others.
    Say(&'a str),
    /// Shows what has been said so far.
    Talk,
    /// Shows how to join.
    Invite,
    /// Declines the open request, as `no` does.
    Decline,
    /// The host takes this seat from whoever holds it.
    Free(Player),
    /// The host sends the watchers away.
    FreeWatchers,
    /// The host stops letting new people in, or with `false` lets them in again.
    Lock(bool),
}

/// One row of the table.
pub(super) struct Row {
    /// The first words that stand for the command, with a space between them.
    words: &'static str,
    syntax: Syntax,
    pub(super) scope: Scope,
    pub(super) permission: Permission,
    /// Its line of the help. It is empty if another command's line covers this one too.
    pub(super) help: &'static str,
}

#[derive(Clone, Copy)]
enum Syntax {
    /// The word stands alone, and means what this returns. A `Request` itself would take more flash.
    Alone(fn() -> Request<'static>),
    /// This function reads the rest of the line.
    Arguments(for<'a> fn(Arguments<'a>) -> Parsed<'a>),
    /// It is not recognised by its first word.
    Special,
}

/// Where a command is of use, and so which help lists it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// While the game goes on.
    InPlay,
    /// Once the game is over.
    Over,
    /// At any time in a game.
    Game,
    /// In a game, and at some questions before there is one.
    GameAndSetup,
    /// In a network game only.
    Network,
}

/// Who may use a command in a network game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    /// Anyone, watchers included.
    Anyone,
    /// It asks the engine, so players may use it only once the game is over.
    Advice,
    /// A player, for their own seat.
    OwnSeat,
    /// A player may ask for it, and it is done once every player has.
    Agreement,
    /// Only the host.
    Host,
    /// The host may ask for it, and it is done once every player has.
    HostAsks,
}

/// Makes the list of rows, and a `match` that finds a request's permission. So the compiler reports
/// any request that has no row.
macro_rules! commands {
    ($($(#[$only_if:meta])? $request:pat => $words:literal, $syntax:expr, $scope:ident, $permission:ident, $help:expr;)*) => {
        pub(super) static COMMANDS: &[Row] = &[$(
            $(#[$only_if])?
            Row {
                words: $words,
                syntax: $syntax,
                scope: Scope::$scope,
                permission: Permission::$permission,
                help: $help,
            },
        )*];

        impl Request<'_> {
            /// Who may use this in a network game.
            pub const fn permission(&self) -> Permission {
                match self {
                    $($(#[$only_if])? $request => Permission::$permission,)*
                }
            }
        }
    };
}

use Command::{Name, Play, Redo, Rematch, Resign, Swap, Tie, Undo, UndoTo};
#[cfg(feature = "remote")]
use NetworkRequest::{Decline, Free, FreeWatchers, Invite, Lock, Say, Talk};
#[cfg(feature = "remote")]
use Request::Network;
use Request::Table;
use Syntax::{Alone, Arguments as With, Special};

// The request => its words, its syntax, its scope, its permission, and its line of the help.
// The help lists them in this order, in lines of at most 77 characters.
commands! {
    Table(Play(_)) => "", Special, InPlay, OwnSeat,
        "2 3          place your mark on row 2, column 3";
    #[cfg(feature = "club")]
    Table(Command::Choose(_)) => "", Special, InPlay, OwnSeat, "";
    Request::Hint => "hint", Alone(|| Request::Hint), InPlay, Advice,
        text_if(HAS_LEVELS, "hint, why    suggest a move, and say why; why 2 3 judges your idea", "");
    Request::Why(_) | Request::Judge(_) => "why", With(why), Game, Advice, "";
    Request::Quit => "", Special, InPlay, Anyone,
        "Q            save and quit";
    Table(Resign) => "resign", Alone(|| Table(Resign)), InPlay, OwnSeat,
        "resign, tie  end the game; then R plays again, and swap changes sides";
    Table(Tie) => "tie", Alone(|| Table(Tie)), InPlay, Agreement, "";
    Table(Rematch) => "r rematch", Alone(|| Table(Rematch)), Over, Agreement,
        "R, swap      a rematch; with swap, whoever had O takes X and starts";
    Table(Swap) => "swap", Alone(|| Table(Swap)), Over, Agreement, "";
    Table(Undo | UndoTo(_)) => "undo", With(undo), Game, Agreement,
        "undo, redo   take back a turn, or play it again; undo to 12";
    Table(Redo) => "redo", Alone(|| Table(Redo)), Game, Agreement, "";
    Table(Name(..)) => "name", With(name), Game, OwnSeat,
        "name X Mia   name a player; name X takes that away";
    Table(Command::Seat(_, Seat::Computer(_))) => "computer", With(computer), Game, Agreement,
        text_if(HAS_LEVELS,
            "computer O   give it a seat; level 1 (easy) to level 10 (hard); human O",
            "computer O   give it a seat; human O takes it back");
    Table(Command::Level(_)) => "level", With(level), Game, Agreement, "";
    Table(Command::Seat(_, Seat::Person)) => "human", With(human), Game, Agreement, "";
    Request::Score => "score", Alone(|| Request::Score), Game, Anyone,
        "score        count the wins in this series";
    Request::Moves => "moves", Alone(|| Request::Moves), Game, Anyone,
        "moves        list the moves; show 12 draws the board after one";
    Request::Show(_) => "show", With(show), Game, Anyone, "";
    Request::Review => "review", Alone(|| Request::Review), Game, Advice,
        text_if(HAS_LEVELS,
            "review       list the mistakes; why 12 looks closer; chart draws chances", "");
    Request::Chart => "chart", Alone(|| Request::Chart), Game, Advice, "";
    Request::Board(_) => "board", With(board), Game, Anyone,
        "board        draw the board; board 40 7 looks round that cell";
    Request::View(_) => "view", With(view), GameAndSetup, Anyone,
        "view         draw just 9 by 9 round the last move; view 19, view all";
    Request::Save(_) => "save", With(save), Game, Anyone,
        text_if(HAS_LISTS,
            "save         save and play on; save NAME, delete NAME",
            "save         save and play on; save NAME");
    Request::Delete(_) => "delete", With(delete), GameAndSetup, Anyone, "";
    Request::Code => "code", Alone(|| Request::Code), Game, Anyone,
        text_if(HAS_CODES,
            "code         print the game as text; paste one to add its new moves", "");
    Request::New => "new", Alone(|| Request::New), Game, HostAsks,
        "new          start a new game";
    Request::Help | Request::Pick(_) => "", Special, Game, Anyone, "";
    #[cfg(feature = "remote")]
    Network(Say(_)) => "say", With(|text| Ok(Network(Say(text.rest)))), Network, Anyone,
        "say hello    tell everyone; talk shows all that was said; invite a friend";
    #[cfg(feature = "remote")]
    Network(Talk) => "talk", Alone(|| Network(Talk)), Network, Anyone, "";
    #[cfg(feature = "remote")]
    Network(Invite) => "invite", Alone(|| Network(Invite)), Network, Anyone, "";
    #[cfg(feature = "remote")]
    Network(Decline) => "", Special, Network, Agreement,
        "no           decline a request; all must agree to undo, tie, R and the like";
    #[cfg(feature = "remote")]
    Network(Free(_) | FreeWatchers) => "free", With(free), Network, Host,
        "free O       send O away for good; free watchers; lock, unlock the table";
    #[cfg(feature = "remote")]
    Network(Lock(true)) => "lock", Alone(|| Network(Lock(true))), Network, Host, "";
    #[cfg(feature = "remote")]
    Network(Lock(false)) => "unlock", Alone(|| Network(Lock(false))), Network, Host, "";
}

impl Request<'_> {
    /// The feature that this needs, if the program was built without it.
    #[inline(always)] // So that the compiler sees which requests cannot get further.
    pub(super) fn missing_feature(&self) -> Option<&'static str> {
        match self {
            Self::Code if !HAS_CODES => Some("codes"),
            Self::Delete(_) | Self::Pick(_) if !HAS_LISTS => Some("lists"),
            _ if HAS_LEVELS => None,
            Self::Hint | Self::Why(_) | Self::Judge(_) | Self::Review | Self::Chart => {
                Some("levels")
            }
            Table(Command::Level(level) | Command::Seat(_, Seat::Computer(level))) => {
                (*level != Level::Easy).then_some("levels")
            }
            _ => None,
        }
    }
}

type Parsed<'a> = Result<Request<'a>, BadInput<'a>>;

fn why(arguments: Arguments<'_>) -> Parsed<'_> {
    Ok(match arguments.rest.parse() {
        Ok(cell) => Request::Judge(cell),
        Err(_) if arguments.rest.is_empty() => Request::Why(None),
        Err(_) => Request::Why(Some(arguments.move_number()?)),
    })
}

fn undo(arguments: Arguments<'_>) -> Parsed<'_> {
    match arguments.split() {
        (word, _) if word.rest.is_empty() => Ok(Table(Undo)),
        (word, number) if word.rest.eq_ignore_ascii_case("to") => {
            Ok(Table(UndoTo(number.move_number()?)))
        }
        _ => arguments.error(Problem::NotUndo, Remedy::Undo),
    }
}

fn name(arguments: Arguments<'_>) -> Parsed<'_> {
    let (symbol, name) = arguments.split();
    let Ok(player) = symbol.rest.parse() else {
        return arguments.error(Problem::NoSymbol, Remedy::Naming);
    };
    Ok(Table(Name(player, name.optional()?)))
}

fn computer(arguments: Arguments<'_>) -> Parsed<'_> {
    let (symbol, level) = arguments.split();
    let (player, level) = (symbol.symbol()?, level.optional::<Level>()?);
    Ok(Table(Command::Seat(player, Seat::Computer(level.unwrap_or(Level::USUAL)))))
}

fn level(arguments: Arguments<'_>) -> Parsed<'_> {
    let level = arguments.optional()?;
    let Some(level) = level else { return arguments.error(Problem::NoNumber, Remedy::Level) };
    Ok(Table(Command::Level(level)))
}

fn human(arguments: Arguments<'_>) -> Parsed<'_> {
    Ok(Table(Command::Seat(arguments.symbol()?, Seat::Person)))
}

fn show(arguments: Arguments<'_>) -> Parsed<'_> {
    arguments.move_number().map(Request::Show)
}

fn board(arguments: Arguments<'_>) -> Parsed<'_> {
    arguments.optional().map(Request::Board)
}

fn view(arguments: Arguments<'_>) -> Parsed<'_> {
    if arguments.rest.eq_ignore_ascii_case("all") {
        return Ok(Request::View(None));
    }
    Ok(Request::View(Some(arguments.optional()?.unwrap_or_default())))
}

fn save(arguments: Arguments<'_>) -> Parsed<'_> {
    Ok(Request::Save(arguments.filename()))
}

fn delete(arguments: Arguments<'_>) -> Parsed<'_> {
    Ok(Request::Delete(arguments.filename()))
}

#[cfg(feature = "remote")]
fn free(arguments: Arguments<'_>) -> Parsed<'_> {
    let is_watchers = arguments.rest.eq_ignore_ascii_case("watchers");
    Ok(Network(if is_watchers { FreeWatchers } else { Free(arguments.symbol()?) }))
}

impl Row {
    /// The row for the first word of `line`.
    pub(super) fn find(line: &str, is_remote: bool) -> Option<&'static Self> {
        let (word, _) = first_word(line);
        COMMANDS
            .iter()
            .find(|row| (is_remote || row.scope != Scope::Network) && row.is_spelled(word))
    }

    pub(super) fn takes_arguments(&self) -> bool {
        matches!(self.syntax, Syntax::Arguments(_))
    }

    /// Whether the help lists this command, in a game that is over or not, and local or not.
    pub(super) fn is_listed(&self, is_over: bool, is_remote: bool) -> bool {
        let is_in_scope = match self.scope {
            Scope::InPlay => !is_over,
            Scope::Over => is_over,
            Scope::Game | Scope::GameAndSetup => true,
            Scope::Network => is_remote,
        };
        is_in_scope && !self.help.is_empty()
    }

    fn is_spelled(&self, word: &str) -> bool {
        let mut spellings = self.words.as_bytes().split(|&byte| byte == b' ');
        !word.is_empty() && spellings.any(|spelling| spelling.eq_ignore_ascii_case(word.as_bytes()))
    }
}

/// Reads `line` as the command in `row`, or as a move if it starts with no command's word.
pub(super) fn parse<'a>(line: &'a str, row: Option<&Row>) -> Parsed<'a> {
    let arguments = Arguments { line, rest: first_word(line).1 };
    match row.map_or(Syntax::Special, |row| row.syntax) {
        Syntax::Alone(request) if arguments.rest.is_empty() => Ok(request()),
        Syntax::Alone(_) => arguments.error(Problem::MoreAfterCommand, Remedy::CommandAlone),
        Syntax::Arguments(parse) => parse(arguments),
        Syntax::Special if is_meant_as_move(line) => Ok(Table(Play(parse::value(line)?))),
        Syntax::Special => arguments.error(Problem::NotCommand, Remedy::Help),
    }
}

/// Reads a line as the dialogue would during a local game. A blank line is `None`.
///
/// # Errors
/// If it is no move and no command.
pub fn parse_request(line: &str) -> Result<Option<Request<'_>>, ParseError> {
    let line = parse::trim(line);
    Ok(Some(match Keyword::parse(line) {
        _ if line.is_empty() => return Ok(None),
        Some(Keyword::Help) => Request::Help,
        Some(Keyword::Quit) => Request::Quit,
        _ => parse(line, Row::find(line, false)).map_err(|BadInput(_, error)| error)?,
    }))
}

/// It has a digit, and does not start with a word. So `b2` counts, as a move in another notation.
fn is_meant_as_move(line: &str) -> bool {
    let starts_with_word = line.bytes().take_while(u8::is_ascii_alphabetic).nth(1).is_some();
    !starts_with_word && line.chars().any(|character| parse::digit(character).is_some())
}

/// What a player types for the command.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Play(cell) => write!(f, "{cell}"),
            Undo => f.write_str("undo"),
            UndoTo(moves) => write!(f, "undo to {moves}"),
            Redo => f.write_str("redo"),
            Self::Seat(player, Seat::Person) => write!(f, "human {player}"),
            Self::Seat(player, Seat::Computer(level)) => write!(f, "computer {player} {level}"),
            #[cfg(feature = "auto-level")]
            Self::Level(Level::Auto(_)) => f.write_str("level auto"),
            Self::Level(level) => write!(f, "level {}", level.number()),
            Rematch => f.write_str("R"),
            Swap => f.write_str("swap"),
            Name(player, None) => write!(f, "name {player}"),
            Name(player, Some(name)) => write!(f, "name {player} {name}"),
            Resign => f.write_str("resign"),
            Tie => f.write_str("tie"),
            #[cfg(feature = "club")]
            Self::Choose(choice) => choice.fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(all(feature = "codes", feature = "levels", feature = "lists"))]
    fn the_help_mentions_every_command_and_fits_the_screen() {
        for row in COMMANDS {
            let word = row.words.split(' ').next().unwrap();
            let mentions = |other: &Row| {
                other.help.split([' ', ',', ';']).any(|part| part.eq_ignore_ascii_case(word))
            };
            assert!(word.is_empty() || COMMANDS.iter().any(mentions), "{word} is in no help");
            assert!(row.help.len() <= 77, "the help for {word} is too long");
        }
    }

    #[test]
    fn no_word_stands_for_two_commands() {
        for word in COMMANDS.iter().flat_map(|row| row.words.split_whitespace()) {
            assert_eq!(COMMANDS.iter().filter(|row| row.is_spelled(word)).count(), 1, "{word}");
        }
    }
}
