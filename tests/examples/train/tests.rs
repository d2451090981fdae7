//! Checks that training repeats exactly, and that it computes the engine's network.

use std::fs;

use clap::Parser;
use crc::{CRC_32_ISO_HDLC, Crc};
use tictactoe_core::opponent::tuning::{SCORE_ONE, inputs};
use tictactoe_core::opponent::{Engine, Limits};
use tictactoe_core::{Dense, Game};
use tictactoe_tests::games::rules;

use crate::gradient::{Gradient, Sample};
use crate::model::Model;
use crate::{Arguments, openings, train};

const COMMITTED: &[u8] = include_bytes!("../../../core/src/opponent/engine/weights.bin");

/// If this fails, the search or the training has changed, and `train` no longer makes the committed
/// weights. Train them again, and then update the checksum.
#[test]
fn a_short_run_gives_the_same_weights_as_when_the_committed_ones_were_made() {
    for threads in ["1", "3"] {
        let folder = tempfile::tempdir().unwrap();
        let short = "train --rounds 2 --games 8 --positions 500 --steps 5 --last-steps 5 --threads";
        let mut arguments = Arguments::parse_from(short.split(' ').chain([threads]));
        (arguments.folder, arguments.output) = (folder.path().into(), folder.path().join("out"));
        train(&arguments).unwrap();
        let checksum =
            Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&fs::read(arguments.output).unwrap());
        assert_eq!(checksum, 1_404_972_721);
    }
}

#[test]
fn a_weights_file_is_read_and_written_unchanged() {
    assert!(Model::from_bytes(COMMITTED).to_bytes() == COMMITTED);
}

#[test]
fn the_model_evaluates_as_the_engine_does() {
    let (model, mut memory) =
        (Model::from_bytes(COMMITTED).quantized(), vec![0; Engine::MIN_WORDS]);
    let (mut engine, mut compared) = (Engine::new(&mut memory).unwrap(), 0);
    for seed in 0..100 {
        let game: Game<Dense> =
            openings::random(rules(2, 15, 5), &mut fastrand::Rng::with_seed(seed));
        let mut cells = Vec::new();
        let faces_fork = inputs(&mut engine, &game, |input| cells.push(input));
        let Some(faces_fork) = faces_fork.filter(|_| game.move_count() > 1) else { continue };
        // Against a certain win, the loss is minus the log of the chance.
        let sample = Sample { inputs: cells.into(), faces_fork, chance: 1.0, best: None };
        let loss = Gradient::new().add(&model, &sample).value;
        let score = -loss.exp_m1().ln() * SCORE_ONE as f32;
        // With no positions to search, the verdict's score is the evaluation, with a little noise.
        let expected = engine.think(&game, Limits::positions(0)).unwrap().score;
        assert!((score - expected as f32).abs() < 25.0, "seed {seed}: {score} and {expected}");
        compared += 1;
    }
    assert!(compared > 50);
}
