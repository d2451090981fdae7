//! The command line.

use crate::sandbox::{CLASSIC, Run, Sandbox};

#[test]
fn a_wrong_flag_exits_with_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("--players 27", "1 to 26"),
        ("--size 3x4", "not square"),
        ("--win 0", "from 1 up"),
        ("--view 0", "1 to 999"),
        ("--level brutal", "easy, 2, 3, 4, normal, 6, 7, 8, 9, hard"),
        ("--level 11", "easy, 2"),
        ("--computer O?", "symbol"),
        ("--computer=", "symbol"),
        ("--players 2 --computer A", "3 or more players"),
        ("--players 2 --computer XO", "person"),
        ("--resume game --size 3", "cannot be used with"),
        ("--continue --resume game", "cannot be used with"),
        ("--continue --exact", "cannot be used with"),
        ("--fullscreen", "--fullscreen needs a terminal"),
        ("--compact", "--compact needs a terminal"),
        ("--continue serial --pty", "--continue cannot be used with 'serial'"),
        ("serial", "required"),
        ("--size 3 serial --pty", "--size cannot be used with 'serial'"),
    ] {
        let run = Sandbox::new().run(arguments, "");
        assert!(
            run.status == Some(2) && run.stdout.is_empty() && run.stderr.contains(cause),
            "{arguments}: {}",
            run.stderr
        );
    }
}

#[test]
fn impossible_rules_a_failed_resume_and_early_end_of_input_exit_with_1() {
    for (arguments, errors) in [
        ("--players 2 --size 3 --win 99999999999", &["winning is not possible"][..]),
        ("--resume nothing", &["no such file"]),
        ("--continue", &["interrupted game"]),
        ("", &[]),
    ] {
        let run = Sandbox::new().run(arguments, "");
        run.assert_errors(errors);
        assert_eq!((run.status, run.stdout.lines().count()), (Some(1), 1));
    }
}

#[test]
fn a_seed_repeats_the_computers_play_and_no_seed_varies_it() {
    let play = |seed| {
        Sandbox::new()
            .run(
                &format!("--players 9 --size 19 --win 5 --computer xoabcdef --level EASY {seed}"),
                "",
            )
            .stdout
    };
    assert!(play("--seed 7").starts_with("Players: X (computer, easy), O (computer, easy), A"));
    assert_eq!(play("--seed 7"), play("--seed 7"));
    assert_ne!(play(""), play(""));
}

#[test]
fn piped_output_has_colour_only_when_forced_and_the_same_text_under_it() {
    let script = "1 1\n2 1\n1 2\n2 2\nx\n1 3\n";
    let plain = Sandbox::new().run(CLASSIC, script).stdout;
    let mut forced = Sandbox::new().command(&format!("{CLASSIC} --color always"));
    forced.current_dir(".").env("NO_COLOR", "1");
    let coloured = Run::with_input(forced, script).stdout;
    let (first, rest) = coloured.split_once('\x1b').unwrap();
    assert_eq!(
        first.to_owned()
            + &rest.split('\x1b').map(|part| part.split_once('m').unwrap().1).collect::<String>(),
        plain
    );
}

#[test]
fn help_version_completions_and_the_man_page_are_printed() {
    for (arguments, text) in [
        ("--help", "Examples:"),
        ("--version", env!("CARGO_PKG_VERSION")),
        ("completions bash", "--fullscreen"),
        ("completions fish", "-l baud"),
        ("man", "\\-\\-computer"),
    ] {
        let run = Sandbox::new().run(arguments, "");
        assert!(run.status == Some(0) && run.stdout.contains(text), "{arguments}");
    }
}

#[test]
fn exact_makes_a_longer_run_count_for_nothing_in_the_first_game_only() {
    let overline = "1 1\n3 1\n1 2\n3 3\n1 4\n3 5\n1 3\n";
    let answers = format!("{overline}new\ny\n2\n5\n3\n{overline}");
    let run = Sandbox::new().run("--players 2 --size 5 --win 3 --exact", answers);
    let (first, second) = run.stdout.split_once("How many players").unwrap();
    assert!(
        first.starts_with("Players: X, O. Exactly 3 in a row wins.\n") && !first.contains("winner")
    );
    assert!(second.contains("X is the winner!"));
}

#[test]
fn names_are_given_in_turn_order_and_wrong_ones_are_refused() {
    let run = Sandbox::new().run("--names Mia,,Al", "n\n2\n3\n3\n3\nnew\n3\n3\n3\n");
    run.assert_errors(&["A only plays in a game of 3"]);
    assert!(
        run.stdout.contains("Players: Mia (X), O, Al (A). 3")
            && run.stdout.contains("Players: X, O, A. 3")
    );
    for (arguments, cause) in [
        ("--names Mia,mia", "both be mia"),
        ("--names a:b", "no colon"),
        ("--names a,b,c --players 2", "--names does not suit"),
    ] {
        let run = Sandbox::new().run(arguments, "");
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_level_is_given_by_its_number_or_its_name() {
    for (flag, name) in [("1", "easy"), ("4", "level 4"), ("5", "normal"), ("10", "hard")] {
        let run = Sandbox::new().run(&format!("--players 1 --size 3 --win 3 --level {flag}"), "");
        assert!(run.stdout.contains(&format!("O (computer, {name})")), "{}", run.stdout);
    }
}

#[test]
fn a_review_is_the_same_in_every_run_and_for_a_save_and_its_export() {
    let sandbox = Sandbox::new();
    let review = |arguments: &str| {
        let output = sandbox.run(arguments, "review\n").stdout;
        output.split_once("? for help:\n").unwrap().1.to_owned()
    };
    let expected = review("--moves h8i9i8m3j8");
    assert!(expected.contains("Move 4 (O "), "{expected}");
    for _ in 0..3 {
        assert_eq!(review("--moves h8i9i8m3j8"), expected);
    }

    sandbox.run("--moves h8i9i8m3j8", "save game\n");
    sandbox.write("game.psq", sandbox.run("export game", "").stdout);
    assert_eq!(review("--resume game"), expected);
    assert_eq!(review("--resume game.psq"), expected);
}
