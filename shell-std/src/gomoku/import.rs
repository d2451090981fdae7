//! Loading games from the records of other programs: `.psq`, SGF, PlayOK's, lists of moves and links.

use tictactoe_core::table::Table;
use tictactoe_core::{Cell, Dense};

use super::notation::{self, NotationError, Token};
use super::record::{self, RecordError};
use super::rule::{Assumptions, UnsupportedRule};
use super::sgf::{self, SgfError};
use super::transcript::IllegalMove;
use super::{decode, playok};

/// How much of a file is looked at to tell its format.
const START_BYTES: usize = 4096;
/// The limit for every format but `.psq`, which alone can hold the largest games.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
/// For an error about a file of another kind.
pub const KINDS: &str = "saves, game codes, .psq and SGF records, PlayOK's records, and lists of moves \
    or links that end in one";

/// A game that was read from a file.
pub struct Imported {
    pub table: Table<Dense>,
    /// What the player should know about the import. Each is a sentence without its full stop.
    pub tips: Vec<String>,
}

/// Why a file could not be imported.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Sgf(#[from] SgfError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    #[error("the record {0}")]
    UnsupportedRule(#[from] UnsupportedRule),
    #[error("the record's board must be from 5 to 999 cells a side")]
    Size,
    #[error("it is a record of another game than five in a row")]
    OtherGame,
    #[error("it is over {} MiB, too large to be the record of one game", MAX_RECORD_BYTES >> 20)]
    TooLarge,
}

/// Whether a file is meant as a record. `start` is its first 4 KiB, or all of it if it is shorter.
pub fn is_importable(start: &[u8]) -> bool {
    let text = decode(&start[..start.len().min(START_BYTES)]);
    let text = if start.len() < START_BYTES {
        &text
    } else {
        // The last word may be cut off.
        text.trim_end_matches(|last: char| !last.is_ascii_digit())
    };
    let list = notation::end_of_link(text).unwrap_or(text);
    let is_list = notation::count_moves(list) > 0
        && notation::tokens(list).all(|token| !matches!(token, Token::Other(_)));
    record::is_record(start) || sgf::is_sgf(text) || playok::has_tags(text) || is_list
}

/// Reads a whole file for which [`is_importable`] is true.
pub fn read(bytes: &[u8], assumed: Assumptions) -> Result<Imported, ImportError> {
    let mut tips = Vec::new();
    if bytes.len() > MAX_RECORD_BYTES && !record::is_record(bytes) {
        return Err(ImportError::TooLarge);
    }
    let text = decode(bytes);
    let table = if record::is_record(bytes) {
        record::read(&text, assumed, &mut tips)?
    } else if sgf::is_sgf(&text) {
        sgf::read(&text, &mut tips)?.into_table(sgf::cell_of, assumed, &mut tips)?
    } else {
        playok::read(&text)?.into_table(Cell::from_gomoku, assumed, &mut tips)?
    };
    Ok(Imported { table, tips })
}

#[cfg(test)]
mod tests {
    use tictactoe_core::table::Change;
    use tictactoe_core::{Outcome, Player};

    use super::*;
    use crate::gomoku::export::{self, Format};

    const HEADER: &str = "Piskvorky 15x15, 11:11, 0\n";
    const TWO_MOVES: &str = "8,8,12\n9,7,0\n";
    /// X's last move makes six in a row.
    const SIX: &str =
        "1,1,5\n1,9,0\n2,1,0\n3,9,0\n3,1,0\n5,9,0\n5,1,0\n7,9,0\n6,1,0\n9,9,0\n4,1,0\n";

    fn record(moves: &str, ending: impl AsRef<[u8]>) -> Vec<u8> {
        [HEADER.as_bytes(), moves.as_bytes(), ending.as_ref()].concat()
    }

    fn import(bytes: &[u8]) -> Result<Imported, String> {
        assert!(is_importable(&bytes[..bytes.len().min(START_BYTES)]));
        read(bytes, Assumptions::default()).map_err(|error| error.to_string())
    }

    /// The names of X and O, with "" for none.
    fn names(imported: &Imported) -> [String; 2] {
        let name = |player| imported.table.name(player).map(|name| name.to_string());
        [Player::X, Player::O].map(|player| name(player).unwrap_or_default())
    }

    #[track_caller]
    fn assert_tips(imported: &Imported, parts: &[&str]) {
        let tips = Vec::from_iter(imported.tips.iter().filter(|it| !it.contains("names no rule")));
        assert_eq!(tips.len(), parts.len(), "{tips:?}");
        assert!(tips.iter().zip(parts).all(|(tip, part)| tip.contains(part)), "{tips:?}");
    }

    #[test]
    fn the_header_says_which_name_started() {
        for (starter, expected) in [(0, ["a.exe", "b.exe"]), (1, ["b.exe", "a.exe"])] {
            let text = format!("Piskvorky 15x15, 7:7, {starter}\n{TWO_MOVES}a.exe\nb.exe\n-1\n");
            assert_eq!(names(&import(text.as_bytes()).unwrap()), expected);
        }
    }

    #[test]
    fn name_lines_give_names_but_placeholders_and_codes_do_not() {
        for (ending, expected) in [
            ("homo-1\nhomo-2\n0\n", ["", ""]),
            ("pela\nHOMO-2\n0\n", ["pela", ""]),
            ("homo-Mia\npbrain-a.EXE\n15\n", ["Mia", "pbrain-a.EXE"]),
            ("🙂\n★2\n-1\n", ["🙂", "★2"]),
            ("007\nŽofie\n-1\n", ["007", "Žofie"]),
            ("-1\nA close game\n", ["", ""]),
            ("-1,Standard\n", ["", ""]),
        ] {
            let imported = import(&record(TWO_MOVES, ending)).unwrap();
            assert_eq!(names(&imported), expected);
            assert_tips(&imported, &[]);
        }
    }

