//! Reads what a shell's saves hold.

use core::ops::ControlFlow;

use super::saves::Saves;
use crate::save::{self, Found, LoadError, Reader, Sink, Summary};

/// Passes the parts of a save to `sink`. The outer error is the storage's, the inner the save's.
pub(super) fn read_through<V: Saves>(
    saves: &mut V,
    name: &str,
    sink: Sink<'_>,
) -> Result<Result<Found, LoadError>, V::Error> {
    let mut reader = Reader::new();
    saves.read(name, &mut |bytes| go_on_if(reader.push(bytes, sink).is_ok()))?;
    Ok(reader.finish())
}

/// What a save holds, if that can be told. Of a blob, only the start is read.
pub(super) fn summarise(saves: &mut impl Saves, name: &str, sink: Sink<'_>) -> Option<Summary> {
    let mut reader = Reader::new();
    let mut take =
        |bytes: &[u8]| go_on_if(reader.push(bytes, sink).is_ok() && reader.claim().is_none());
    saves.read(name, &mut take).ok()?;
    reader.claim().or_else(|| Some(reader.finish().ok()?.summary))
}

/// Whether a save starts as a blob does.
pub(super) fn holds_blob<V: Saves>(saves: &mut V, name: &str) -> Result<bool, V::Error> {
    let mut start = heapless::Vec::<u8, 4>::new();
    saves.read(name, &mut |bytes| go_on_if(bytes.iter().all(|&byte| start.push(byte).is_ok())))?;
    Ok(save::is_blob(&start))
}

fn go_on_if(is_wanted: bool) -> ControlFlow<()> {
    if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
