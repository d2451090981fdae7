//! Power cuts on flash that does worse than leave a mix of old and new bits.

use tictactoe_tests::journal::{ANSWERS, Device};

/// Cuts the power so many times, in random games on one flash. `play_and_cut` checks each cut.
fn cut_again_and_again<const WRITE: usize, const ERASE: usize>(cuts: usize, hidden_in_100: u8) {
    let (mut device, mut random) =
        (Device::<WRITE, ERASE>::new(0xFF, 8), fastrand::Rng::with_seed(1));
    device.flash.noise = Some(random.fork());
    let mut done = 0;
    while done < cuts {
        let answers = Vec::from_iter((0..30).map(|_| ANSWERS[random.usize(..ANSWERS.len())]));
        device.flash.hides_cuts = random.u8(..100) < hidden_in_100;
        // Most cuts fall among the first words. The rest leave power to turn a page and go on.
        let most = if random.u8(..4) == 0 { 4 * ERASE } else { 12 * WRITE.max(4) };
        let power_for = random.usize(..most);
        let session = format!("c|n|2|4|4|{}", answers.join("|"));
        done += usize::from(device.play_and_cut(&session, power_for));
    }
    let erasures = &device.flash.erasures[Device::<WRITE, ERASE>::JOURNAL / ERASE..];
    assert!(erasures.iter().all(|&it| it > cuts / 100), "the ring did not go round: {erasures:?}");
}

#[test]
fn twenty_thousand_cuts_whose_words_read_as_noise_lose_only_the_change_under_way() {
    cut_again_and_again::<4, 128>(20_000, 0);
}

#[test]
fn nor_do_such_cuts_lose_more_with_words_of_other_sizes() {
    cut_again_and_again::<1, 128>(4_000, 0);
    cut_again_and_again::<8, 256>(4_000, 0);
    cut_again_and_again::<32, 512>(2_000, 0);
}

#[test]
fn a_word_that_looks_blank_and_cannot_be_written_twice_is_stepped_over() {
    cut_again_and_again::<4, 128>(3_000, 50);
    cut_again_and_again::<8, 256>(3_000, 100);
}

#[test]
fn changes_after_a_gap_are_told_of() {
    let mut device = <Device>::new(0xFF, 4);
    device.play("n|2|3|3|1 1|2 2|3 3");
    assert!(!device.clone().play("c").contains("damaged"));
    let last = device.flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap();
    device.flash.bytes[last - 4] ^= 1;
    let said = device.play("c|moves");
    assert!(said.contains("Tip: the journal was damaged") && !said.contains("2. O"), "{said}");
    assert!(said.contains("1. X 1 1") && !device.play("c").contains("damaged"), "{said}");
}
