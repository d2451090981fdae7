//! The front page's firmware, on a chip with 64 KiB of flash and 8 KiB of RAM.

use tictactoe_tests::games::{rules, scattered};

use crate::qemu::{Device, LM3S811};
use crate::sandbox::typed_moves;

#[test]
fn the_front_page_shows_this_firmware_whole() {
    let source = include_str!("../../../../shell-serial/lm3s811/src/main.rs");
    assert!(
        include_str!("../../../../README.md").contains(&format!("```rust,ignore\n{source}```"))
    );
}

#[test]
#[ignore = "needs QEMU and the firmware"]
fn it_plays_saves_and_resumes_in_3_kib_of_stack() {
    let mut device = Device::boot_on(LM3S811, &[]);
    let mut most_stack = 0;
    let mut reset = |device: &mut Device| {
        most_stack = most_stack.max(device.stack_use().0);
        device.reset()
    };
    let said = device.remote.say("?\nn\n1\n3\n3\n?\nname x Mia\n1 1\nhint\n1 2\n2 1");
    assert!(said.contains("O is the winner!"), "{said}");
    device.remote.say("swap\nundo\nredo\nscore\nshow 1\nnew\ny");

    // The longest game that it holds, with a last move by the computer.
    let game = scattered(rules(2, 999, 5), 40, 224, 1);
    device.remote.say(&format!("view\n2\n999\n5\n{}computer x\nname o Tom", typed_moves(&game)));
    let moves = device.remote.say("moves");
    assert!(moves.contains("225. X "), "{moves}");
    assert!(reset(&mut device).contains("999 by 999, 2 players, 225 moves, Tom"));
    assert!(device.remote.say("view\ncontinue\nmoves").ends_with(&moves));

    assert!(device.remote.say("save big\nsave big").contains("Game saved to big."));
    assert!(device.remote.say("q\nother\nbig").contains("every save slot is taken"));
    assert!(reset(&mut device).starts_with("Would you like"));
    assert!(device.remote.say("view\ny\nbig\nmoves").ends_with(&moves));
    assert!(device.remote.say("code").contains("without the feature \"codes\""));

    reset(&mut device);
    println!("lm3s811: {most_stack} bytes of stack (at most 3 KiB)");
    assert!(most_stack <= 3 * 1024);
}
