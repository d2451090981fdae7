//! `tictactoe practice`, through pipes.

use crate::sandbox::{CLASSIC, Sandbox};

const MOVE: &str = "Enter row and column separated by a space, Q to save and quit, or ? for help:";
/// O answers a corner with an edge, which loses.
const REVIEWED: &str = "1 1\n2 1\n1 2\n2 2\n1 3\nreview\nn\n";

fn goals(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.contains(" to play and ")).collect()
}

#[test]
fn a_mistake_from_a_review_comes_first_and_comes_back_until_it_is_solved() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, REVIEWED);
    sandbox.run(CLASSIC, REVIEWED);
    assert_eq!(goals(&sandbox.run("practice --size 4", "q\n").stdout), ["X to play and win in 1."]);

    let failed = sandbox.run("practice", "3 3\n2 2\nq\n").stdout;
    let puzzle =
        format!("3     |   |\n\nO to play and survive.\nPlayer O's turn\n{MOVE}\nNot that: X can ");
    assert!(failed.starts_with("Tip: this is move 2 ") && failed.contains(&puzzle), "{failed}");
    assert!(
        failed.contains("\nCorrect.\nX plays ") && failed.contains("\n\nSolved.\n"),
        "{failed}"
    );
    assert_eq!(goals(&failed), ["O to play and survive.", "X to play and win in 1."]);
    assert!(failed.ends_with("You solved 1 of 1 puzzle.\nGoodnight!\n"), "{failed}");

    for answer in ["skip", "why", "2 2"] {
        let run = sandbox.run("practice --size 3", format!("{answer}\nq\n"));
        assert_eq!((run.status, goals(&run.stdout)[0]), (Some(0), "O to play and survive."));
    }
    assert_eq!(goals(&sandbox.run("practice", "").stdout), ["X to play and win in 1."]);
    let progress = sandbox.run("games --progress", "").stdout;
    assert!(progress.contains("\n  puzzles: solved 1 of 4\n"), "{progress}");
}

#[test]
fn the_computers_mistakes_are_not_the_players() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(CLASSIC, "1 1\n2 1\ncomputer O\nreview\n");
    assert!(run.stdout.contains("Move 2 (O 2 1): "));
    assert_eq!(goals(&sandbox.run("practice --size 3", "").stdout), ["X to play and win in 1."]);
}

/// The answers that solve the next puzzle after `earlier`, by asking for its solution in another run.
fn solve_next(arguments: &str, earlier: &str) -> String {
    let said = Sandbox::new().run(arguments, format!("{earlier}why\nq\n")).stdout;
    let solution = said.rsplit_once("\nTry ").unwrap().1;
    let line = match solution.split_once("\nLine: ") {
        Some((_, line)) => line.split_once('.').unwrap().0,
        None => solution.split_once(':').unwrap().0,
    };
    line.split(", ").step_by(2).map(|cell| format!("{cell}\n")).collect()
}

#[test]
fn puzzles_get_harder_as_they_are_solved_and_a_seed_repeats_them() {
    let (arguments, mut answers) = ("practice --size 3 --seed 1", String::new());
    for _ in 0..5 {
        answers += &solve_next(arguments, &answers);
    }
    let said = Sandbox::new().run(arguments, answers).stdout;
    let asked = Vec::from_iter(goals(&said).into_iter().map(|it| &it["X to play and ".len()..]));
    assert_eq!(asked[..5], ["win in 1.", "win in 1.", "survive.", "win in 2.", "win in 3."]);
    assert!(!said.contains("Not that") && said.contains("You solved 5 of 5 puzzles."), "{said}");
}

#[test]
fn a_depth_sets_only_new_wins_of_that_length() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, REVIEWED);
    let said = sandbox.run("practice --size 3 --depth 2", "skip\nSKIP\n skip\r\n").stdout;
    assert_eq!(goals(&said), ["X to play and win in 2."; 4]);
    let run = sandbox.run("practice --size 3 --depth 7", "");
    assert_eq!(
        (run.status, &*run.stdout),
        (Some(1), "Error: no win in 7 was found for 3x3, 3 in a row.\n")
    );
}

