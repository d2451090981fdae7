use tictactoe_core::save::LoadError;
use tictactoe_core::shell_support::{is_blob, looks_like_save};
use tictactoe_core::{Dense, Game};

use crate::save::crowd;

fn load(text: impl AsRef<[u8]>) -> Result<Game<Dense>, LoadError> {
    Game::from_bytes(text.as_ref())
}

fn code() -> String {
    crowd().to_code().to_string()
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    code().lines().map(change).collect()
}

#[test]
fn a_code_is_the_saves_bytes_in_base32_with_64_characters_a_line() {
    let mut game = Game::<Dense>::default();
    game.play("2 2".parse().unwrap()).unwrap();
    let expected = "-----BEGIN TICTACTOE GAME-----\nRFKFIVADAABQGAQAAAAAAAIEO4S4NAA\n-----END TICTACTOE GAME-----\n";
    assert_eq!(game.to_code().to_string(), expected);
    assert_eq!(Vec::from_iter(code().lines().map(str::len)), [30, 64, 64, 64, 64, 21, 28]);
}

#[test]
fn a_code_loads_however_an_editor_or_a_terminal_has_stored_it() {
    let body: String = code().lines().filter(|line| !line.starts_with('-')).collect();
    let framed = |body: &str| {
        format!("-----BEGIN TICTACTOE GAME-----\n{body}\n-----END TICTACTOE GAME-----")
    };
    for text in [
        code().replace('\n', "\r\n"),
        code().replace('\n', "\r"),
        code().replace('\n', "  \n\n  "),
        code().to_lowercase(),
        format!("\u{FEFF}{}", code().trim_end()),
        format!(
            "Player X's turn\n{}\ncode\n\x1b[?2004l\r{}Goodnight!\n",
            "-".repeat(4_000),
            code()
        ),
        each_line(|line| format!("\x1b[1;32m{line}\x1b(B\x1b[m\x1b=\n")),
        each_line(|line| format!("[12:00:01.250] {line}\n[12:00:01.251] \n")),
        each_line(|line| format!(">{line}\n")),
        framed(&body),
        code().replace('\n', ""),
        code().replace('\n', " "),
        format!("{}{}", "note ".repeat(23), code()),
        framed(&body.replace('A', " A")),
        framed(&body.replace('A', "\nA")),
    ] {
        assert_eq!(load(&text), Ok(crowd()), "{text}");
        assert!(looks_like_save(text.as_bytes()) && !is_blob(text.as_bytes()), "{text}");
    }
    let utf16: Vec<u8> =
        format!("\u{FEFF}{}", code()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(looks_like_save(&utf16));
    assert_eq!(load(utf16), Ok(crowd()));
}

#[test]
fn a_code_loads_whatever_the_stamp_before_each_line_ends_in() {
    for stamp in [
        "12:00:# ",
        "12:00:#\t",
        "12:00:# PM ",
        "2026-12-25T12:00:#Z ",
        "17035000# ",
        "+#ms ",
        "Dec 25 12:00:# host picocom[7]: ",
        "ann ",
        "2026-12-25T12:00:#.123456+01:00 build-7.example.net serial-logger[4242]: ttyACM0 rx: ",
        &format!("{}12:00:# | ", "a rather long prefix ".repeat(40)),
    ] {
        for (first_second, has_blank_lines) in [(22, false), (22, true), (7, true)] {
            let ends = if has_blank_lines { "\n\n" } else { "\n" };
            let stamped = |(line, second): (&str, u8)| {
                format!("{}{line}\n", stamp.replace('#', &second.to_string()))
            };
            let text: String =
                code().replace('\n', ends).lines().zip(first_second..).map(stamped).collect();
            assert_eq!(load(&text), Ok(crowd()), "{text}");
        }
    }
    assert_eq!(load(each_line(|line| format!("00:22{line}\n00:23\n"))), Ok(crowd()));
}

#[test]
fn words_before_begin_alone_take_nothing_from_the_other_lines() {
    for before in ["R", "RFKF", "2", "[12:00:01] code", "Here is my game: "] {
        assert_eq!(load(format!("{before}{}", code())), Ok(crowd()), "{before}");
    }
}

#[test]
fn of_several_codes_the_last_counts() {
    let earlier = Game::<Dense>::default().to_code().to_string();
    assert_eq!(load(earlier.clone() + &code()), Ok(crowd()));
    assert_eq!(load(code()[..100].to_owned() + "\n" + &earlier), Ok(Game::default()));
}

#[test]
fn text_without_a_whole_code_names_the_cause() {
    let without_line = |index| {
        code()
            .lines()
            .enumerate()
            .filter(|&(at, _)| at != index)
            .map(|(_, line)| format!("{line}\n"))
            .collect::<String>()
    };
    assert_eq!(load("shopping list\n"), Err(LoadError::NotASave));
    assert_eq!(load(without_line(0)), Err(LoadError::NotASave));
    assert_eq!(load(without_line(1)), Err(LoadError::Damaged));
    assert_eq!(load(without_line(3)), Err(LoadError::CutShort));
    assert_eq!(load(without_line(code().lines().count() - 1)), Err(LoadError::CutShort));
    assert_eq!(load(code().replacen("AAA", "A!A", 1)), Err(LoadError::Damaged));
}
