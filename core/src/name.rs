//! A player's name, and the names of a table.

use core::fmt;
use core::num::NonZeroU8;
use core::ops::Range;

use crate::player::{MAX_PLAYERS, Player};

/// A player's name: 1 to 64 bytes of text that is safe to show in a line.
///
/// It has no control or text-direction character. Nor has it a colon, so no line that starts with
/// a name can pass for an error or a tip.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
pub struct Name {
    length: NonZeroU8,
    bytes: [u8; Self::MAX_BYTES],
}

impl Name {
    pub(crate) const MAX_BYTES: usize = 64;

    /// `text` as a name, if it can be one. Parsing also trims it, and says what is wrong.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        let is_safe =
            !text.chars().any(|character| character == ':' || is_unsafe_to_show(character));
        NonZeroU8::new(text.len() as u8).filter(|_| is_safe).map(|length| Self { length, bytes })
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.get().into()]).unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// The room for all of a table's names. Without a heap, that is 24 bytes a player on average.
pub(crate) const NAMES_BYTES: usize =
    MAX_PLAYERS * if cfg!(feature = "alloc") { Name::MAX_BYTES } else { 24 };

/// Each player's name, packed in turn order into `ROOM` bytes.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Names<const ROOM: usize = NAMES_BYTES> {
    /// 0 for a player without a name.
    lengths: [u8; MAX_PLAYERS],
    /// The unused ones are zero.
    bytes: [u8; ROOM],
}

impl<const ROOM: usize> Names<ROOM> {
    pub(crate) const NONE: Self = Self { lengths: [0; MAX_PLAYERS], bytes: [0; ROOM] };

    pub(crate) fn get(&self, player: Player) -> Option<&str> {
        let bytes = self.bytes.get(self.range(player.index()))?;
        str::from_utf8(bytes).ok().filter(|name| !name.is_empty())
    }

    /// Whether `name` fits in place of the one that `player` has.
    pub(crate) fn has_room(&self, player: Player, name: &str) -> bool {
        self.range(MAX_PLAYERS - 1).end - self.range(player.index()).len() + name.len() <= ROOM
    }

    /// The name must [fit](Self::has_room). An empty one takes the name away.
    pub(crate) fn set(&mut self, player: Player, name: &str) {
        let old = self.range(player.index());
        let rest = self.bytes.get_mut(old.start..).unwrap_or_default();
        move_to_end(rest, old.len());
        for (index, byte) in rest.iter_mut().rev().take(old.len().max(name.len())).enumerate() {
            *byte = name.bytes().nth_back(index).unwrap_or(0);
        }
        move_to_end(rest, rest.len() - name.len());
        self.lengths[player.index()] = name.len() as u8;
    }

    /// Gives each of the first `count` names to the player before, and X's to the last of them.
    pub(crate) fn rotate(&mut self, count: usize) {
        let (first, all) = (self.range(0), self.range(count - 1));
        move_to_end(self.bytes.get_mut(..all.end).unwrap_or_default(), first.end);
        move_to_end(self.lengths.get_mut(..count).unwrap_or_default(), 1);
    }

    pub(crate) fn clear(&mut self) {
        self.lengths.fill(0);
        self.bytes.fill(0);
    }

    fn range(&self, index: usize) -> Range<usize> {
        let lengths = self.lengths.iter().take(index + 1);
        lengths.fold(0..0, |before, &length| before.end..before.end + usize::from(length))
    }
}

/// Does what `rotate_left` does, which would add most of a kilobyte to a firmware.
#[inline(never)]
fn move_to_end(bytes: &mut [u8], count: usize) {
    if let Some((first, rest)) = bytes.split_at_mut_checked(count) {
        first.reverse();
        rest.reverse();
        bytes.reverse();
    }
}

/// Whether `character` could move a terminal's cursor or reorder a line.
pub(crate) fn is_unsafe_to_show(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_names_behave_like_a_list_of_them_until_the_room_is_full() {
        let (mut packed, mut listed) = (Names::<12>::NONE, [""; 4]);
        let mut refusals = 0;
        for step in 0..500_usize {
            let player = Player::nth(step * step / 7 % 4);
            let name = ["", "a", "Zo\u{eb}", "Mia", "", "Alberta"][step * step / 3 % 6];
            let used: usize = listed.iter().map(|name| name.len()).sum();
            let fits = used - listed[player.index()].len() + name.len() <= 12;
            assert_eq!(packed.has_room(player, name), fits);
            if fits {
                packed.set(player, name);
                listed[player.index()] = name;
            } else {
                refusals += 1;
                packed.rotate(4);
                listed.rotate_left(1);
            }
            let mut afresh = Names::NONE;
            for (player, name) in (0..4).map(Player::nth).zip(listed) {
                assert_eq!(packed.get(player).unwrap_or_default(), name);
                afresh.set(player, name);
            }
            assert!(packed == afresh, "step {step}");
        }
        assert!(refusals > 10, "{refusals}");
    }
}
