//! The fuzz targets' invariants, on seeded random input.

use proptest::collection::vec;
use proptest::prelude::*;
use tictactoe_tests::{invariants, seeded};

proptest! {
    #![proptest_config(seeded::config(256))]

    #[test]
    fn blob(rules in (1..6_u8, 1..4_u8), moves in vec(0..26_u8, 0..12), junk in vec(any::<u8>(), 0..40)) {
        invariants::blob(&[&[1, rules.0, rules.1, 2, 0, 0, 0, moves.len() as u8], &moves[..]].concat());
        invariants::blob(&[&[3, 0, 3, 3, 2, 0, 0, 0], &moves[..], &[0, 0]].concat());
        invariants::blob(&[&[4, rules.0 + rules.1, 7, 5, 2, 0, 0, 0], &moves[..], &[0, 6, 1, rules.1, 0]].concat());
        invariants::blob(&junk);
    }

    #[test]
    fn code(bytes in vec(any::<u8>(), 0..200)) {
        invariants::code(&bytes);
    }

    #[test]
    fn dialogue(bytes in vec(any::<u8>(), 0..120)) {
        invariants::dialogue(&bytes);
    }

    #[test]
    fn table(bytes in vec(any::<u8>(), 0..600)) {
        invariants::table(&bytes);
    }

    #[test]
    fn serial(bytes in vec(prop_oneof![any::<u8>(), 0x8F..0xC0_u8], 0..80)) {
        invariants::serial(&bytes);
    }

    #[test]
    fn flash(bytes in vec(any::<u8>(), 0..200)) {
        invariants::flash(&bytes);
    }
}

/// Found by fuzzing: a worn page that holds only written ones passes for erased.
#[test]
fn a_worn_page_that_reads_blank_harms_no_save() {
    invariants::flash(
        b"\xc2\x25\x2e\x21\xff\x32\xff\xff\xff\x7a\xff\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\
          \x64\xff\xff\xff\xff\xff\x23\xfd\xff\xff\x27\x21\x04\x7a\x27\x00\xff\x00\x00\x00\x00\
          \x00\x21\x00\xff\x2c\x00\x00\x6a\x8a\xfd\xff\xff\x27\x21\x04\x7a\x27\xff\xff\xff\xff\
          \xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x23\xc2\xa5\x2e\xff\
          \x32\xff\xff\xff\xff\xff\xff\x7a\xff\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x64\xff\
          \xff\xff\x23\xfd\xff\xff\x27\x21\x04\xff\xff\xff\xff\xff\x23\xfd\xff\xff\x27\x21\x04\
          \x7a\x27\x00\xff\x00\x00\x00\x00\x00\x21\x00\xff\x2c\x00\x00\x6a\x8a\xfd\xff\xff\x27\
          \x21\x04\x7a\x27\x00\xff\x54\x55\x55\x55\x55\x55\x55\x05\x00\x00\x00\x00\xff\x2c\x00\
          \x00\x6a\x28\x8a\xff",
    );
}

#[test]
fn record() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut loads =
        |length| invariants::record(&Vec::from_iter((0..length).map(|_| random.u8(..))));
    let loaded = (0..20_000).filter(|index| loads(index % 24)).count();
    assert!(loaded > 2_000, "{loaded}");
}
