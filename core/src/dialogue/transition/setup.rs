//! From *players* to the first board, and the other ways in which a game opens.

use super::context::{Answered, Context};
use super::turn;
use crate::board::Storage;
use crate::dialogue::change::Purpose;
use crate::dialogue::complaint::Complaint;
use crate::dialogue::journal;
use crate::dialogue::options::{Party, Winning};
use crate::dialogue::reply::{Message, Reply, Section};
use crate::dialogue::saves::Saves;
use crate::dialogue::session::{Edit, Origin};
use crate::dialogue::state::State;
use crate::dialogue::status::Ending;
use crate::rules::{BoardSize, Rules};

/// The widest board that fits 80 columns.
const LARGEST_WITHOUT_TIP: u16 = 19;

/// The first question, after word of any interrupted game.
pub(super) fn welcome(cx: &mut Context<'_, impl Storage, impl Saves>) -> Reply {
    let reply = Reply::to(State::Resume);
    if recall(cx, Purpose::Describe).is_ok() { reply.saying(Message::ContinueTip) } else { reply }
}

/// Each step here skips its question if the options have answered it, and only once, so that `B`
/// reaches the question itself.
pub(super) fn new_game(cx: &mut Context<'_, impl Storage, impl Saves>) -> Answered {
    cx.session.apply(Edit::Close)?;
    match cx.settings.first_game.players.take() {
        Some(party) => players(cx, party),
        None => Ok(Reply::to(State::Players)),
    }
}

pub(super) fn players(cx: &mut Context<'_, impl Storage, impl Saves>, party: Party) -> Answered {
    cx.settings.seats_for(party).map_err(Complaint::SeatOptions)?;
    match cx.settings.first_game.size.take() {
        Some(given) => size(cx, party, given),
        None => Ok(Reply::to(State::Size(party))),
    }
}

pub(super) fn size(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    party: Party,
    size: BoardSize,
) -> Answered {
    let reply = match cx.settings.first_game.win.take() {
        Some(length) => win(cx, party, size, Winning { length, is_exact: false })?,
        None => Reply::to(State::Win(party, size)),
    };
    let is_large = size.get() > LARGEST_WITHOUT_TIP && cx.settings.window.is_none();
    Ok(reply.with_if(is_large, Section::WindowTip))
}

pub(super) fn win(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    party: Party,
    size: BoardSize,
    winning: Winning,
) -> Answered {
    let seats = cx.settings.seats_for(party).map_err(Complaint::SeatOptions)?;
    let rules = match Rules::new(seats.count(), size, winning.length) {
        Ok(rules) if winning.is_exact || cx.settings.first_game.is_exact => rules.exact(),
        Ok(rules) => rules,
        Err(error) => {
            let reply = Reply::to(State::Ended(Ending::NotWinnable));
            return Ok(reply.complaining(Complaint::Rules(error)));
        }
    };
    let (seed, has_level) = (cx.settings.next_seed(), cx.settings.level.is_some());
    let reply = open(cx, Edit::Start(rules, &seats, seed))?;
    Ok(reply.with_if(party == Party::Solo && !has_level, Section::EasyTip))
}

pub(super) fn rematch(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    swaps_seats: bool,
) -> Answered {
    let seed = cx.settings.next_seed();
    open(cx, Edit::Rematch { swaps_seats, seed })
}

pub(super) fn interrupted_game(cx: &mut Context<'_, impl Storage, impl Saves>) -> Answered {
    recall(cx, Purpose::Continue)?;
    loaded_game(cx, Origin::Journal)
}

/// Opens the game that was loaded into the session's vacancy.
pub(super) fn loaded_game(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    origin: Origin<'_>,
) -> Answered {
    let seats = cx.settings.first_game.adjust(*cx.session.game().seats());
    open(cx, Edit::Adopt(&seats.map_err(Complaint::SeatOptions)?, origin))
}

fn open(cx: &mut Context<'_, impl Storage, impl Saves>, edit: Edit<'_>) -> Answered {
    cx.session.apply(edit)?;
    cx.settings.begin_game();
    Ok(turn::stating_rules(cx.session.game(), cx.settings, turn::board(cx.session)))
}

fn recall(
    cx: &mut Context<'_, impl Storage, impl Saves>,
    purpose: Purpose,
) -> Result<(), Complaint> {
    let game = cx.session.vacancy().ok_or(Complaint::NothingToContinue)?;
    journal::recall(game, purpose, cx.saves, cx.notes)
}
