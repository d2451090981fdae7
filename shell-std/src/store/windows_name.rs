//! Names that Windows does not allow a file, as "Naming Files, Paths, and Namespaces" lists them.

use std::path::{Component, Path};

const FORBIDDEN: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WindowsNameError {
    #[error("Windows does not allow {0:?} in a name")]
    Character(char),
    #[error("Windows keeps the name {0} for a device")]
    Device(String),
}

pub fn check(path: &Path) -> Result<(), WindowsNameError> {
    path.components().try_for_each(|component| match component {
        Component::Normal(name) => check_component(&name.to_string_lossy()),
        _ => Ok(()),
    })
}

fn check_component(name: &str) -> Result<(), WindowsNameError> {
    if let Some(character) = name.chars().find(|&c| c < ' ' || FORBIDDEN.contains(&c)) {
        return Err(WindowsNameError::Character(character));
    }
    // A device's name is reserved with any extension too.
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let numbered = stem.strip_suffix(|last| matches!(last, '1'..='9' | '¹' | '²' | '³'));
    if DEVICES.contains(&&*stem) || numbered.is_some_and(|name| NUMBERED_DEVICES.contains(&name)) {
        return Err(WindowsNameError::Device(stem));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn devices_and_forbidden_characters_are_refused_anywhere_in_a_path() {
        for (path, device) in
            [("con", "CON"), ("a/Nul .ttt", "NUL"), ("com1/a", "COM1"), ("LPT²", "LPT²")]
        {
            assert_eq!(check(path.as_ref()), Err(WindowsNameError::Device(device.into())));
        }
        for (path, character) in [("a?b", '?'), ("game:1", ':'), ("a*/b", '*'), ("a\tb", '\t')] {
            assert_eq!(check(path.as_ref()), Err(WindowsNameError::Character(character)));
        }
        for path in ["console", "com", "com10", "my.con", "../Zoë's game.ttt"] {
            assert_eq!(check(path.as_ref()), Ok(()));
        }
    }
}
