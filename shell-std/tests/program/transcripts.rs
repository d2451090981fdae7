//! Whole piped conversations, byte for byte.

use std::io::{BufRead, BufReader, Write};

use tictactoe_core::Cell;
use tictactoe_tests::games::{played, rules};
use tictactoe_tests::model::Model;

use crate::sandbox::{CLASSIC, Run, Sandbox, typed_moves};

#[test]
fn a_whole_game_reads_as_recorded() {
    let recorded = include_str!("game.txt");
    let lines = || recorded.split_inclusive('\n');
    let answers: String = lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let run = Sandbox::new().run("", answers);
    assert_eq!(run.stdout, lines().filter(|line| !line.starts_with("> ")).collect::<String>());
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
}

#[test]
fn boards_of_every_label_width_match_the_model() {
    for size in [1, 9, 10, 100, 101, 999] {
        let mut model = Model::new(2, size, 1);
        let empty = model.picture(1..=size, 1..=size);
        model.play(size, size);
        let run = Sandbox::new().run("", format!("n\n2\n{size}\n1\n{size} {size}\n"));
        let paragraphs: Vec<String> =
            run.stdout.split("\n\n").map(|text| format!("{text}\n")).collect();
        assert!(
            paragraphs.len() == 5
                && paragraphs[1] == empty
                && paragraphs[3] == model.picture(1..=size, 1..=size),
            "size {size}"
        );
        assert!(run.stdout.ends_with("Goodnight!\n") && run.status == Some(0));
    }
}

#[test]
fn twenty_six_players_on_the_largest_board_play_save_resume_and_win() {
    let round =
        |round: u16| (0..26).map(move |seat| Cell::new(995 + round, 999 - round - 30 * seat));
    let game = played(rules(26, 999, 5), (0..4).flat_map(round));
    let sandbox = Sandbox::new();
    let run = sandbox.run(
        "--players 26 --size 999 --win 5 --view 9 --seed 0",
        typed_moves(&game) + "q\ncrowd\n",
    );
    assert!(run.stdout.ends_with("Game saved to crowd.\nGoodnight!\n"));
    assert_eq!(sandbox.load("crowd"), game);

    let others: String = (1..=25).map(|seat| format!("1 {seat}\n")).collect();
    let run = sandbox
        .run("--resume crowd --view 9", format!("{others}{}\nn\n", round(4).next_back().unwrap()));
    assert!(
        run.stdout.contains("Z plays 999 245.\n")
            && run.stdout.contains("\nZ is the winner!\n")
            && run.status == Some(0)
    );
}

#[test]
fn line_ends_and_a_byte_order_mark_make_no_difference() {
    let script = "n\n2\n3\n3\n\n2 2\nq\nq\ny";
    let expected = Sandbox::new().run("", script).stdout;
    assert!(expected.ends_with("Goodnight!\n"));
    for input in
        [script.replace('\n', "\r\n"), script.replace('\n', "\r"), format!("\u{FEFF}{script}\n")]
    {
        assert_eq!(Sandbox::new().run("", input).stdout, expected);
    }
    let marked = format!("\u{FEFF}{}", script.replace('\n', "\r\n"));
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(Sandbox::new().run("", utf16).stdout, expected);
    }
}

#[test]
fn the_replacement_character_is_ordinary_text_and_only_invalid_utf8_is_refused() {
    for mark in ["", "\u{FEFF}"] {
        let input = [mark.as_bytes(), "save a\u{FFFD}\n".as_bytes(), b"save b\xFF\n"].concat();
        let run = Sandbox::new().run(CLASSIC, input);
        run.assert_errors(&["UTF-8"]);
        assert!(run.stdout.contains("Game saved to a\u{FFFD}."), "{}", run.stdout);
    }
}

#[test]
fn a_line_over_4096_bytes_or_not_text_is_refused_whole() {
    let input = [format!("{:<4097}\n{:<4096}\r\n", "1 1", "2 2").as_bytes(), b"3 3\xFF\n"].concat();
    let run = Sandbox::new().run(CLASSIC, input);
    run.assert_errors(&["4096 bytes", "UTF-8"]);
    assert_eq!(run.stdout.matches(" plays ").count(), 1);
}

#[test]
fn a_bot_gets_each_question_after_one_short_answer() {
    let conversations: [[&[u8]; 3]; 4] = [
        [b"n\n", b"2\n", b"q\n"],
        [b"n\r", b"\n2\n", b"q\n"],
        [b"\xEF\xBB\xBFn\n", b"2\n", b"q\n"],
        [b"\xFF\xFEn\0\n\0", b"2\0\n\0", b"q\0\n\0"],
    ];
    for answers in conversations {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("").spawn().unwrap();
        let mut questions = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, answer) in ["Would you like", "How many", "How large"].iter().zip(answers) {
            assert!(questions.next().unwrap().unwrap().starts_with(question));
            child.stdin.as_mut().unwrap().write_all(answer).unwrap();
        }
        assert_eq!(questions.next().unwrap().unwrap(), "Goodnight!");
        assert_eq!(Run::of(child).status, Some(0));
    }
}

#[test]
fn wide_digits_and_unknown_words_are_not_called_bad_numbers() {
    let run = Sandbox::new().run(CLASSIC, "surrender\n\u{FF12}\u{3000}\u{FF13}\n");
    let errors = run.errors();
    assert!(errors[0].contains("command") && errors[0].contains('?'), "{errors:?}");
    assert!(run.stdout.contains("X plays 2 3.") || errors[1].contains("0 to 9"), "{errors:?}");
}
