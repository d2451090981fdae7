//! The dialogue with and without `codes`, `levels` and `lists`. `.ci/run` turns each off in turn.

use std::ops::ControlFlow;

use tictactoe_core::dialogue::{
    DeleteError, Dialogue, Input, LineEnd, Options, Saves, Status, WriteError,
};
use tictactoe_core::opponent::{Search, choose};
use tictactoe_core::{Cell, Game, Level, Player, Rules, Seat, Sparse};

const HAS_CODES: bool = cfg!(feature = "codes");
const HAS_LEVELS: bool = cfg!(feature = "levels");
const HAS_LISTS: bool = cfg!(feature = "lists");
const CLASSIC: &str = "n|2|3|3";

/// Room for one save.
#[derive(Default)]
struct OneSlot(Option<(String, Vec<u8>)>);

impl Saves for OneSlot {
    type Error = &'static str;

    fn exists(&mut self, name: &str) -> Result<bool, Self::Error> {
        Ok(self.0.as_ref().is_some_and(|(own, _)| own == name))
    }

    fn list(&mut self, found: &mut dyn FnMut(&str)) -> Result<(), Self::Error> {
        self.0.iter().for_each(|(name, _)| found(name));
        Ok(())
    }

    fn read(
        &mut self,
        name: &str,
        take: &mut dyn FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<(), Self::Error> {
        let _ = take(&self.0.as_ref().filter(|(own, _)| own == name).ok_or("no such save")?.1);
        Ok(())
    }

    fn write(
        &mut self,
        name: &str,
        bytes: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), WriteError<Self::Error>> {
        if self.0.is_some() && !self.exists(name)? {
            return Err(WriteError::NoFreeSlot);
        }
        self.0 = Some((name.into(), bytes.collect()));
        Ok(())
    }

    fn delete(&mut self, _: &str) -> Result<(), DeleteError<Self::Error>> {
        self.0 = None;
        Ok(())
    }
}

/// All that is said to the `answers`, which have `|` between them. The slot starts with `save` as `old`.
fn said_with(save: Option<Vec<u8>>, answers: &str) -> String {
    let mut saves = OneSlot(save.map(|bytes| ("old".into(), bytes)));
    let (mut dialogue, mut answers) = (Dialogue::<Sparse<9>>::new(), answers.split(['|', '\n']));
    let (mut said, mut buffer) = (Vec::new(), [0; 64]);
    dialogue.open(&Options::default(), &mut saves);
    loop {
        while dialogue.has_reply() {
            let count = dialogue.pull(&mut buffer, LineEnd::Lf, &mut saves);
            said.extend(&buffer[..count]);
        }
        if dialogue.status() == Status::Thinking {
            dialogue.compute(&mut Search::none(), &mut saves);
        } else if let Some(answer) = answers.next() {
            dialogue.submit(Input::Line(answer.as_bytes()), &mut saves);
        } else {
            return String::from_utf8(said).unwrap();
        }
    }
}

fn said(answers: &str) -> String {
    said_with(None, answers)
}

#[track_caller]
fn assert_works_only_with(feature: &str, is_on: bool, answers: &str, result: &str) {
    let (said, error) =
        (said(answers), format!("Error: this was built without the feature \"{feature}\"."));
    assert_eq!((said.contains(result), said.contains(&error)), (is_on, !is_on), "{said}");
}

#[test]
fn a_command_works_or_names_the_missing_feature() {
    for (feature, is_on, command, result) in [
        ("codes", HAS_CODES, "code", "-----END"),
        ("lists", HAS_LISTS, "save a|delete", "1. a (3 by 3"),
        ("lists", HAS_LISTS, "save a|delete a|y", "Deleted a."),
        ("levels", HAS_LEVELS, "hint", "Try "),
        ("levels", HAS_LEVELS, "why", "no memory for a search"),
        ("levels", HAS_LEVELS, "review", "no memory for a search"),
        ("levels", HAS_LEVELS, "chart", "no memory for a search"),
        ("levels", HAS_LEVELS, "computer o 2", "level 2"),
        ("levels", HAS_LEVELS, "computer o easy|level hard", "(computer, hard)"),
    ] {
        assert_works_only_with(feature, is_on, &format!("{CLASSIC}|{command}"), result);
    }
    let code = Game::<Sparse<9>>::default().to_code().to_string();
    assert_works_only_with("codes", HAS_CODES, &code, "Player X's turn");
}

#[test]
fn help_prompts_and_errors_offer_only_what_is_built_in() {
    let full_device = "new|y|2|9|9|1 1|1 2|1 3|1 4|1 5|1 6|1 7|1 8|1 9|2 1";
    let said = said(&format!("?|y|?|b|n|?|1|?|3|?|3|?|save|?|b|resign|?|undo|{full_device}"));
    assert!(said.contains("holds only 9 moves") && !said.contains("\n\n\n"), "{said}");
    for (is_on, words) in [
        (HAS_CODES, &["code", "paste"][..]),
        (HAS_LISTS, &["delete", "lists them", "or number", "no saved games"]),
        (HAS_LEVELS, &["hint", "why", "review", "chart", "level", "normal", "gentler"]),
    ] {
        for word in words {
            assert_eq!(said.contains(word), is_on, "{word} in:\n{said}");
        }
    }
}

#[test]
fn every_build_plays_saves_and_resumes() {
    let said = said(&format!("{CLASSIC}|1 1|computer o|save a|save b|new|b|y|a|moves"));
    let level = if HAS_LEVELS { "normal" } else { "easy" };
    assert_eq!(said.matches(&format!("O (computer, {level})")).count(), 2, "{said}");
    assert!(said.contains("Error: every save slot is taken; overwrite "), "{said}");
    assert!(said.contains("1. X 1 1\n2. O "), "{said}");
}

#[test]
fn a_save_with_any_level_opens_and_a_text_opens_or_names_the_missing_feature() {
    let mut game = Game::<Sparse<9>>::default();
    game.set_seat(Player::X, Seat::Computer(Level::Three)).unwrap();
    let said = said_with(Some(game.to_bytes().collect()), "y|old");
    assert!(said.contains("X (computer, level 3)") && said.contains("X plays"), "{said}");
    assert_eq!(said.matches("so the computer plays as easy.").count(), usize::from(!HAS_LEVELS));

    let said = said_with(Some(game.to_code().to_string().into()), "y|old");
    let outcome = (said.contains("X plays"), said.contains("needs the feature \"codes\""));
    assert_eq!(outcome, (HAS_CODES, !HAS_CODES), "{said}");
}

#[test]
fn without_levels_every_level_plays_as_easy() {
    let mut game = Game::<Sparse<81>>::new(Rules::from_numbers(2, 9, 5).unwrap());
    game.play(Cell::new(5, 5)).unwrap();
    let mut differs = false;
    while let Some(cell) = choose(&game, Level::Easy, &mut Search::none()) {
        differs |= choose(&game, Level::Normal, &mut Search::none()) != Some(cell);
        game.play(cell).unwrap();
    }
    assert_eq!(differs, HAS_LEVELS);
}

/// The words of an error that a build cannot give are left out, so none of those may ever occur.
#[test]
fn no_run_of_answers_gets_an_error_without_words() {
    const ANSWERS: &[&str] = &[
        "y",
        "n",
        "b",
        "1",
        "2",
        "3",
        "?",
        "2 2",
        "1 3",
        "old",
        "a",
        "save",
        "save a",
        "delete",
        "delete old",
        "delete 1",
        "code",
        "new",
        "hint",
        "why",
        "level 1",
        "computer o",
        "resign",
        "r",
        "-----BEGIN TICTACTOE GAME-----",
        "-----END TICTACTOE GAME-----",
    ];
    let mut random = 1_u32;
    let mut answer = || {
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ANSWERS[(random >> 16) as usize % ANSWERS.len()]
    };
    for start in ["y", CLASSIC].repeat(100) {
        let answers = Vec::from_iter((0..40).map(|_| answer())).join("|");
        let save = Game::<Sparse<9>>::default().to_bytes().collect();
        let said = said_with(Some(save), &format!("{start}|{answers}"));
        assert!(!said.contains("Error: ."), "{answers}");
    }
}

#[test]
fn without_alloc_all_names_together_have_624_bytes() {
    let named = |bytes: usize| {
        let names = ('A'..='Z').map(|symbol| format!("name {symbol} {symbol:.<bytes$}"));
        said(&format!("view 1|n|26|9|3|{}", Vec::from_iter(names).join("|")))
    };
    assert!(!named(24).contains("Error"));
    let refusals = named(64).matches("Error: there is no room here for names that long.").count();
    assert_eq!(refusals, if cfg!(feature = "alloc") { 0 } else { 26 - 624 / 64 });
}

#[test]
fn a_device_loads_an_auto_seat_as_the_nearest_level() {
    use tictactoe_core::{Level, Seat};
    for (stored, nearest) in [(11, 5), (12, 1), (46, 4), (47, 5), (102, 10)] {
        let Some(Seat::Computer(level)) = Seat::from_stored(stored) else { panic!("{stored}") };
        assert_eq!(level.number(), nearest);
        assert_eq!(Level::ALL.contains(&level), !cfg!(feature = "auto-level"));
    }
    assert_eq!([103, 255].map(Seat::from_stored), [None; 2]);
}

#[test]
fn a_save_of_renju_opens_or_says_that_it_needs_club_rules() {
    let said =
        said_with(Some(b"\x89TTT\x04\x02\x05\x05\x02\0\0\0\0\0\x63\xf3\xba\xb2".to_vec()), "y|old");
    let outcome = (said.contains("Renju rules."), said.contains("it needs club rules"));
    assert_eq!(outcome, (cfg!(feature = "club"), !cfg!(feature = "club")), "{said}");
}
