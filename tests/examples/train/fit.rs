//! Turns games into samples, and fits the model to them by Adam.

use std::{iter, thread};

use bytemuck::zeroed_box;
use fearless_simd::{Level, dispatch};
use tictactoe_core::opponent::Engine;
use tictactoe_core::opponent::tuning::{SCORE_ONE, inputs};
use tictactoe_core::{Cell, Dense, Game};
use tictactoe_tests::games::{exact_if, rules};

use crate::gradient::{Gradient, Loss, Sample};
use crate::model::{Model, WEIGHT_MAX};
use crate::self_play::Record;
use crate::vectors::sigmoid;

/// The λ of TD(λ): how much of a position's target comes from later positions, and not from its own
/// score.
const LAMBDA: f32 = 0.7;
/// Below this score every move loses, so the chosen one teaches nothing.
const LOST: i32 = -9_000;
const BATCH: usize = 1_024;
/// A batch is shared among this many threads on any machine, so that its sums have one order.
const PARTS: usize = 2;
const LEARNING_RATE: f32 = 0.006;
const WEIGHT_DECAY: f32 = 0.02;
/// One game in this many is kept out of the fit, to show whether it holds for new games.
const HELD_OUT: usize = 40;

/// The samples from one round's games.
#[derive(Default)]
pub struct Dataset {
    fitted: Vec<Sample>,
    held_out: Vec<Sample>,
}

impl Dataset {
    pub fn of(records: &[Record]) -> Self {
        let (mut dataset, mut memory) = (Self::default(), vec![0; Engine::MIN_WORDS]);
        let mut engine = Engine::new(&mut memory).unwrap();
        for (index, record) in records.iter().enumerate() {
            let Self { fitted, held_out } = &mut dataset;
            add_samples(record, &mut engine, if index % HELD_OUT == 0 { held_out } else { fitted });
        }
        dataset
    }
}

/// Trains `model` on `steps` batches. Every sample is used once before any is used again.
pub fn fit(model: &mut Model, rounds: &[&Dataset], steps: u32) {
    let mut fitted: Vec<&Sample> = rounds.iter().flat_map(|round| &round.fitted).collect();
    let held_out: Vec<&Sample> = rounds.iter().rev().flat_map(|round| &round.held_out).collect();
    let mut random = fastrand::Rng::with_seed(0);
    let shuffles = iter::repeat_with(|| {
        random.shuffle(&mut fitted);
        fitted.clone()
    });
    let mut samples = shuffles.take_while(|samples| !samples.is_empty()).flatten();
    let (mut means, mut squares) = (zeroed_box::<Model>(), zeroed_box::<Model>());
    let mut bias = 1.0;
    for step in 1..=steps {
        let batch: Vec<&Sample> = samples.by_ref().take(BATCH).collect();
        let (mut gradient, _) = gradient_and_loss(model, &batch);
        let warmup = (step as f32 / 50.0).min(1.0);
        let rate = LEARNING_RATE * warmup * (1.0 - step as f32 / steps as f32);
        bias *= 0.995;
        let moments = means.numbers_mut().iter_mut().zip(squares.numbers_mut());
        let weights = model.numbers_mut().iter_mut().zip(gradient.numbers_mut());
        for ((weight, slope), (mean, square)) in weights.zip(moments) {
            // The tiny terms keep unused weights' moments from turning denormal, which is slow.
            *mean += 0.1 * (*slope - *mean) + 1e-20;
            *square += 0.005 * (*slope * *slope - *square) + 1e-20;
            let change = *mean / ((*square / (1.0 - bias)).sqrt() + 0.05) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-WEIGHT_MAX, WEIGHT_MAX);
        }
    }
    for (name, samples) in [("fitted", &fitted), ("held out", &held_out)] {
        let (_, Loss { value, policy }) =
            gradient_and_loss(model, &samples[..samples.len().min(40_000)]);
        println!(
            "  {} positions {name}: value loss {value:.4}, policy loss {policy:.4}",
            samples.len()
        );
    }
}

/// The sum of the samples' gradients, and their mean loss.
fn gradient_and_loss(model: &Model, samples: &[&Sample]) -> (Box<Model>, Loss) {
    let played = &dispatch!(Level::new(), _ => model.quantized());
    let work_through = |part: &[&Sample]| {
        let (mut gradient, mut losses) = (Gradient::new(), Vec::new());
        dispatch!(Level::new(), _ => for sample in part {
            losses.push(gradient.add(played, sample));
        });
        (gradient.total, losses)
    };
    let (mut total, mut mean) = (zeroed_box::<Model>(), Loss::default());
    thread::scope(|scope| {
        let parts = samples.chunks(samples.len().div_ceil(PARTS).max(1));
        let workers: Vec<_> = parts.map(|part| scope.spawn(move || work_through(part))).collect();
        for (mut part, losses) in workers.into_iter().map(|worker| worker.join().unwrap()) {
            iter::zip(total.numbers_mut(), part.numbers_mut())
                .for_each(|(sum, term)| *sum += *term);
            for loss in losses {
                mean.value += loss.value / samples.len() as f32;
                mean.policy += loss.policy / samples.len() as f32;
            }
        }
    });
    total.add_fine_to_rough();
    (total, mean)
}

fn add_samples(record: &Record, engine: &mut Engine<'_>, samples: &mut Vec<Sample>) {
    let cell = |(row, column)| Cell::new(row, column);
    let mut game =
        Game::<Dense>::new(exact_if(record.is_exact, rules(2, record.size, record.win_length)));
    record.turns.iter().for_each(|turn| _ = game.play(cell(turn.played)));
    let mut later_chance: Option<f32> = None;
    for turn in record.turns.iter().rev() {
        game.undo();
        let Some((best, score)) = turn.verdict else { break };
        let own = sigmoid(score as f32 / SCORE_ONE as f32);
        // What followed a deliberately weak move says nothing about this position, and a forced
        // result is already exact.
        let later = later_chance.filter(|_| best == turn.played && score.abs() < -LOST);
        let chance = later.map_or(own, |later| own + LAMBDA * (1.0 - later - own));
        later_chance = Some(chance);
        let (mut cells, mut index) = (Vec::new(), None);
        let faces_fork = inputs(engine, &game, |input| {
            if input.cell == cell(best) && input.is_candidate && score > LOST {
                index = Some(cells.len());
            }
            cells.push(input);
        });
        if let Some(faces_fork) = faces_fork {
            samples.push(Sample { inputs: cells.into(), faces_fork, chance, best: index });
        }
    }
}
