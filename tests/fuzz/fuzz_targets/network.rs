#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| _ = tictactoe_tests::invariants::network(bytes));
