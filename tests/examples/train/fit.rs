//! Turns games into samples, and fits the model to them by Adam.

use std::iter;

use bytemuck::Zeroable;
use tictactoe_core::opponent::Engine;
use tictactoe_core::opponent::tuning::{SCORE_ONE, inputs};
use tictactoe_core::{Cell, Dense, Game};
use tictactoe_tests::games::{exact_if, rules};

use crate::model::{Loss, Model, Sample, WEIGHT_MAX, sigmoid};
use crate::self_play::Record;

/// The λ of TD(λ): how much of a position's target comes from later positions, and not from its own
/// score.
const LAMBDA: f32 = 0.7;
/// Below this score every move loses, so the chosen one teaches nothing.
const LOST: i32 = -9_000;
const BATCH: usize = 512;
const LEARNING_RATE: f32 = 0.003;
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
    let (mut means, mut squares) = (Model::zeroed(), Model::zeroed());
    let shuffles = iter::repeat_with(|| {
        random.shuffle(&mut fitted);
        fitted.clone()
    });
    let mut samples = shuffles.take_while(|samples| !samples.is_empty()).flatten();
    for step in 1..=steps {
        let (played, mut gradient) = (model.quantized(), Model::zeroed());
        samples.by_ref().take(BATCH).for_each(|sample| _ = played.learn(sample, &mut gradient));
        gradient.add_fine_to_rough();
        let warmup = (step as f32 / 50.0).min(1.0);
        let rate = LEARNING_RATE * warmup * (1.0 - step as f32 / steps as f32);
        let unbias = 1.0 - 0.995_f32.powi(step as i32);
        let moments = means.numbers_mut().iter_mut().zip(squares.numbers_mut());
        let weights = model.numbers_mut().iter_mut().zip(gradient.numbers_mut());
        for ((weight, slope), (mean, square)) in weights.zip(moments) {
            // The tiny terms keep unused weights' moments from turning denormal, which is slow.
            *mean += 0.1 * (*slope - *mean) + 1e-20;
            *square += 0.005 * (*slope * *slope - *square) + 1e-20;
            let change = *mean / ((*square / unbias).sqrt() + 0.05) + WEIGHT_DECAY * *weight;
            *weight = (*weight - rate * change).clamp(-WEIGHT_MAX, WEIGHT_MAX);
        }
    }
    let model = model.quantized();
    for (name, samples) in [("fitted", &fitted), ("held out", &held_out)] {
        let (mut total, mut gradient) = (Loss::default(), Model::zeroed());
        let some = &samples[..samples.len().min(20_000)];
        for loss in some.iter().map(|sample| model.learn(sample, &mut gradient)) {
            total = Loss { value: total.value + loss.value, policy: total.policy + loss.policy };
        }
        let [value, policy] = [total.value, total.policy].map(|loss| loss / some.len() as f32);
        println!(
            "  {} positions {name}: value loss {value:.4}, policy loss {policy:.4}",
            samples.len()
        );
    }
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
        let faces_fork = inputs(engine, &game, |place, input| {
            if place == cell(best) && input.is_candidate && score > LOST {
                index = Some(cells.len());
            }
            cells.push(input);
        });
        if let Some(faces_fork) = faces_fork {
            cells.shrink_to_fit();
            samples.push(Sample { inputs: cells, faces_fork, chance, best: index });
        }
    }
}
