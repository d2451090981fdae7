#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tictactoe_tests::invariants::record(bytes);
});
