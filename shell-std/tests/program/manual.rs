//! The games in the manual are what the program really prints.

use crate::sandbox::Sandbox;

/// Plays the first `console` block of `page`. In it, `answers` are typed and `...` skips some lines.
#[track_caller]
fn assert_is_real(page: &str, answers: &[&str]) {
    let block = page.split("```console").nth(1).unwrap().split("```").next().unwrap();
    let (indent, rest) = block.split_once("$ ").unwrap();
    let indent = indent.trim_start_matches(['\r', '\n']);
    let mut lines = rest.lines().map(|line| line.strip_prefix(indent).unwrap_or(line));
    let command = lines.next().unwrap();
    let flags = command.split_once(" -- ").map_or("", |(_, flags)| flags);
    let (typed, shown): (Vec<&str>, Vec<&str>) = lines.partition(|line| answers.contains(line));
    assert_eq!(typed, answers);

    let output = Sandbox::new().run(flags, typed.join("\n") + "\n").stdout;
    let mut rest = output.as_str();
    for passage in shown.join("\n").split("...").map(str::trim) {
        rest = rest.split_once(passage).unwrap_or_else(|| panic!("no {passage:?} in {rest:?}")).1;
    }
}

#[test]
fn the_front_page_shows_a_real_game() {
    assert_is_real(include_str!("../../../README.md"), &["2 2", "1 1", "3 3"]);
}

#[test]
fn the_players_guide_shows_a_real_first_game() {
    assert_is_real(include_str!("../../README.md"), &["n", "1", "3", "3", "2 2"]);
}
