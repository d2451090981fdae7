//! The coach: `hint`, `why`, `review` and `chart`. It asks the engine about positions, and puts the
//! answers into words.
//!
//! Each position gets one search, which depends only on the rules and the moves. A move is worth
//! what the search of the position after it says, unless it is the best move. Every answer is made
//! from those searches, so no two answers disagree.
//!
//! ```
//! use tictactoe_core::coach::Coach;
//! use tictactoe_core::opponent::{Engine, Limits, Prospect};
//! use tictactoe_core::{Cell, Game, Sparse};
//!
//! let mut memory = vec![0; Engine::MIN_WORDS];
//! let mut engine = Engine::new(&mut memory).unwrap();
//! let mut coach = Coach::new(&mut engine, Limits::positions(Limits::AMPLE_POSITIONS));
//! let mut game = Game::<Sparse<9>>::default();
//! game.play(Cell::new(1, 1))?;
//!
//! let advice = coach.advise(&game).unwrap();
//! assert!(advice.to_string().starts_with("Try 2 2: it takes the centre"));
//! let judgement = coach.judge(&game, Cell::new(1, 2)).unwrap();
//! assert_eq!(judgement.suggestion().prospect, Prospect::Loss { moves: 3 });
//! # Ok::<(), tictactoe_core::MoveError>(())
//! ```

mod advice;
mod chart;
mod entry;
mod judgement;
mod mistake;
mod outlook;
mod reason;
mod report;
mod review;
mod searches;
mod shape;

pub use advice::Advice;
pub use chart::{Chart, ChartScale};
pub(crate) use entry::step;
pub use judgement::Judgement;
pub use mistake::Fault;
pub use reason::Reason;
pub(crate) use report::{LineKind, Report, Topic};
pub use searches::Coach;
pub use shape::Shapes;
