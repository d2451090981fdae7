use proptest::prelude::*;
use tictactoe_core::{Cell, Dense, Game, Player, Rules, Sparse, Storage, Style};
use tictactoe_tests::games::{cells, model_for, played, rules, scattered};
use tictactoe_tests::model::Model;
use tictactoe_tests::seeded;
use tictactoe_tests::shell::Transcript;

use crate::any_game;

fn model_of(game: &Game<Dense>) -> Model {
    let mut model = model_for(game.rules());
    for cell in game.moves() {
        model.play(cell.row.into(), cell.column.into());
    }
    model
}

fn drawn<S: Storage>(game: &Game<S>, first: Cell, last: Cell) -> Transcript {
    let mut output = Transcript::default();
    assert!(game.draw(first.row..=last.row, first.column..=last.column, &mut output).is_continue());
    output
}

#[test]
fn the_classic_board() {
    let game = played::<Dense>(Rules::CLASSIC, cells("1 1, 2 2, 3 3"));
    let picture = [
        "    1   2   3",
        "1   X |   |",
        "   ---+---+---",
        "2     | O |",
        "   ---+---+---",
        "3     |   | X",
        "",
    ];
    assert_eq!(game.to_string(), picture.join("\n"));
    let rows = [0, 1, 3, 4].map(|row| game.format_row(row).map(|text| text.to_string()));
    assert_eq!(rows, [None, Some(picture[1].into()), Some(picture[5].into()), None]);
}

#[test]
fn the_smallest_board() {
    assert_eq!(Game::<Dense>::new(rules(2, 1, 1)).to_string(), "    1\n1\n");
    assert_eq!(played::<Dense>(rules(2, 1, 1), cells("1 1")).to_string(), "    1\n1   X\n");
}

#[test]
fn numbers_stand_over_their_cells_where_they_gain_a_digit() {
    let game = played::<Dense>(rules(2, 101, 3), cells("100 10, 100 100"));
    assert_eq!(
        drawn(&game, Cell::new(100, 9), Cell::new(100, 11)).text,
        "    9  10  11\n100   | X |\n"
    );
    assert_eq!(
        drawn(&game, Cell::new(100, 99), Cell::new(100, 200)).text,
        "   99  100 101\n100   | O |\n"
    );
    assert_eq!(drawn(&game, Cell::new(102, 1), Cell::new(200, 3)).text, "");
}

#[test]
fn whole_boards_match_the_model() {
    for size in [9, 10, 32, 33, 100, 101] {
        let game = scattered(rules(5, size, 5), size, 60, 4);
        assert_eq!(game.to_string(), model_of(&game).picture(1..=size.into(), 1..=size.into()));
    }
}

#[test]
fn the_last_move_and_the_winning_line_are_spans_of_their_own() {
    let highlights = |moves| {
        let spans =
            drawn(&played::<Dense>(rules(2, 4, 3), cells(moves)), Cell::new(1, 1), Cell::new(4, 4))
                .spans;
        let marks = spans.iter().flat_map(|(style, text)| {
            text.matches(char::is_alphabetic).map(move |symbol| format!("{symbol}:{style:?}"))
        });
        marks.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(highlights("1 3, 1 1"), format!("O:{:?} X:Board", Style::LastMove));
    assert_eq!(
        highlights("1 3, 1 1, 3 3, 1 2, 3 1, 4 4, 2 2"),
        "O:Board O:Board X:WinningLine X:WinningLine X:WinningLine X:Board O:Board"
    );
}

proptest! {
    #![proptest_config(seeded::config(64))]

    #[test]
    fn a_drawn_window_parses_back_to_the_position(game in any_game(), height in 0..40_u16, width in 0..70_u16) {
        let (size, centre) = (game.rules().size().get(), game.last_move().unwrap_or(Cell::new(1, 1)));
        let first = Cell::new(centre.row.saturating_sub(height / 2).max(1), centre.column.saturating_sub(width / 2).max(1));
        let last = Cell::new((first.row + height).min(size), (first.column + width).min(size));
        let text = drawn(&game, first, last).text;
        prop_assert_eq!(&text, &drawn(&played::<Sparse<600>>(game.rules(), game.moves()), first, last).text);
        prop_assert_eq!(&text, &model_of(&game).picture(first.row.into()..=last.row.into(), first.column.into()..=last.column.into()));

        let columns: Vec<u16> = text.lines().next().unwrap().split_whitespace().map(|number| number.parse().unwrap()).collect();
        for line in text.lines().skip(1).step_by(2) {
            let (row, marks) = line.split_at(line.len().min(3));
            for (mark, &column) in marks.split('|').zip(&columns) {
                let owner = mark.trim().chars().next().and_then(Player::from_symbol);
                prop_assert_eq!(owner, game.owner(Cell::new(row.trim().parse().unwrap(), column)));
            }
        }
    }
}
