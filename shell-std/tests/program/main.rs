//! The real program, run as people run it.

mod brain;
#[cfg(target_os = "linux")]
mod evening;
mod files;
mod flags;
mod records;
mod sandbox;
mod transcripts;

#[cfg(unix)]
mod remote;
#[cfg(unix)]
mod serial;
#[cfg(unix)]
mod tour;

// These start the program through util-linux's `setsid`, or rely on Linux's limits and devices.
#[cfg(target_os = "linux")]
mod firmware;
#[cfg(target_os = "linux")]
mod fullscreen;
#[cfg(target_os = "linux")]
mod job_control;
#[cfg(target_os = "linux")]
mod journal;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(all(target_os = "linux", feature = "network"))]
mod network;
#[cfg(target_os = "linux")]
mod picture;
#[cfg(target_os = "linux")]
mod pty;
#[cfg(target_os = "linux")]
mod qemu;
#[cfg(target_os = "linux")]
mod rescue;
#[cfg(target_os = "linux")]
mod studying;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod thinking;
