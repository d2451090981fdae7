//! Links with cortex-m-rt's script, and tells it where `memory.x` is.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    // Functions with the same code share one copy.
    println!("cargo::rustc-link-arg=--icf=all");
}
