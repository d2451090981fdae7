//! The `tictactoe` program. All its code is in the library.

/// glibc's allocator reserves 128 MiB for each thread. Under a lower memory limit it makes a system
/// call for every allocation instead, and a long paste takes minutes.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

fn main() -> std::process::ExitCode {
    tictactoe::run()
}