    #[test]
    fn a_name_that_is_not_unicode_is_left_out_with_a_tip() {
        use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
        for (encoding, name) in [
            (SHIFT_JIS, "中村"),
            (SHIFT_JIS, "山口 太郎"),
            (WINDOWS_1251, "Иван"),
            (WINDOWS_1250, "Laštovička"),
            (WINDOWS_1250, "homo-Jiří"),
        ] {
            let ending = format!("{name}\nTom\n-1\n");
            let imported = import(&record(TWO_MOVES, encoding.encode(&ending).0)).unwrap();
            assert_eq!(imported.table.game().move_count(), 2);
            assert_eq!(names(&imported), ["", "Tom"]);
            assert_tips(&imported, &["X's name was left out, because it is not Unicode text"]);
        }
    }

    #[test]
    fn a_name_that_cannot_be_used_is_left_out_with_a_tip() {
        for name in ["a.exe", "C:\\b.exe", "\x1B[2Jb", &"b".repeat(100)] {
            let imported = import(&record(TWO_MOVES, format!("a.exe\n{name}\n-1\n"))).unwrap();
            assert_eq!(names(&imported), ["a.exe", ""]);
            assert_tips(&imported, &["O's name was left out"]);
        }
    }

    #[test]
    fn the_result_line_gives_the_rule_and_the_result() {
        let [x_wins, o_wins] = [Player::X, Player::O].map(|player| Some(Outcome::Win(player)));
        for (moves, line, is_exact, outcome, tips) in [
            (SIX, "1,Freestyle15_1", false, x_wins, &[][..]),
            (SIX, "1,Fastgame", false, x_wins, &[]),
            (SIX, "-1,standard2016", true, None, &[]),
            (SIX, "2,Standard", true, None, &["unclear who won"]),
            (TWO_MOVES, "2 , Standard1", true, o_wins, &["X lost"]),
            (TWO_MOVES, "7,Standard", true, None, &["unclear who won"]),
            ("8,8,0\n", "1,Freestyle", false, None, &["unclear who won"]),
            // The first move is the judge's opening, so 1 stands for O.
            ("8,8,0\n9,7,31\n", "1,Fastgame", false, o_wins, &["X lost"]),
            (TWO_MOVES, "0,Freestyle", false, Some(Outcome::Tie), &[]),
            (SIX, "2,Freestyle", false, x_wins, &[]),
            (SIX, "1,Club night", false, x_wins, &[]),
        ] {
            let imported = import(&record(moves, format!("a.zip\nb.zip\n-1\n{line}\n"))).unwrap();
            assert_eq!(imported.table.game().rules().is_exact(), is_exact, "{line}");
            assert_eq!(imported.table.outcome(), outcome, "{line}");
            assert_tips(&imported, tips);
        }
    }

    #[test]
    fn a_record_is_never_loaded_under_another_rule_than_it_names() {
        for (ending, cause) in [
            ("1,Renju\n", "an overline"),
            ("a.zip\nb.zip\n-1\n0,RENJU_2\n", "an overline"),
            ("a.zip\nb.zip\n-1\n2,Caro\n", "caro"),
            ("11,9,0\na.zip\nb.zip\n-1\n2,Freestyle\n", "the game is over"),
        ] {
            let error = import(&record(SIX, ending)).err().expect(ending);
            assert!(error.contains(cause), "{error}");
        }
    }

    #[test]
    fn export_refuses_a_result_that_would_not_come_back() {
        let mut table = import(b"h8i9").unwrap().table;
        table.apply(Change::Resigned(Player::O)).unwrap();
        let error = export::write(&table, Format::Psq, false).unwrap_err().to_string();
        assert!(error.contains("a saved game or a game code holds them"), "{error}");
    }

    #[test]
    fn a_damaged_last_move_is_not_taken_for_a_name_or_a_result() {
        for line in ["1,l0", "2,x,0", "4;1;0", "４，１，０", "?,?"] {
            let error = import(&record(TWO_MOVES, line)).err().expect(line);
            assert!(error.contains("line 4 of the record is not a move"), "{error}");
        }
    }

    #[test]
    fn two_lines_of_three_or_more_moves_may_be_several_games() {
        let many = "d3e5f6d7k10\n".repeat(1_000);
        for text in ["d3e5f6\nk10j10i9", "h8\r\nd3 e5 f6\r\n\r\nk9,j9,i9", "a1a2a3\rb1b2b3", &many]
        {
            let error = import(text.as_bytes()).err().expect(text);
            assert!(error.contains("this may be several games"), "{error}");
        }
        for text in ["d3e5f6k10j10i9\n", "d3 e5\nf6 k10\nj10 i9\n", "d3e5f6k10\nj10i9"] {
            assert_eq!(import(text.as_bytes()).unwrap().table.game().move_count(), 6);
        }
    }

    #[test]
    fn other_text_is_not_importable() {
        for text in ["", " \n", "milk", "h8 i9 and so on", "h8i", "Piskvorky is a game"] {
            assert!(!is_importable(text.as_bytes()), "{text}");
        }
    }
}
