//! The real program, run as people run it.

mod brain;
mod club_records;
mod files;
mod flags;
mod manual;
mod practice;
mod records;
mod sandbox;
mod transcripts;

// These need a pseudo-terminal, or signals.
#[cfg(unix)]
mod auto_level;
#[cfg(unix)]
mod clocks;
#[cfg(unix)]
mod club_screens;
#[cfg(unix)]
mod coach;
#[cfg(unix)]
mod evening;
#[cfg(unix)]
mod firmware;
#[cfg(unix)]
mod fullscreen;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod home;
#[cfg(unix)]
mod job_control;
#[cfg(unix)]
mod journal;
#[cfg(unix)]
mod migration;
#[cfg(all(unix, feature = "network"))]
mod network;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod qemu;
#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod rescue;
#[cfg(unix)]
mod screenshot;
#[cfg(unix)]
mod serial;
#[cfg(unix)]
mod shortcuts;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod tour;

// These rely on Linux's limits, devices, `/proc` or `strace`, or on Wine.
#[cfg(target_os = "linux")]
mod faults;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod thinking;
#[cfg(all(target_os = "linux", feature = "network"))]
mod wine;