#[test]
fn a_slip_gets_an_error_and_does_not_count() {
    let sandbox = Sandbox::new();
    let run = sandbox
        .run("practice --size 3 --depth 2", b"\nundo\n1\n\xff\n9 9\n?\nhint\nhint\nboard\nq\n");
    run.assert_errors(&["not for puzzles", "one number", "UTF-8"]);
    for text in ["Invalid Position: ", "  skip ", "Look for a move that ", "Look in row ", "0 of 0"]
    {
        assert!(run.stdout.contains(text), "{text} in {}", run.stdout);
    }
    assert_eq!(run.stdout.matches(MOVE).count(), 10);
}

#[test]
fn rules_that_have_no_puzzles_are_a_wrong_flag() {
    for (flags, cause) in [
        ("--win 7", "3 to 6 in a row"),
        ("--size 31", "30 by 30"),
        ("--size 3 --win 4", "not possible"),
        ("--depth 0", "1..="),
    ] {
        let run = Sandbox::new().run(&format!("practice {flags}"), "");
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn damaged_files_are_set_aside_and_stored_ones_of_version_1_open() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, REVIEWED);
    sandbox.write("state/tictactoe/mistakes.toml", "[[mistakes]]\nmoves = 3\n");
    let said = sandbox.run("practice --size 3", "").stdout;
    assert!(said.starts_with("Tip: line 2 of mistakes.toml is damaged"), "{said}");
    assert!(sandbox.path("state/tictactoe/mistakes.toml.damaged").exists());

    sandbox.write("state/tictactoe/skill.toml", "games = 3\n");
    let said = sandbox.run("games --progress", "").stdout;
    assert!(said.starts_with("Tip: line 1 of skill.toml is damaged"), "{said}");

    sandbox.write("state/tictactoe/mistakes.toml", include_bytes!("../data/mistakes-v1.toml"));
    sandbox.write("state/tictactoe/skill.toml", include_bytes!("../data/skill-v1.toml"));
    let said = sandbox.run("practice --size 3", "skip\n").stdout;
    assert_eq!(goals(&said), ["O to play and survive.", "X to play and win in 2."]);
    let progress = sandbox.run("games --progress", "").stdout;
    assert!(
        progress.contains("level 3.4\n  puzzles: solved 3 of 5, up to a win in 2\n"),
        "{progress}"
    );
}

#[cfg(unix)]
#[test]
fn my_games_reports_a_damaged_file_of_skills() {
    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, REVIEWED);
    sandbox.write("state/tictactoe/skill.toml", "games = 3\n");
    let mut pty = crate::home::home(&sandbox);
    pty.click_on("My games");
    pty.wait_for("line 1 of skill.toml is damaged");
}

#[cfg(unix)]
#[test]
fn the_home_screen_leads_to_puzzles_that_are_solved_with_the_mouse() {
    use crate::fullscreen::click;
    use crate::pty::{ESCAPE, F2, F7};

    let sandbox = Sandbox::new();
    sandbox.run(CLASSIC, REVIEWED);
    let mut pty = crate::home::home(&sandbox);
    pty.click_on("Practice");
    pty.wait_for_all(&["O to play and survive.", "X threatens to win."]);
    click(&mut pty, 3, 3);
    pty.wait_for("Not that: ");
    pty.send(F2);
    pty.wait_for("Look ");
    click(&mut pty, 2, 2);
    pty.wait_for_all(&["Correct.", "Solved.", "Solved 1 of 1"]);
    pty.send("\r");
    pty.wait_for_all(&["X to play and win in 1.", "14 15"]);
    pty.send(&format!("{F7}\r"));
    pty.wait_for("Solved 2 of 2");
    pty.send(ESCAPE);
    pty.wait_for_all(&["My games", "You solved 2 of 2 puzzles."]);

    let mut pty = crate::pty::Pty::start(&sandbox, "practice --size 3 --fullscreen", &[]);
    pty.wait_for("O to play and survive.");
    pty.send("q\r");
    assert_eq!(pty.status(), Some(0));
    pty.wait_for_all(&["You solved 0 of 0", "Goodnight!"]);
}
