//! The chip's random number generator.

use nrf51_pac::RNG;
use tictactoe_core::Seed;

pub fn random_seed(generator: &RNG) -> Seed {
    generator.config.write(|config| config.dercen().enabled());
    // SAFETY: 1 triggers a task.
    generator.tasks_start.write(|task| unsafe { task.bits(1) });
    let bytes = core::array::from_fn(|_| {
        generator.events_valrdy.reset();
        while generator.events_valrdy.read().bits() == 0 {}
        generator.value.read().value().bits()
    });
    // SAFETY: 1 triggers a task.
    generator.tasks_stop.write(|task| unsafe { task.bits(1) });
    Seed(u64::from_le_bytes(bytes))
}
